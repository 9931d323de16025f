// Lays one plane of an image over another through a matte, and rounds to the nearest level.
__kernel void alpha_blend(__global const uchar *front, __global const uchar *back,
                          __global const uchar *matte, __global uchar *blended)
{
    int i = get_global_id(0);
    int alpha = matte[i];
    blended[i] = (front[i] * alpha + back[i] * (255 - alpha) + 127) / 255;
}
