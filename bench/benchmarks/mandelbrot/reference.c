#include "bench/reference/reference.h"

enum { FRACTION = 12, ONE = 1 << FRACTION };

static int escape_time(int cx, int cy, int limit)
{
    int n = 0;
    for (int x = 0, y = 0; n < limit; n++) {
        const int xx = x * x >> FRACTION, yy = y * y >> FRACTION;
        if (xx + yy > 4 * ONE)
            break;
        y = (2 * x * y >> FRACTION) + cy;
        x = xx - yy + cx;
    }
    return n;
}

void reference_mandelbrot(Reference *run)
{
    const int size = reference_parameter(run, "size"), limit = reference_parameter(run, "limit");
    const int step = 3 * ONE / size;
    int32_t *escape = REFERENCE_BUFFER(run, int32_t, "escape", size *size);
    for (int i = 0; i < size * size; i++)
        escape[i] = escape_time(i % size * step - 2 * ONE, (i / size - size / 2) * step, limit);
}
