// Tests on the ids, which `auto` turns into the bounds of loops. Each kernel adds to its own cell,
// so a work-item that runs twice or not at all shows.
#define KERNEL(name) kernel void name(global const int *in, global int *out, int n, int r)
#define X ((int)get_global_id(0))
#define Y ((int)get_global_id(1))
#define CELL out[Y * 64 + X]

KERNEL(guarded)
{
    if (X >= r && X + 3 < n && Y != r)
        CELL += in[X];
}

KERNEL(guarded_without_sign)
{
    if (get_global_id(0) - r < (uint)n)
        CELL += 2;
}

KERNEL(guard_wraps)
{
    if ((int)(get_global_id(0) + 0x7ffffff0u) > n)
        CELL += 3;
}

KERNEL(guarded_in_group)
{
    if (get_local_id(0) > 0 && get_local_id(0) <= r)
        CELL += get_group_id(0) * 100 + get_local_id(0) + get_local_id(1) * 1000;
}

KERNEL(has_edges)
{
    if (X < r || Y == 0 || X == n - 1 || X > n + r)
        CELL -= 1;
    else
        CELL += in[X + 63] + in[X + 65];
}

KERNEL(clamps)
{
    CELL += in[clamp(X - 2, 0, max(n, 0))] * 3 + in[64 + min(X + r, 40)];
}

KERNEL(wraps_round)
{
    int period = n > 0 ? n : 1;
    CELL += in[(X + 1) % period] * 3 + in[(X + period - 1) % period] + in[(X - 1) & 31];
}

KERNEL(walks_columns)
{
    if (Y < n)
        out[X * 8 + Y] += in[X * 8 + Y];
}

KERNEL(loops_for_a_while)
{
    int value = in[X];
    for (int i = 0; i < X % 5 + r; i++)
        value = value * value + Y;
    CELL += value;
}

KERNEL(has_edges_in_group)
{
    int value = in[X];
    if (get_local_id(0) == 0)
        value += in[max(X - 1, 0)] * r;
    if (get_local_id(0) == get_local_size(0) - 1)
        value -= in[64 + min(X + 1, 40)] * n;
    CELL += value;
}

KERNEL(switches_on_id)
{
    switch (X) {
    case 1:
        CELL += in[2];
        break;
    case 2:
    case 39:
        CELL -= in[X] * n;
        break;
    default:
        CELL += in[X + 64];
    }
}
