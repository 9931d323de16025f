// Long work behind tests that are partly uniform. It reads the rows beside its own.
int work(global const int *in, int i)
{
    int sum = 0;
#pragma unroll
    for (int k = 0; k < 12; k++)
        sum = (sum ^ in[i - 16 + k]) * 31 + (in[i + 16 - k] >> k);
    return sum;
}

#define KERNEL(name)                                                                               \
    void name##_at(global const int *in, global int *out, int x, int y, int i, int n);             \
    kernel void name(global const int *in, global int *out, int n)                                 \
    {                                                                                              \
        int x = get_global_id(0), y = get_global_id(1);                                            \
        name##_at(in, out, x, y, y * 16 + x, n);                                                   \
    }                                                                                              \
    void name##_at(global const int *in, global int *out, int x, int y, int i, int n)

KERNEL(leaves_early)
{
    if (x < 1 || y < 1 || x >= n || y >= n) {
        out[i] += 5;
        return;
    }
    out[i] += work(in, i);
}

KERNEL(joins_again)
{
    int value = in[i];
    if (y > 0 && x > 2 && y < n && x < n)
        value = work(in, i);
    out[i] += value + y;
}

// One part alone decides nothing here.
KERNEL(either_will_do)
{
    if (x > 0 && y > 0 && y < 15 && (x < n || y < n))
        out[i] += work(in, i);
}
