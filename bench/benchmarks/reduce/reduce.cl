// Sums an array: each work-item sums a strided share, each group combines its sums as a tree in
// local memory, and the groups' sums are added atomically.
__kernel void reduce(__global const int *values, __global int *total, __local int *partial, int n)
{
    int lid = get_local_id(0);
    int sum = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += values[i];
    partial[lid] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        if (lid < stride)
            partial[lid] += partial[lid + stride];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        atomic_add(total, partial[0]);
}
