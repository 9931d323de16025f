// The mean power spectrum of overlapping frames, by a radix-2 FFT in Q15 fixed point.
#include "program.h"

enum { BITS = 8, POINTS = 1 << BITS, FRAMES = 16, HOP = 16, SAMPLES = POINTS + FRAMES * HOP };
// The cosine and sine of 2 pi / POINTS, in Q30.
enum { STEP_COSINE = 1073418433, STEP_SINE = 26350943 };

static int16_t samples[SAMPLES], re[POINTS], im[POINTS];
// The twiddle factors of the butterflies that span `half` points start at index `half`.
static int16_t cosines[POINTS], sines[POINTS];
static uint8_t reversed[POINTS];
static uint32_t power[POINTS];

static void make_tables(void)
{
    int64_t cosine = INT16_MAX << 15;
    int64_t sine = 0;
    for (int k = POINTS / 2; k < POINTS; k++) {
        cosines[k] = cosine >> 15;
        sines[k] = sine >> 15;
        const int64_t next = (cosine * STEP_COSINE + sine * STEP_SINE) >> 30;
        sine = (sine * STEP_COSINE - cosine * STEP_SINE) >> 30;
        cosine = next;
    }
    for (int k = POINTS / 2 - 1; k > 0; k--) {
        cosines[k] = cosines[k + k];
        sines[k] = sines[k + k];
    }
    for (int i = 1; i < POINTS; i++)
        reversed[i] = reversed[i >> 1] >> 1 | (i & 1) << (BITS - 1);
}

// Each stage halves its results, so that nothing overflows.
static void transform(void)
{
    for (int half = 1; half < POINTS; half *= 2) {
        for (int start = 0; start < POINTS; start += 2 * half) {
            for (int k = 0; k < half; k++) {
                const int top = start + k;
                const int bottom = top + half;
                const int16_t c = cosines[half + k];
                const int16_t s = sines[half + k];
                const int16_t turned_re = (re[bottom] * c - im[bottom] * s + (1 << 14)) >> 15;
                const int16_t turned_im = (re[bottom] * s + im[bottom] * c + (1 << 14)) >> 15;
                re[bottom] = (re[top] - turned_re) >> 1;
                im[bottom] = (im[top] - turned_im) >> 1;
                re[top] = (re[top] + turned_re) >> 1;
                im[top] = (im[top] + turned_im) >> 1;
            }
        }
    }
}

const uint32_t expected_checksum = 0x616c2745;

uint32_t run(uint32_t seed)
{
    make_tables();
    for (int i = 0; i < SAMPLES; i++)
        samples[i] = (int16_t)next_random(&seed) >> 1;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < POINTS; i++) {
            re[reversed[i]] = samples[frame * HOP + i];
            im[i] = 0;
        }
        transform();
        for (int i = 0; i < POINTS; i++)
            power[i] += re[i] * re[i] + im[i] * im[i];
    }

    uint32_t checksum = 0;
    for (int i = 0; i < POINTS; i++)
        checksum = mix(checksum, power[i]);
    return checksum;
}
