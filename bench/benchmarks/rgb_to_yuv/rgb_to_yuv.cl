// Converts RGBA pixels to planes of Y, U and V, by the 8-bit integer form of BT.601.
__kernel void rgb_to_yuv(__global const uchar4 *pixels, __global uchar *y, __global uchar *u,
                         __global uchar *v)
{
    int i = get_global_id(0);
    int red = pixels[i].x;
    int green = pixels[i].y;
    int blue = pixels[i].z;
    y[i] = ((66 * red + 129 * green + 25 * blue + 128) >> 8) + 16;
    u[i] = ((-38 * red - 74 * green + 112 * blue + 128) >> 8) + 128;
    v[i] = ((112 * red - 94 * green - 18 * blue + 128) >> 8) + 128;
}
