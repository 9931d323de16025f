// A high-pass filter in the frequency domain. A 2-D transform is two passes of `reorder` and
// log2(size) stages of `butterfly`; as `reorder` transposes, one pass does columns and one rows.

__kernel void to_complex(__global const uchar *image, __global float2 *data, int size)
{
    int i = get_global_id(1) * size + get_global_id(0);
    data[i] = (float2)(image[i], 0.0f);
}

__kernel void make_twiddles(__global float2 *twiddles, int size)
{
    int k = get_global_id(0);
    float angle = -2.0f * M_PI_F * k / size;
    twiddles[k] = (float2)(cos(angle), sin(angle));
}

// Turns columns into rows, in bit-reversed order.
__kernel void reorder(__global const float2 *data, __global float2 *spare, int size, int bits)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int reversed = 0;
    for (int bit = 0; bit < bits; bit++)
        reversed = (reversed << 1) | ((x >> bit) & 1);
    spare[y * size + x] = data[reversed * size + y];
}

__kernel void butterfly(__global float2 *data, __global const float2 *twiddles, int size, int stage,
                        int inverse)
{
    int k = get_global_id(0);
    int row = get_global_id(1) * size;
    int span = 1 << stage;
    int offset = k & (span - 1);
    int top = row + ((k >> stage) << (stage + 1)) + offset;

    float2 w = twiddles[offset * (size >> (stage + 1))];
    if (inverse)
        w.y = -w.y;
    float2 a = data[top];
    float2 b = data[top + span];
    float2 t = (float2)(b.x * w.x - b.y * w.y, b.x * w.y + b.y * w.x);
    data[top] = a + t;
    data[top + span] = a - t;
}

__kernel void high_pass(__global float2 *data, int size, int radius)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    int fx = min(x, size - x);
    int fy = min(y, size - y);
    if (fx * fx + fy * fy < radius * radius)
        data[y * size + x] = (float2)(0.0f, 0.0f);
}

__kernel void to_grey(__global const float2 *data, __global uchar *filtered, int size)
{
    int i = get_global_id(1) * size + get_global_id(0);
    float2 z = data[i];
    float amplitude = sqrt(z.x * z.x + z.y * z.y) / (size * size);
    filtered[i] = (uchar)fmin(amplitude + 0.5f, 255.0f);
}
