#include "bench/reference/reference.h"

enum { ORDER = 2 };

static const int forward[ORDER + 1] = {2100, 4200, 2100};
static const int feedback[ORDER + 1] = {0, -20300, 12300};

void reference_biquad(Reference *run)
{
    const int channels = reference_parameter(run, "channels");
    const int count = channels * reference_parameter(run, "frames");
    const int16_t *input = REFERENCE_BUFFER(run, int16_t, "input", count);
    int16_t *output = REFERENCE_BUFFER(run, int16_t, "output", count);
    for (int i = 0; i < count; i++) {
        int sum = 1 << 13;
        for (int delay = 0, at = i; delay <= ORDER && at >= 0; delay++, at -= channels)
            sum += forward[delay] * input[at] - feedback[delay] * output[at];
        output[i] = (int16_t)CLAMP(sum >> 14, INT16_MIN, INT16_MAX);
    }
}
