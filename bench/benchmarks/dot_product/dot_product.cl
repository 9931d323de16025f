// The dot product of two int4, whose components are held in private variables across a barrier.
__kernel void dot_product(__global const int4 *a, __global const int4 *b, __global int *product)
{
    int i = get_global_id(0);
    int ax = a[i].x, ay = a[i].y, az = a[i].z, aw = a[i].w;
    int bx = b[i].x, by = b[i].y, bz = b[i].z, bw = b[i].w;

    barrier(CLK_LOCAL_MEM_FENCE);

    product[i] = ax * bx + ay * by + az * bz + aw * bw;
}
