// Each work-item moves one element, so the writes go down columns.
__kernel void direct(__global const int *input, __global int *output, int size)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    output[x * size + y] = input[y * size + x];
}

// A group turns its square round in local memory, so reads and writes both go along rows. Rows of
// the tile are one element longer, which spreads a column over the banks.
__kernel void tiled(__global const int *input, __global int *output, int size)
{
    __local int tile[SIDE][SIDE + 1];
    int x = get_local_id(0);
    int y = get_local_id(1);
    int left = get_group_id(0) * SIDE;
    int top = get_group_id(1) * SIDE;
    tile[y][x] = input[(top + y) * size + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    output[(left + y) * size + top + x] = tile[x][y];
}
