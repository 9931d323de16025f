// Each kernel is held back by one thing.
kernel void slots(global const uint *in, global uint *out)
{
    uint x = in[get_global_id(0)];
    for (int round = 0; round < 8; round++)
        x = (x ^ x >> 3) + (x << 5);
    out[get_global_id(0)] = x;
}

kernel void mul(global const uint *in, global uint *out)
{
    const uint x = in[get_global_id(0)];
    uint power = x;
    for (int round = 0; round < 6; round++)
        power = power * power * x;
    out[get_global_id(0)] = power;
}

kernel void memory(global const uint *in, global uint *out)
{
    out[get_global_id(0)] = in[get_global_id(0)] + 1;
}

// One work-item in `period` stays in the loop; the others leave it at once.
kernel void divergence(global const uint *in, global uint *out, uint period)
{
    uint x = in[get_global_id(0)];
    for (uint left = get_global_id(0) % period == 0 ? 100 + x % 2 : 1; left > 0; left--)
        for (int round = 0; round < 8; round++)
            x = (x ^ x >> 3) + (x << 5);
    out[get_global_id(0)] = x;
}
