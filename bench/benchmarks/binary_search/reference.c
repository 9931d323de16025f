#include "bench/reference/reference.h"

void reference_binary_search(Reference *run)
{
    const int n = reference_parameter(run, "n"), length = reference_parameter(run, "length");
    const int32_t *table = REFERENCE_BUFFER(run, int32_t, "table", length);
    const int32_t *keys = REFERENCE_BUFFER(run, int32_t, "keys", n);
    int32_t *position = REFERENCE_BUFFER(run, int32_t, "position", n);
    for (int i = 0; i < n; i++) {
        position[i] = 0;
        while (position[i] < length && table[position[i]] < keys[i])
            position[i]++;
    }
}
