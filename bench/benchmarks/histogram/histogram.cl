// Counts how often each byte value occurs.
__kernel void histogram(__global const uchar *bytes, __global int *counts)
{
    atomic_inc(&counts[bytes[get_global_id(0)]]);
}
