// The product of two square integer matrices, one element to a work-item.
__kernel void matmul(__global const int *a, __global const int *b, __global int *c, int size)
{
    int column = get_global_id(0);
    int row = get_global_id(1);
    int sum = 0;
    for (int k = 0; k < size; k++)
        sum += a[row * size + k] * b[k * size + column];
    c[row * size + column] = sum;
}
