// A second-order recursive filter in direct form I, with Q14 coefficients. Each work-item filters
// one channel of interleaved frames.
__kernel void biquad(__global const short *input, __global short *output, int channels, int frames,
                     short b0, short b1, short b2, short a1, short a2)
{
    int channel = get_global_id(0);
    short x1 = 0, x2 = 0, y1 = 0, y2 = 0;
    for (int frame = 0; frame < frames; frame++) {
        short x = input[frame * channels + channel];
        int sum = b0 * x + b1 * x1 + b2 * x2 - a1 * y1 - a2 * y2;
        short y = clamp((sum + (1 << 13)) >> 14, -32768, 32767);
        output[frame * channels + channel] = y;
        x2 = x1;
        x1 = x;
        y2 = y1;
        y1 = y;
    }
}
