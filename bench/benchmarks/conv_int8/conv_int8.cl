// A 3 x 3 layer of a quantized neural network, with a bias and ReLU. The channels are planes, and
// the input has a border of one pixel.
__kernel void conv_int8(__global const char *input, __constant char *weights, __constant int *bias,
                        __global char *output, int size, int channels, int shift)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int filter = get_global_id(2);
    int padded = size + 2;

    int sum = bias[filter];
    for (int channel = 0; channel < channels; channel++)
        for (int dy = 0; dy < 3; dy++)
            for (int dx = 0; dx < 3; dx++)
                sum += input[(channel * padded + y + dy) * padded + x + dx] *
                       weights[(filter * channels + channel) * 9 + dy * 3 + dx];
    output[(filter * size + y) * size + x] = clamp(sum >> shift, 0, 127);
}
