// The product of two square float matrices, through tiles in local memory.
__kernel void sgemm(__global const float *a, __global const float *b, __global float *c,
                    __local float *a_tile, __local float *b_tile, int size)
{
    int side = get_local_size(0);
    int lx = get_local_id(0);
    int ly = get_local_id(1);
    int column = get_global_id(0);
    int row = get_global_id(1);
    float sum = 0.0f;

    for (int start = 0; start < size; start += side) {
        a_tile[ly * side + lx] = a[row * size + start + lx];
        b_tile[ly * side + lx] = b[(start + ly) * size + column];
        barrier(CLK_LOCAL_MEM_FENCE);

        for (int k = 0; k < side; k++)
            sum += a_tile[ly * side + k] * b_tile[k * side + lx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * size + column] = sum;
}
