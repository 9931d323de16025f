#include "bench/reference/reference.h"

#include <string.h>

enum { RADIUS = 2, SIDE = 2 * RADIUS + 1, WEIGHT_SCALE = 128 };

void reference_convolve(Reference *run)
{
    const int size = reference_parameter(run, "size");
    const uint8_t *image = REFERENCE_BUFFER(run, uint8_t, "image", size *size);
    const int32_t *weights = REFERENCE_BUFFER(run, int32_t, "weights", SIDE *SIDE);
    uint8_t *result = REFERENCE_BUFFER(run, uint8_t, "result", size *size);
    memcpy(result, image, size * size);
    for (int top = 0; top + SIDE <= size; top++)
        for (int left = 0; left + SIDE <= size; left++) {
            int sum = 0;
            for (int k = 0; k < SIDE * SIDE; k++)
                sum += weights[k] * image[(top + k / SIDE) * size + left + k % SIDE];
            result[(top + RADIUS) * size + left + RADIUS] = CLAMP(sum / WEIGHT_SCALE, 0, 255);
        }
}
