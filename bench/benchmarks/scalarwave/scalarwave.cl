// One leapfrog step of the 2-D wave equation, with the edges held at zero. The field of the step
// before is overwritten with that of the step after. `courant2` is (c dt / dx)^2.
__kernel void scalarwave(__global const float *current, __global float *other, int size,
                         float courant2)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int i = y * size + x;

    if (x == 0 || y == 0 || x == size - 1 || y == size - 1) {
        other[i] = 0.0f;
    } else {
        float laplacian = current[i - 1] + current[i + 1] + current[i - size] + current[i + size] -
                          4.0f * current[i];
        other[i] = 2.0f * current[i] - other[i] + courant2 * laplacian;
    }
}
