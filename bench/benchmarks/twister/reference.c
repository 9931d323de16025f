#include "bench/reference/reference.h"

// GLib's generator is MT19937 with the standard seeding.
void reference_twister(Reference *run)
{
    const int generators = reference_parameter(run, "generators");
    const int count = reference_parameter(run, "count");
    const uint32_t *seeds = REFERENCE_BUFFER(run, uint32_t, "seeds", generators);
    uint32_t *numbers = REFERENCE_BUFFER(run, uint32_t, "numbers", generators *count);
    int32_t *hits = REFERENCE_BUFFER(run, int32_t, "hits", generators);
    for (int id = 0; id < generators; id++) {
        g_autoptr(GRand) twister = g_rand_new_with_seed(seeds[id]);
        for (int n = 0; n < count; n++)
            numbers[n * generators + id] = g_rand_int(twister);
        hits[id] = 0;
        for (int n = 0; n + 1 < count; n += 2) {
            const float x = (float)numbers[n * generators + id] * 0x1p-32f;
            const float y = (float)numbers[(n + 1) * generators + id] * 0x1p-32f;
            hits[id] += x * x + y * y <= 1.0f;
        }
    }
}
