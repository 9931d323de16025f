// read_image: addressing and filtering, as section 8.2 of the OpenCL 1.2 specification has them.
#include "pipeline/builtins/opencl/overloads.h"
#include "pipeline/builtins/opencl/pixel.h"

enum { OUTSIDE = -1, PLAIN_SAMPLER = SAMPLER_ADDRESS_NONE | SAMPLER_FILTER_NEAREST };

// Clang calls this for a sampler that is a constant in the source.
constant void *__translate_sampler_initializer(uint bits)
{
    return (constant void *)bits;
}

#define SAMPLER_BITS(sampler) ((uint)__builtin_astype(sampler, constant void *))

// The two pixels along one axis that a coordinate lies between, and the weight of the second.
typedef struct Span {
    int first;
    int second;
    float weight;
} Span;

static int confine(int index, int size, uint sampler)
{
    if ((sampler & SAMPLER_ADDRESS_MASK) == SAMPLER_ADDRESS_CLAMP)
        return (uint)index < (uint)size ? index : OUTSIDE;
    return clamp(index, 0, size - 1);
}

static Span exactly(int index)
{
    return (Span){index, index, 0};
}

static __attribute__((noinline)) Span span_at(float at, int size, uint sampler)
{
    const uint mode = sampler & SAMPLER_ADDRESS_MASK;
    if (mode == SAMPLER_ADDRESS_REPEAT)
        at -= floor(at);
    else if (mode == SAMPLER_ADDRESS_MIRRORED_REPEAT)
        at = fabs(at - 2 * rint(at / 2));
    if (sampler & SAMPLER_NORMALIZED_COORDS)
        at *= (float)size;
    const bool linear = sampler & SAMPLER_FILTER_LINEAR;
    if (linear)
        at -= 0.5F;

    const float whole = floor(at);
    int first = (int)clamp(whole, -2.0F, (float)size);
    int second = first + 1;
    if (mode == SAMPLER_ADDRESS_REPEAT) {
        first += first < 0 ? size : first >= size ? -size : 0;
        second -= second >= size ? size : 0;
    }
    return (Span){confine(first, size, sampler), confine(second, size, sampler),
                  linear ? at - whole : 0};
}

static Colour fetch(Image image, int x, int y, int z)
{
    return (x | y | z) < 0 ? __pixel_border(image) : __pixel_read(image, x, y, z);
}

// Blends the corners along the first `dimensions` axes.
static __attribute__((noinline)) Colour blend(Image image, int dimensions, Span x, Span y, Span z)
{
    float4 sum = 0;
#pragma nounroll
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        const float weight = (corner & 1 ? x.weight : 1 - x.weight) *
                             (corner & 2 ? y.weight : 1 - y.weight) *
                             (corner & 4 ? z.weight : 1 - z.weight);
        sum += weight * as_float4(fetch(image, corner & 1 ? x.second : x.first,
                                        corner & 2 ? y.second : y.first,
                                        corner & 4 ? z.second : z.first));
    }
    return as_uint4(sum);
}

// `at` holds x, y, z and the index in an array; those that the image lacks are 0.
static BUILTIN Colour sample(Image image, uint sampler, int dimensions, float4 at)
{
    const int index = (int)clamp(rint(at.w), 0.0F, (float)(image->array_size - 1));
    const Span x = span_at(at.x, image->width, sampler);
    const Span y = dimensions > 1 ? span_at(at.y, image->height, sampler) : exactly(0);
    const Span z = dimensions > 2 ? span_at(at.z, image->depth, sampler) : exactly(index);
    return sampler & SAMPLER_FILTER_LINEAR ? blend(image, dimensions, x, y, z)
                                           : fetch(image, x.first, y.first, z.first);
}

static BUILTIN Colour sample(Image image, uint sampler, int dimensions, int4 at)
{
    return fetch(image, confine(at.x, image->width, sampler),
                 dimensions > 1 ? confine(at.y, image->height, sampler) : 0,
                 dimensions > 2 ? confine(at.z, image->depth, sampler)
                                : clamp(at.w, 0, image->array_size - 1));
}

#define SAMPLED(name, Result, Kind, dimensions, T, N, ...)                                         \
    BUILTIN Result name(read_only Kind image, sampler_t sampler, T##N at)                          \
    {                                                                                              \
        return as_##Result(                                                                        \
            sample(IMAGE(image), SAMPLER_BITS(sampler), dimensions, (T##4)(__VA_ARGS__)));         \
    }
#define UNSAMPLED(name, Result, Kind, dimensions, N, ...)                                          \
    BUILTIN Result name(read_only Kind image, int##N at)                                           \
    {                                                                                              \
        return as_##Result(sample(IMAGE(image), PLAIN_SAMPLER, dimensions, (int4)(__VA_ARGS__)));  \
    }
#define READ(name, Result, Kind, dimensions, N, ...)                                               \
    SAMPLED(name, Result, Kind, dimensions, int, N, __VA_ARGS__)                                   \
    SAMPLED(name, Result, Kind, dimensions, float, N, __VA_ARGS__)                                 \
    UNSAMPLED(name, Result, Kind, dimensions, N, __VA_ARGS__)
#define READS(name, Result)                                                                        \
    UNSAMPLED(name, Result, image1d_buffer_t, 1, , at, 0, 0, 0)                                    \
    READ(name, Result, image1d_t, 1, , at, 0, 0, 0)                                                \
    READ(name, Result, image1d_array_t, 1, 2, at.x, 0, 0, at.y)                                    \
    READ(name, Result, image2d_t, 2, 2, at, 0, 0)                                                  \
    READ(name, Result, image2d_array_t, 2, 4, at.xy, 0, at.z)                                      \
    READ(name, Result, image3d_t, 3, 4, at.xyz, 0)

READS(read_imagef, float4)
READS(read_imagei, int4)
READS(read_imageui, uint4)
