// A costly branch that a chosen share of the work-items takes, at random.
__kernel void branchy(__global const uint *input, __global const int *draw, __global uint *output,
                      int percent)
{
    int i = get_global_id(0);
    uint x = input[i];
    if (draw[i] < percent) {
        for (int round = 0; round < 16; round++)
            x = (x ^ (x >> 15)) * 0x2c1b3c6du;
    }
    output[i] = x;
}
