#include "bench/reference/reference.h"

static const float courant2 = 0.3f;

static float next_value(const float *current, const float *previous, int size, int i)
{
    const int x = i % size, y = i / size;
    if (x == 0 || y == 0 || x == size - 1 || y == size - 1)
        return 0;
    const float around = current[i - 1] + current[i + 1] + current[i - size] + current[i + size];
    return 2 * current[i] - previous[i] + courant2 * (around - 4 * current[i]);
}

void reference_scalarwave(Reference *run)
{
    const int size = reference_parameter(run, "size"), count = size * size;
    float *current = REFERENCE_BUFFER(run, float, "current", count);
    float *previous = REFERENCE_BUFFER(run, float, "other", count);
    g_autofree float *next = g_new(float, count);
    for (int left = reference_parameter(run, "steps"); left > 0; left--) {
        for (int i = 0; i < count; i++)
            next[i] = next_value(current, previous, size, i);
        for (int i = 0; i < count; i++) {
            previous[i] = current[i];
            current[i] = next[i];
        }
    }
}
