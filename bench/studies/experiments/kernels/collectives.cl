// The sum of each group's values, and their running sums, each written in three ways.

// A tree in local memory.
kernel void reduce_local(global const int *values, global int *sums, local int *partial)
{
    const uint item = get_local_id(0);
    partial[item] = values[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        if (item < stride)
            partial[item] += partial[item + stride];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == 0)
        sums[get_group_id(0)] = partial[0];
}

// Each sub-group sums its own values, and the first then sums those sums.
kernel void reduce_sub_groups(global const int *values, global int *sums, local int *partial)
{
    const uint lane = get_sub_group_local_id();
    const int own = sub_group_reduce_add(values[get_global_id(0)]);
    if (lane == 0)
        partial[get_sub_group_id()] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_sub_group_id() == 0) {
        int sum = 0;
        for (uint first = 0; first < get_num_sub_groups(); first += get_sub_group_size())
            sum += first + lane < get_num_sub_groups() ? partial[first + lane] : 0;
        sum = sub_group_reduce_add(sum);
        if (lane == 0)
            sums[get_group_id(0)] = sum;
    }
}

kernel void reduce_collective(global const int *values, global int *sums)
{
    const int sum = work_group_reduce_add(values[get_global_id(0)]);
    if (get_local_id(0) == 0)
        sums[get_group_id(0)] = sum;
}

// Hillis and Steele's scan in local memory.
kernel void scan_local(global const int *values, global int *sums, local int *partial)
{
    const uint item = get_local_id(0);
    int sum = values[get_global_id(0)];
    for (uint distance = 1; distance < get_local_size(0); distance *= 2) {
        partial[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item >= distance)
            sum += partial[item - distance];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    sums[get_global_id(0)] = sum;
}

// Each sub-group scans its own values, and the first works out what comes before each.
kernel void scan_sub_groups(global const int *values, global int *sums, local int *partial)
{
    const uint lane = get_sub_group_local_id(), last_lane = get_sub_group_size() - 1;
    const int own = sub_group_scan_inclusive_add(values[get_global_id(0)]);
    if (lane == last_lane)
        partial[get_sub_group_id()] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_sub_group_id() == 0) {
        int before = 0;
        for (uint first = 0; first < get_num_sub_groups(); first += get_sub_group_size()) {
            const bool exists = first + lane < get_num_sub_groups();
            const int total = exists ? partial[first + lane] : 0;
            const int up_to = before + sub_group_scan_inclusive_add(total);
            if (exists)
                partial[first + lane] = up_to - total;
            before = sub_group_broadcast(up_to, last_lane);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[get_global_id(0)] = partial[get_sub_group_id()] + own;
}

kernel void scan_collective(global const int *values, global int *sums)
{
    sums[get_global_id(0)] = work_group_scan_inclusive_add(values[get_global_id(0)]);
}
