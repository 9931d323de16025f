#include "bench/reference/reference.h"

enum { RUN_LENGTH = 8 };

void reference_sort8(Reference *run)
{
    const int count = RUN_LENGTH * reference_parameter(run, "n");
    const int32_t *keys = REFERENCE_BUFFER(run, int32_t, "keys", count);
    int32_t *sorted = REFERENCE_BUFFER(run, int32_t, "sorted", count);
    for (int i = 0; i < count; i++) {
        int place = i;
        for (; place % RUN_LENGTH > 0 && sorted[place - 1] > keys[i]; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = keys[i];
    }
}
