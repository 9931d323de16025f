// A soft-decision Viterbi decoder for the convolutional code of rate 1/2 and constraint length 7.
#include "program.h"

enum {
    STATES = 64,
    HALF = STATES / 2,
    STEPS = 512,
    SURE = 15,
    POLYNOMIAL_A = 0x6d,
    POLYNOMIAL_B = 0x4f
};

// A symbol runs from 0, for a sure zero, to SURE.
static uint8_t received[STEPS][2];
// What the encoder sends when it shifts a zero into state i.
static uint8_t expected_a[HALF], expected_b[HALF];
static int16_t metrics[2][STATES];
static uint8_t decisions[STEPS][STATES];

static int symbol_of(unsigned bits)
{
    bits ^= bits >> 4;
    bits ^= bits >> 2;
    bits ^= bits >> 1;
    return bits & 1 ? SURE : 0;
}

// Add, compare and select: the states i and i + HALF both lead to 2 * i and 2 * i + 1.
static void step(const int16_t *old, int16_t *next, uint8_t *decided, uint8_t a, uint8_t b)
{
    for (int i = 0; i < HALF; i++) {
        const int16_t same = (expected_a[i] ^ a) + (expected_b[i] ^ b);
        const int16_t opposite = 2 * SURE - same;
        const int16_t even_low = old[i] + same;
        const int16_t even_high = old[i + HALF] + opposite;
        const int16_t odd_low = old[i] + opposite;
        const int16_t odd_high = old[i + HALF] + same;
        next[2 * i] = even_high < even_low ? even_high : even_low;
        next[2 * i + 1] = odd_high < odd_low ? odd_high : odd_low;
        decided[2 * i] = even_high < even_low;
        decided[2 * i + 1] = odd_high < odd_low;
    }
}

const uint32_t expected_checksum = 0x0a8b4628;

uint32_t run(uint32_t seed)
{
    for (int i = 0; i < HALF; i++) {
        expected_a[i] = symbol_of(2 * i & POLYNOMIAL_A);
        expected_b[i] = symbol_of(2 * i & POLYNOMIAL_B);
    }
    for (int t = 0; t < STEPS; t++) {
        const uint32_t noise = next_random(&seed);
        received[t][0] = noise >> 12;
        received[t][1] = noise >> 8 & SURE;
    }
    for (int state = 1; state < STATES; state++)
        metrics[0][state] = 8 * SURE;
    for (int t = 0; t < STEPS; t++)
        step(metrics[t & 1], metrics[~t & 1], decisions[t], received[t][0], received[t][1]);

    uint32_t checksum = metrics[STEPS & 1][0];
    for (int t = STEPS - 1, state = 0; t >= 0; t--) {
        checksum = mix(checksum, state & 1);
        state = state >> 1 | decisions[t][state] * HALF;
    }
    return checksum;
}
