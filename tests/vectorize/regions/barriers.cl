// Barriers in awkward places. barriers_test.sh has the value that each work-item must write.
#define KERNEL(name) kernel void name(global const int *in, global int *out, int n)
#define G ((int)get_global_id(0))
#define L ((int)get_local_id(0))
#define S ((int)get_local_size(0))
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)

KERNEL(never_reached)
{
    local int cell[24];
    int sum = 0;
    for (int i = 0; i < L; i++) {
        if (n < 0) {
            cell[L] = sum;
            SYNC();
            sum = cell[0];
        }
        sum += in[i];
    }
    out[G] = sum;
}

KERNEL(rotates)
{
    local int cell[24];
    cell[L] = in[G];
    SYNC();
    int neighbour = cell[(L + 1) % S];
    SYNC();
    cell[L] = neighbour;
    SYNC();
    out[G] = cell[L];
}

KERNEL(paths_join)
{
    local int cell[24];
    int result = -1;
    if (n > 0) {
        cell[L] = in[G];
        SYNC();
        if (L & 1) {
            if (L & 2)
                result = cell[0] + 100;
            else
                result = 200;
        } else if (L > 2) {
            result = cell[L - 1] + 300;
        }
    }
    out[G] = result;
}

KERNEL(one_group_enters)
{
    local int cell[24];
    out[G] = -1;
    if (G < S) {
        cell[L] = in[G];
        SYNC();
        out[G] = cell[S - 1 - L];
    }
}

KERNEL(scans)
{
    local int cell[24];
    cell[L] = in[G];
    for (int distance = 1; distance < S; distance *= 2) {
        SYNC();
        int before = L >= distance ? cell[L - distance] : 0;
        SYNC();
        cell[L] += before;
    }
    out[G] = cell[L];
}

KERNEL(keeps_an_array)
{
    local int cell[24];
    int own[80];
    for (int i = 0; i < 20 * n; i++)
        own[i] = G * i;
    cell[L] = in[L];
    SYNC();
    out[G] = own[cell[S - 1 - L] + n];
}

int mirrored(local int *cell, int value)
{
    SYNC();
    cell[L] = value;
    SYNC();
    return cell[S - 1 - L];
}

KERNEL(keeps_every_type)
{
    local int cell[24];
    char small = (char)(in[G] * 20);
    long wide = (long)in[G] << 33;
    int3 three = (int3)(in[G], 1, in[0] + 2);
    bool odd = in[G] & 1;
    global const int *place = in + in[G] / 2;
    int other = mirrored(cell, G);
    out[G] = small + (int)(wide >> 31) + three.x * three.z + (odd ? 1000 : 0) + *place + other;
}

KERNEL(swaps_in_a_loop)
{
    local int cell[24];
    int first = in[G], second = 100;
    for (int i = 0; i < n; i++) {
        int kept = first;
        first = second;
        second = mirrored(cell, kept) + 1;
    }
    out[G] = first * 1000 + second;
}

KERNEL(leaves_on_a_vote)
{
    local int least;
    int rounds = 0;
    for (int outer = 0; outer < 100; outer++) {
        for (int inner = 0; inner < n; inner++) {
            SYNC();
            if (L == S - 1)
                least = in[G] - rounds;
            SYNC();
            if (least == 0)
                goto done;
            rounds++;
        }
    }
done:
    out[G] = rounds;
}

KERNEL(switches_by_group)
{
    local int cell[24];
    int value = in[G];
    switch (get_group_id(0) % 3) {
    case 0:
        value = mirrored(cell, value) + 100; // and on
    case 1:
        value = mirrored(cell, value) + 1000;
        break;
    default:
        out[G] = -value;
        return;
    }
    out[G] = value;
}

KERNEL(fences_global_memory)
{
    out[G] = in[G] * 2;
    barrier(CLK_GLOBAL_MEM_FENCE);
    int other = out[G - L + S - 1 - L];
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[G] = other;
}

KERNEL(counts_atomically)
{
    local int count;
    if (L == 0)
        count = 0;
    SYNC();
    atomic_add(&count, in[G]);
    SYNC();
    out[G] = count;
}
