// Products of 8-bit matrices: a batch of states passes again and again through one dense layer of a
// quantized neural network.
#include "program.h"

enum { BATCH = 8, WIDTH = 64, STEPS = 24, SHIFT = 9 };

// A row of weights belongs to one output.
static int8_t weights[WIDTH][WIDTH], states[2][BATCH][WIDTH];
static int32_t bias[WIDTH];

static void apply_layer(const int8_t in[BATCH][WIDTH], int8_t out[BATCH][WIDTH])
{
    for (int row = 0; row < BATCH; row++) {
        for (int column = 0; column < WIDTH; column++) {
            int32_t sum = bias[column];
            for (int k = 0; k < WIDTH; k++)
                sum += in[row][k] * weights[column][k];
            sum = (sum + (1 << (SHIFT - 1))) >> SHIFT;
            out[row][column] = sum > INT8_MAX ? INT8_MAX : sum < INT8_MIN ? INT8_MIN : sum;
        }
    }
}

const uint32_t expected_checksum = 0x68ae3f88;

uint32_t run(uint32_t seed)
{
    for (int column = 0; column < WIDTH; column++) {
        bias[column] = (int16_t)next_random(&seed) >> 2;
        for (int k = 0; k < WIDTH; k++)
            weights[column][k] = (int8_t)(next_random(&seed) >> 8);
    }
    for (int row = 0; row < BATCH; row++)
        for (int k = 0; k < WIDTH; k++)
            states[0][row][k] = (int8_t)(next_random(&seed) >> 8);
    for (int step = 0; step < STEPS; step++)
        apply_layer(states[step & 1], states[~step & 1]);

    uint32_t checksum = 0;
    for (int row = 0; row < BATCH; row++)
        for (int k = 0; k < WIDTH; k++)
            checksum = mix(checksum, states[STEPS & 1][row][k]);
    return checksum;
}
