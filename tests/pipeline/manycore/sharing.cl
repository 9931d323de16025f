// Kernels whose groups, on different nodes, share words and counters.

// Neighbouring bytes come from different groups. Some are written as they were, and some not at all.
kernel void spread(global uchar *bytes)
{
    size_t place = get_local_id(0) * get_num_groups(0) + get_group_id(0);
    if (place % 3 != 0)
        bytes[place] = place % 2 ? place : 0;
}

// Reads what other nodes wrote in the kernel before.
kernel void mirror(global const uchar *bytes, global int *mirrored)
{
    mirrored[get_global_id(0)] += bytes[get_global_size(0) - 1 - get_global_id(0)];
}

kernel void tally(global int *counts, global long *wide, global float *sum, global int *slots)
{
    int id = get_global_id(0);
    atomic_add(&counts[0], id);
    atomic_min(&counts[1], 50 - id);
    atomic_max((global uint *)&counts[2], 50 - id);
    atomic_xor(&counts[3], id * id);
    atom_add(wide, (long)id << 31);
    atom_min(wide + 1, -((long)id << 33));
    atomic_dec(&counts[5]);
    int ticket = atomic_inc(&counts[4]);
    slots[ticket] = ticket + 1;
    for (;;) {
        float old = *sum;
        if (atomic_cmpxchg((global int *)sum, as_int(old), as_int(old + id)) == as_int(old))
            break;
    }
}

// Plain and atomic accesses to one word, in turn.
kernel void mix(global int *cells, local int *shared)
{
    global int *cell = cells + get_group_id(0);
    if (get_local_id(0) == 0)
        *cell = *shared = 1000;
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    atomic_add(cell, get_global_id(0));
    atomic_inc(shared);
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 1)
        *cell = 2 * *cell + *shared;
}

kernel void ids(global int *places)
{
    size_t index = get_global_id(0) + 8 * (get_global_id(1) + 6 * get_global_id(2));
    int digest = get_work_dim();
    for (uint d = 0; d <= get_work_dim(); d++)
        digest = digest * 7 + get_local_id(d) + 2 * get_group_id(d) + 3 * get_local_size(d) +
                 5 * get_num_groups(d) + get_global_size(d);
    places[index] = digest;
}
