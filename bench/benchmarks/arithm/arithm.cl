// Adds, subtracts, multiplies and divides four consecutive pairs.
__kernel void arithm(__global const int *a, __global const int *b, __global int *result)
{
    int i = get_global_id(0) * 4;
    result[i] = a[i] + b[i];
    result[i + 1] = a[i + 1] - b[i + 1];
    result[i + 2] = a[i + 2] * b[i + 2];
    result[i + 3] = a[i + 3] / b[i + 3];
}
