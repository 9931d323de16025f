// Each kernel calls for one decision, which decisions_test.sh looks for at its line.
kernel void needless_barrier(global const int *in, global int *out)
{
    int value = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = value;
}

kernel void carries(global const int *in, global int *out)
{
    local int cell[8];
    int own = in[get_global_id(0)];
    int shared = in[get_group_id(0)];
    int place = get_global_id(0) * 3 % 64;
    cell[get_local_id(0)] = own + shared + place;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[place] = cell[7 - get_local_id(0)] * own * shared;
}

kernel void recurs(global const int *in, global int *out)
{
    int value = in[get_global_id(0)];
    for (int i = 0; i < in[63]; i++)
        value = value * value + 1;
    out[get_global_id(0)] = value;
}

kernel void down_columns(global const int *in, global int *out)
{
    int i = get_global_id(0) * 8 + get_global_id(1);
    out[i] = in[i] + 1;
}

kernel void stores_in_arms(global const int *in, global int *out)
{
    int i = get_global_id(0);
    if (in[i] & 1) {
        if (in[i] > 9)
            out[i] = 3;
        else
            out[i] = 5;
    } else {
        if (in[i] > 20)
            out[i] = 7;
        else
            out[i] = 11;
    }
}
