// A 5 x 5 filter with weights given at run time. The border is copied.
__kernel void convolve(__global const uchar *image, __constant int *weights, __global uchar *result,
                       int size)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x < 2 || y < 2 || x >= size - 2 || y >= size - 2) {
        result[y * size + x] = image[y * size + x];
        return;
    }

    int sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            sum += weights[(dy + 2) * 5 + dx + 2] * image[(y + dy) * size + x + dx];
    result[y * size + x] = clamp(sum >> 7, 0, 255);
}
