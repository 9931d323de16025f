#include "pipeline/builtins/opencl/pixel.h"

#include "pipeline/builtins/opencl/half.h"

enum { RED, GREEN, BLUE, ALPHA, CHANNELS, ABSENT = -1 };

// For each order, from CLK_R on: where in a pixel each of the four channels is read from.
static constant char places[][CHANNELS] = {
    {0, ABSENT, ABSENT, ABSENT}, // R
    {ABSENT, ABSENT, ABSENT, 0}, // A
    {0, 1, ABSENT, ABSENT},      // RG
    {0, ABSENT, ABSENT, 1},      // RA
    {0, 1, 2, ABSENT},           // RGB
    {0, 1, 2, 3},                // RGBA
    {2, 1, 0, 3},                // BGRA
    {1, 2, 3, 0},                // ARGB
    {0, 0, 0, 0},                // INTENSITY
    {0, 0, 0, ABSENT},           // LUMINANCE
};

// A channel of the types that pack red, green and blue into one integer.
typedef struct Field {
    int shift;
    uint largest;
} Field;

static bool is_packed(int type)
{
    return type >= CLK_UNORM_SHORT_565 && type <= CLK_UNORM_INT_101010;
}

static Field packed_field(int type, int place)
{
    const int bits = type == CLK_UNORM_INT_101010 ? 10 : 5;
    const int extra_green = type == CLK_UNORM_SHORT_565;
    return (Field){(BLUE - place) * bits + (place == RED ? extra_green : 0),
                   (1U << (bits + (place == GREEN ? extra_green : 0))) - 1};
}

static uint one(Image image)
{
    const int type = image->channel_type;
    return type >= CLK_SIGNED_INT8 && type <= CLK_UNSIGNED_INT32 ? 1 : as_uint(1.0F);
}

static global void *pixel_address(Image image, int x, int y, int z)
{
    return (global void *)(image->data + x * image->pixel_size + y * image->row_pitch +
                           z * image->slice_pitch);
}

static uint from_normalized(int value, int largest)
{
    return as_uint((float)__builtin_elementwise_max(value, -largest) / (float)largest);
}

static int to_normalized(uint bits, int smallest, int largest)
{
    const float scaled = as_float(bits) * (float)largest;
    return isnan(scaled) ? 0 : (int)rint(clamp(scaled, (float)smallest, (float)largest));
}

static uint read_channel(int type, const global void *pixel, int place)
{
    if (is_packed(type)) {
        const uint bits = type == CLK_UNORM_INT_101010 ? *(const global uint *)pixel
                                                       : *(const global ushort *)pixel;
        const Field field = packed_field(type, place);
        return from_normalized(bits >> field.shift & field.largest, field.largest);
    }
    switch (type) {
    case CLK_SNORM_INT8:
        return from_normalized(((const global char *)pixel)[place], CHAR_MAX);
    case CLK_SNORM_INT16:
        return from_normalized(((const global short *)pixel)[place], SHRT_MAX);
    case CLK_UNORM_INT8:
        return from_normalized(((const global uchar *)pixel)[place], UCHAR_MAX);
    case CLK_UNORM_INT16:
        return from_normalized(((const global ushort *)pixel)[place], USHRT_MAX);
    case CLK_SIGNED_INT8:
        return ((const global char *)pixel)[place];
    case CLK_SIGNED_INT16:
        return ((const global short *)pixel)[place];
    case CLK_UNSIGNED_INT8:
        return ((const global uchar *)pixel)[place];
    case CLK_UNSIGNED_INT16:
        return ((const global ushort *)pixel)[place];
    case CLK_HALF_FLOAT:
        return as_uint(half_to_float(((const global ushort *)pixel)[place]));
    default:
        return ((const global uint *)pixel)[place];
    }
}

static void write_channel(int type, global void *pixel, int place, uint value)
{
    global uchar *byte = (global uchar *)pixel + place;
    global ushort *halfword = (global ushort *)pixel + place;
    switch (type) {
    case CLK_SNORM_INT8:
        *byte = to_normalized(value, CHAR_MIN, CHAR_MAX);
        return;
    case CLK_SNORM_INT16:
        *halfword = to_normalized(value, SHRT_MIN, SHRT_MAX);
        return;
    case CLK_UNORM_INT8:
        *byte = to_normalized(value, 0, UCHAR_MAX);
        return;
    case CLK_UNORM_INT16:
        *halfword = to_normalized(value, 0, USHRT_MAX);
        return;
    case CLK_SIGNED_INT8:
        *byte = convert_char_sat((int)value);
        return;
    case CLK_SIGNED_INT16:
        *halfword = convert_short_sat((int)value);
        return;
    case CLK_UNSIGNED_INT8:
        *byte = convert_uchar_sat(value);
        return;
    case CLK_UNSIGNED_INT16:
        *halfword = convert_ushort_sat(value);
        return;
    case CLK_HALF_FLOAT:
        *halfword = half_from_float(as_float(value), TO_NEAREST);
        return;
    default:
        ((global uint *)pixel)[place] = value;
    }
}

static void write_packed(int type, global void *pixel, Colour colour)
{
    uint bits = 0;
#pragma nounroll
    for (int channel = RED; channel <= BLUE; channel++) {
        const Field field = packed_field(type, channel);
        bits |= to_normalized(colour[channel], 0, field.largest) << field.shift;
    }
    if (type == CLK_UNORM_INT_101010)
        *(global uint *)pixel = bits;
    else
        *(global ushort *)pixel = bits;
}

// The format is known only at run time, so a copy at each call would buy nothing.
__attribute__((noinline)) Colour __pixel_read(Image image, int x, int y, int z)
{
    const global void *pixel = pixel_address(image, x, y, z);
    uint colour[CHANNELS] = {0, 0, 0, one(image)};
#pragma nounroll
    for (int channel = RED; channel <= ALPHA; channel++) {
        const int place = places[image->channel_order - CLK_R][channel];
        if (place != ABSENT)
            colour[channel] = read_channel(image->channel_type, pixel, place);
    }
    return (Colour)(colour[RED], colour[GREEN], colour[BLUE], colour[ALPHA]);
}

__attribute__((noinline)) void __pixel_write(Image image, int x, int y, int z, Colour colour)
{
    global void *pixel = pixel_address(image, x, y, z);
    if (is_packed(image->channel_type)) {
        write_packed(image->channel_type, pixel, colour);
        return;
    }
    // Where channels share a place, red is written last.
#pragma nounroll
    for (int channel = ALPHA; channel >= RED; channel--) {
        const int place = places[image->channel_order - CLK_R][channel];
        if (place != ABSENT)
            write_channel(image->channel_type, pixel, place, colour[channel]);
    }
}

Colour __pixel_border(Image image)
{
    return (Colour)(0, 0, 0, places[image->channel_order - CLK_R][ALPHA] == ABSENT ? one(image) : 0);
}
