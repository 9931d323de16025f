#include "bench/reference/reference.h"

enum { SIDE = 3, AREA = SIDE * SIDE };

void reference_conv_int8(Reference *run)
{
    const int size = reference_parameter(run, "size");
    const int channels = reference_parameter(run, "channels");
    const int filters = reference_parameter(run, "filters");
    const int shift = reference_parameter(run, "shift");
    const int padded = size + SIDE - 1;
    const int8_t *input = REFERENCE_BUFFER(run, int8_t, "input", channels * padded * padded);
    const int8_t *weights = REFERENCE_BUFFER(run, int8_t, "weights", filters * channels * AREA);
    const int32_t *bias = REFERENCE_BUFFER(run, int32_t, "bias", filters);
    int8_t *output = REFERENCE_BUFFER(run, int8_t, "output", filters * size * size);
    for (int i = 0; i < filters * size * size; i++) {
        const int filter = i / size / size;
        int sum = bias[filter];
        for (int k = 0; k < channels * AREA; k++) {
            const int row = k / AREA * padded + i / size % size + k % AREA / SIDE;
            sum +=
                input[row * padded + i % size + k % SIDE] * weights[filter * channels * AREA + k];
        }
        output[i] = (int8_t)CLAMP(sum >> shift, 0, INT8_MAX);
    }
}
