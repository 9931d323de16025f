// The 8 x 8 integer cosine transform of video coders, on a picture of prediction errors: first down
// the columns of each block, and then along its rows.
__constant short basis[8][8] = {
    {64, 64, 64, 64, 64, 64, 64, 64},     {89, 75, 50, 18, -18, -50, -75, -89},
    {83, 36, -36, -83, -83, -36, 36, 83}, {75, -18, -89, -50, 50, 89, 18, -75},
    {64, -64, -64, 64, 64, -64, -64, 64}, {50, -89, 18, 75, -75, -18, 89, -50},
    {36, -83, 83, -36, -36, 83, -83, 36}, {18, -50, 75, -89, 89, -75, 50, -18}};

void transform(__global const short *in, __global short *out, int stride, int shift)
{
    short line[8];
    for (int k = 0; k < 8; k++)
        line[k] = in[k * stride];
    for (int frequency = 0; frequency < 8; frequency++) {
        int sum = 0;
        for (int k = 0; k < 8; k++)
            sum += basis[frequency][k] * line[k];
        out[frequency * stride] = (sum + (1 << (shift - 1))) >> shift;
    }
}

__kernel void columns(__global const short *errors, __global short *halfway, int size)
{
    int top = get_global_id(1) * 8 * size + get_global_id(0);
    transform(errors + top, halfway + top, size, 2);
}

__kernel void rows(__global const short *halfway, __global short *coefficients)
{
    int left = get_global_id(0) * 8;
    transform(halfway + left, coefficients + left, 1, 9);
}
