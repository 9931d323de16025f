// Each value becomes the mean of itself and its two neighbours. A group first copies its values,
// and one more on each side, into local memory.
kernel void smooth(global const int *input, global int *output, local int *tile, int count)
{
    const int index = get_global_id(0);
    const int place = get_local_id(0) + 1;
    tile[place] = input[index];
    if (place == 1)
        tile[0] = input[max(index - 1, 0)];
    if (place == get_local_size(0))
        tile[place + 1] = input[min(index + 1, count - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    output[index] = (tile[place - 1] + tile[place] + tile[place + 1]) / 3;
}
