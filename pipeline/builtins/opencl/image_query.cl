// get_image_width and its like.
#include "pipeline/builtins/opencl/overloads.h"
#include "pipeline/builtins/opencl/pixel.h"

#define QUERY_AS(access, Kind, Result, name, ...)                                                  \
    BUILTIN Result get_image_##name(access Kind object)                                            \
    {                                                                                              \
        const Image image = IMAGE(object);                                                         \
        return (Result)(__VA_ARGS__);                                                              \
    }
#define QUERY(...) QUERY_AS(read_only, __VA_ARGS__) QUERY_AS(write_only, __VA_ARGS__)

#define OF_ANY_IMAGE(Kind)                                                                         \
    QUERY(Kind, int, width, image->width)                                                          \
    QUERY(Kind, int, channel_order, image->channel_order)                                          \
    QUERY(Kind, int, channel_data_type, image->channel_type)
#define OF_2D_IMAGE(Kind)                                                                          \
    OF_ANY_IMAGE(Kind)                                                                             \
    QUERY(Kind, int, height, image->height)                                                        \
    QUERY(Kind, int2, dim, image->width, image->height)

OF_ANY_IMAGE(image1d_t)
OF_ANY_IMAGE(image1d_buffer_t)
OF_ANY_IMAGE(image1d_array_t)
QUERY(image1d_array_t, size_t, array_size, image->array_size)
OF_2D_IMAGE(image2d_t)
OF_2D_IMAGE(image2d_array_t)
QUERY(image2d_array_t, size_t, array_size, image->array_size)
OF_ANY_IMAGE(image3d_t)
QUERY(image3d_t, int, height, image->height)
QUERY(image3d_t, int, depth, image->depth)
QUERY(image3d_t, int4, dim, image->width, image->height, image->depth, 0)
