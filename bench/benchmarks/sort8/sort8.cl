// Sorts each run of eight keys with Batcher's odd-even merge network.
void exchange(int *low, int *high)
{
    if (*low > *high) {
        int larger = *low;
        *low = *high;
        *high = larger;
    }
}

__kernel void sort8(__global const int *keys, __global int *sorted)
{
    int first = get_global_id(0) * 8;
    int k[8];
    for (int i = 0; i < 8; i++)
        k[i] = keys[first + i];

    exchange(&k[0], &k[1]);
    exchange(&k[2], &k[3]);
    exchange(&k[4], &k[5]);
    exchange(&k[6], &k[7]);

    exchange(&k[0], &k[2]);
    exchange(&k[1], &k[3]);
    exchange(&k[4], &k[6]);
    exchange(&k[5], &k[7]);
    exchange(&k[1], &k[2]);
    exchange(&k[5], &k[6]);

    exchange(&k[0], &k[4]);
    exchange(&k[1], &k[5]);
    exchange(&k[2], &k[6]);
    exchange(&k[3], &k[7]);
    exchange(&k[2], &k[4]);
    exchange(&k[3], &k[5]);
    exchange(&k[1], &k[2]);
    exchange(&k[3], &k[4]);
    exchange(&k[5], &k[6]);

    for (int i = 0; i < 8; i++)
        sorted[first + i] = k[i];
}
