// Multiplies each element by a scalar.
__kernel void cldemo(__global const int *input, __global int *output, int factor)
{
    int i = get_global_id(0);
    output[i] = input[i] * factor;
}
