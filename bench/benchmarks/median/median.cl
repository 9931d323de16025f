// A 3 x 3 median filter. Pixels beyond the edges repeat the nearest one.
__kernel void median(__global const uchar *image, __global uchar *result, int size)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    uchar window[9];

    int count = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            window[count++] = image[clamp(y + dy, 0, size - 1) * size + clamp(x + dx, 0, size - 1)];

    // Five rounds of selection put the median in the middle.
    for (int i = 0; i < 5; i++) {
        for (int j = i + 1; j < 9; j++) {
            if (window[j] < window[i]) {
                uchar smaller = window[j];
                window[j] = window[i];
                window[i] = smaller;
            }
        }
    }
    result[y * size + x] = window[4];
}
