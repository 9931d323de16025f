// Raises each element to the fourth power.
__kernel void power4(__global const int *input, __global int *output)
{
    int i = get_global_id(0);
    int x = input[i];
    output[i] = x * x * x * x;
}
