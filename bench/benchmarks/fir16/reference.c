#include "bench/reference/reference.h"

void reference_fir16(Reference *run)
{
    const int n = reference_parameter(run, "n");
    const int tap_count = reference_parameter(run, "tap_count");
    const int16_t *samples = REFERENCE_BUFFER(run, int16_t, "samples", n + tap_count - 1);
    const int16_t *taps = REFERENCE_BUFFER(run, int16_t, "taps", tap_count);
    int16_t *filtered = REFERENCE_BUFFER(run, int16_t, "filtered", n);
    for (int i = 0; i < n; i++) {
        int64_t sum = 1 << 14;
        for (int tap = 0; tap < tap_count; tap++)
            sum += (int64_t)samples[i + tap] * taps[tap];
        filtered[i] = (int16_t)CLAMP(sum >> 15, INT16_MIN, INT16_MAX);
    }
}
