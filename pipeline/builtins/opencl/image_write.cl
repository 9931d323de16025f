// write_image. A write outside the image is undefined; here it is dropped.
#include "pipeline/builtins/opencl/overloads.h"
#include "pipeline/builtins/opencl/pixel.h"

static void write_inside(Image image, uint x, uint y, uint z, Colour colour)
{
    if (x < (uint)image->width && y < (uint)image->height &&
        z < (uint)(image->depth * image->array_size))
        __pixel_write(image, x, y, z, colour);
}

#define WRITE(name, Value, Kind, N, ...)                                                           \
    BUILTIN void name(write_only Kind image, int##N at, Value colour)                              \
    {                                                                                              \
        write_inside(IMAGE(image), __VA_ARGS__, as_uint4(colour));                                 \
    }
#define WRITES(name, Value)                                                                        \
    WRITE(name, Value, image1d_buffer_t, , at, 0, 0)                                               \
    WRITE(name, Value, image1d_t, , at, 0, 0)                                                      \
    WRITE(name, Value, image1d_array_t, 2, at.x, 0, at.y)                                          \
    WRITE(name, Value, image2d_t, 2, at.x, at.y, 0)                                                \
    WRITE(name, Value, image2d_array_t, 4, at.x, at.y, at.z)                                       \
    WRITE(name, Value, image3d_t, 4, at.x, at.y, at.z)

WRITES(write_imagef, float4)
WRITES(write_imagei, int4)
WRITES(write_imageui, uint4)
