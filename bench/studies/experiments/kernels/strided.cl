// Reads the same number of elements whatever the stride.
__kernel void strided(__global const int *input, __global int *output, int stride)
{
    int id = get_global_id(0);
    output[id] = input[id * stride];
}
