// Adds two arrays of doubles.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void vecadd_double(__global const double *a, __global const double *b,
                            __global double *sum)
{
    int i = get_global_id(0);
    sum[i] = a[i] + b[i];
}
