// Kernels that go wrong if an inactive lane takes part in anything. divergence_test.sh has the
// results that they must give.

// Inactive lanes load zero, and the first loop would never end on that. No lane enters the second.
kernel void only_active_lanes_vote(global const int *in, global int *out, int n)
{
    int id = get_global_id(0);
    int steps = 0;
    if (id % 4 == 1) {
        for (uint left = in[id]; left != 1; left >>= 1)
            steps++;
        if (in[id] == 0)
            steps = -1;
    }
    if (in[id] > 100)
        for (int i = n; in[i] != 77; i += 4096)
            steps += i;
    out[id] = steps;
}

kernel void nobody_stores(global const int *in, global int *out, int n)
{
    int id = get_global_id(0);
    global int *nowhere = (global int *)(size_t)(n - 3);
    int i = 0;
    for (;; i++) {
        if (i >= id % 3)
            break;
        if (in[id] >= 0 && i == 1)
            break;
        if (in[id] < 0)
            *nowhere = nowhere[1];
    }
    out[id] = i;
}

kernel void bad_divisors(global const int *in, global int *out, int n)
{
    int id = get_global_id(0);
    int divisor = in[id] % 4 - 1;
    int dividend = divisor < 0 ? INT_MIN : 100;
    int result = 0;
    if (divisor > 0)
        result = dividend / divisor + dividend % divisor;
    if (in[id] > 100)
        result = dividend / (n - 3) + n / (n - 3);
    if (divisor >= 0)
        result += dividend / (n - 4);
    out[id] = result;
}

kernel void guarded_reads(global const int *in, global int *out, int n)
{
    int id = get_global_id(0);
    int far = id % 2 ? id * 100000000 : id;
    int result = far < 12 && in[far] > n;
    if (id >= 5 && in[id - 5] > 0)
        result += 2;
    if (id < 4 && in[3 * id + 2] > 4)
        result += 4;
    out[id] = result;
}

kernel void leaves_two_loops(global const int *in, global int *out, int n)
{
    int id = get_global_id(0);
    int i;
    int j = 0;
    for (i = 0; i < n; i++)
        for (j = 0; j < n; j++)
            if (i * n + j == in[id])
                goto found;
found:
    out[id] = 10 * i + j;
}

kernel void switch_of_constants(global const int *in, global int *out, int n)
{
    int id = get_global_id(0);
    int picked;
    switch (in[id]) {
    case 1:
    case 6:
        picked = n;
        break;
    case 2:
        picked = in[9];
        break;
    case 11:
        picked = n * n * n;
        break;
    default:
        picked = -1;
    }
    out[id] = picked;
}

// A padding lane would count itself, or read past the end.
kernel void padding_lanes(global const int *in, global int *out, int n)
{
    int id = get_global_id(0);
    atomic_add(&out[id / n], in[id] + 1);
}

kernel void jumps_into_loop(global const int *in, global int *out, int n)
{
    int id = get_global_id(0);
    int value = in[id];
    if (value & 1)
        goto middle;
    while (value < 20) {
        value += n;
    middle:
        value *= 2;
    }
    out[id] = value;
}
