__kernel void horner(__global const int *in, __global const int *table, __global int *out, int scale, int n)
{
    int id = get_global_id(0);
    int sum = scale * 3;
    int x = in[id];
    sum += table[x & 7];
    for (int i = 0; i < n; i++)
        sum = sum * x + i;
    out[id] = sum;
}
