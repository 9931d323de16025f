// EXPRESSION is of the elements x and y, and of u, which is uniform.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void apply(__global const TYPE *xs, __global const TYPE *ys, __global TYPE *results, TYPE u)
{
    int i = get_global_id(0);
    TYPE x = xs[i], y = ys[i];
    results[i] = EXPRESSION;
}
