// Full search for the motion of 16 x 16 blocks, by sums of absolute differences.
#include "program.h"

enum { BLOCK = 16, RANGE = 8, SIDE = 3 * BLOCK, PADDED = SIDE + 2 * RANGE };

static uint8_t previous[PADDED][PADDED], current[SIDE][SIDE];

static int block_distance(int x, int y, int dx, int dy)
{
    int sum = 0;
    for (int row = 0; row < BLOCK; row++) {
        for (int column = 0; column < BLOCK; column++) {
            const int difference = current[y + row][x + column] -
                                   previous[RANGE + y + dy + row][RANGE + x + dx + column];
            sum += difference < 0 ? -difference : difference;
        }
    }
    return sum;
}

const uint32_t expected_checksum = 0x84a70e02;

uint32_t run(uint32_t seed)
{
    for (int y = 0; y < PADDED; y++)
        for (int x = 0; x < PADDED; x++)
            previous[y][x] = next_random(&seed) >> 8;
    // The picture moves, and loses some detail.
    const int moved_x = next_random(&seed) >> 12;
    const int moved_y = next_random(&seed) >> 12;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            current[y][x] = previous[y + moved_y][x + moved_x] & 0xf8;

    uint32_t checksum = 0;
    for (int y = 0; y < SIDE; y += BLOCK) {
        for (int x = 0; x < SIDE; x += BLOCK) {
            int best = INT32_MAX;
            int best_dx = 0;
            int best_dy = 0;
            for (int dy = -RANGE; dy <= RANGE; dy++) {
                for (int dx = -RANGE; dx <= RANGE; dx++) {
                    const int distance = block_distance(x, y, dx, dy);
                    if (distance < best) {
                        best = distance;
                        best_dx = dx;
                        best_dy = dy;
                    }
                }
            }
            checksum = mix(mix(mix(checksum, best), best_dx), best_dy);
        }
    }
    return checksum;
}
