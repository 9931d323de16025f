// Escape times of the Mandelbrot set, in fixed point with 12 fraction bits.
#define FRACTION 12
#define ONE (1 << FRACTION)

__kernel void mandelbrot(__global int *escape, int size, int step, int limit)
{
    int px = get_global_id(0);
    int py = get_global_id(1);
    int cx = px * step - 2 * ONE;
    int cy = (py - size / 2) * step;

    int x = 0, y = 0, n = 0;
    while (n < limit) {
        int xx = (x * x) >> FRACTION;
        int yy = (y * y) >> FRACTION;
        if (xx + yy > 4 * ONE)
            break;
        y = ((x * y) >> (FRACTION - 1)) + cy;
        x = xx - yy + cx;
        n++;
    }
    escape[py * size + px] = n;
}
