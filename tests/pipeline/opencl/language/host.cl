int total = 5;

kernel void add(int amount)
{
    if (get_global_id(0) == 0)
        total += amount;
}

kernel void show(global int *out)
{
    out[get_global_linear_id()] =
        100 * total + 10 * get_local_size(0) + sub_group_reduce_add(1);
}
