// Transposes a square matrix tile by tile, so that both the reads and the writes go along rows.
__kernel void transpose(__global const int *input, __global int *output, __local int *tile,
                        int size)
{
    int side = get_local_size(0);
    int lx = get_local_id(0);
    int ly = get_local_id(1);

    tile[ly * side + lx] = input[get_global_id(1) * size + get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);

    int x = get_group_id(1) * side + lx;
    int y = get_group_id(0) * side + ly;
    output[y * size + x] = tile[lx * side + ly];
}
