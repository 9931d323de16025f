#include "bench/reference/reference.h"

#include <stdlib.h>

enum { RADIUS = 3, RADIUS_SQUARED = 10, GEOMETRIC_THRESHOLD = 27, GAIN = 9 };

static int similar_area(const uint8_t *centre, int size, int threshold)
{
    int area = 0;
    for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
            area += dx * dx + dy * dy <= RADIUS_SQUARED &&
                    abs(centre[dy * size + dx] - *centre) <= threshold;
    return area;
}

void reference_susan(Reference *run)
{
    const int size = reference_parameter(run, "size");
    const int threshold = reference_parameter(run, "threshold");
    const uint8_t *image = REFERENCE_BUFFER(run, uint8_t, "image", size *size);
    uint8_t *edges = REFERENCE_BUFFER(run, uint8_t, "edges", size *size);
    for (int y = RADIUS; y < size - RADIUS; y++)
        for (int x = RADIUS; x < size - RADIUS; x++) {
            const int area = similar_area(&image[y * size + x], size, threshold);
            edges[y * size + x] = MAX(GEOMETRIC_THRESHOLD - area, 0) * GAIN;
        }
}
