#include "bench/reference/reference.h"

static uint8_t median_at(const uint8_t *image, int size, int x, int y)
{
    int counts[256] = {0};
    for (int row = y - 1; row <= y + 1; row++)
        for (int column = x - 1; column <= x + 1; column++)
            counts[image[CLAMP(row, 0, size - 1) * size + CLAMP(column, 0, size - 1)]]++;
    int value = 0;
    for (int seen = counts[0]; seen < 5; seen += counts[value])
        value++;
    return value;
}

void reference_median(Reference *run)
{
    const int size = reference_parameter(run, "size");
    const uint8_t *image = REFERENCE_BUFFER(run, uint8_t, "image", size *size);
    uint8_t *result = REFERENCE_BUFFER(run, uint8_t, "result", size *size);
    for (int i = 0; i < size * size; i++)
        result[i] = median_at(image, size, i % size, i / size);
}
