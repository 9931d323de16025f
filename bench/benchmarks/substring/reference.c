#include "bench/reference/reference.h"

#include <string.h>

void reference_substring(Reference *run)
{
    const int n = reference_parameter(run, "n"), length = reference_parameter(run, "length");
    const uint8_t *text = REFERENCE_BUFFER(run, uint8_t, "text", n);
    const uint8_t *pattern = REFERENCE_BUFFER(run, uint8_t, "pattern", length);
    uint8_t *found = REFERENCE_BUFFER(run, uint8_t, "found", n);
    for (int start = 0; start < n; start++)
        found[start] = start + length <= n && memcmp(text + start, pattern, length) == 0;
}
