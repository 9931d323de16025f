// A cascade of complex FIR filters in Q15 fixed point, as in a radio's baseband.
#include "program.h"

enum { OUTPUTS = 128, TAPS = 48, STAGES = 6, SAMPLES = OUTPUTS + STAGES * TAPS };

typedef struct Complex {
    int16_t re, im;
} Complex;

static Complex signals[2][SAMPLES], taps[TAPS];

static int16_t to_q15(int sum)
{
    sum = (sum + (1 << 14)) >> 15;
    return sum > INT16_MAX ? INT16_MAX : sum < INT16_MIN ? INT16_MIN : sum;
}

static void filter(const Complex *in, Complex *out, int count)
{
    for (int i = 0; i < count; i++) {
        int re = 0;
        int im = 0;
        for (int tap = 0; tap < TAPS; tap++) {
            re += in[i + tap].re * taps[tap].re - in[i + tap].im * taps[tap].im;
            im += in[i + tap].re * taps[tap].im + in[i + tap].im * taps[tap].re;
        }
        out[i].re = to_q15(re);
        out[i].im = to_q15(im);
    }
}

const uint32_t expected_checksum = 0x9f68cd4b;

uint32_t run(uint32_t seed)
{
    for (int i = 0; i < SAMPLES; i++) {
        signals[0][i].re = (int16_t)next_random(&seed) >> 1;
        signals[0][i].im = (int16_t)next_random(&seed) >> 1;
    }
    for (int tap = 0; tap < TAPS; tap++) {
        taps[tap].re = (int16_t)next_random(&seed) >> 4;
        taps[tap].im = (int16_t)next_random(&seed) >> 4;
    }
    for (int stage = 0; stage < STAGES; stage++)
        filter(signals[stage & 1], signals[~stage & 1], SAMPLES - (stage + 1) * TAPS);

    uint32_t checksum = 0;
    for (int i = 0; i < OUTPUTS; i++)
        checksum = mix(mix(checksum, signals[STAGES & 1][i].re), signals[STAGES & 1][i].im);
    return checksum;
}
