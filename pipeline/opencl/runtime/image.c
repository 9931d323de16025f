// Creating images, and asking about them.
#include "pipeline/launch/image_format.h"
#include "pipeline/opencl/runtime/transfer.h"
#include "vectorize/image_abi.h"

#include <string.h>

static bool is_image_type(cl_mem_object_type type)
{
    return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

static bool is_array(cl_mem_object_type type)
{
    return type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

static bool has_height(cl_mem_object_type type)
{
    return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

bool image_type_has_slices(cl_mem_object_type type)
{
    return is_array(type) || type == CL_MEM_OBJECT_IMAGE3D;
}

static cl_int read_sizes(const cl_image_desc *description, size_t size[3])
{
    const cl_mem_object_type type = description->image_type;
    size[0] = description->image_width;
    size[1] = has_height(type) ? description->image_height : 1;
    size[2] = is_array(type)                ? description->image_array_size
              : image_type_has_slices(type) ? description->image_depth
                                            : 1;
    const size_t limit = type == CL_MEM_OBJECT_IMAGE3D          ? MAX_IMAGE3D_SIZE
                         : type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? MAX_IMAGE_BUFFER_SIZE
                                                                : MAX_IMAGE_SIZE;
    if (size[0] == 0 || size[1] == 0 || size[2] == 0)
        return CL_INVALID_IMAGE_DESCRIPTOR;
    return size[0] <= limit && size[1] <= limit && size[2] <= MAX_IMAGE3D_SIZE
               ? CL_SUCCESS
               : CL_INVALID_IMAGE_SIZE;
}

static Box whole_box(const ImageShape *shape)
{
    return (Box){shape->size[0] * shape->pixel_size, shape->size[1], shape->size[2]};
}

// Fills in the shape, and the place of the host's pixels.
static cl_int read_description(const cl_image_desc *description, cl_mem_flags flags,
                               ImageShape *shape, BoxPlace *host)
{
    if (!description || !is_image_type(description->image_type) || description->num_mip_levels ||
        description->num_samples)
        return CL_INVALID_IMAGE_DESCRIPTOR;
    if (description->image_type == CL_MEM_OBJECT_IMAGE2D && description->buffer)
        return CL_INVALID_OPERATION;
    const cl_int status = read_sizes(description, shape->size);
    if (status != CL_SUCCESS)
        return status;
    const Box box = whole_box(shape);
    const size_t row_pitch = description->image_row_pitch;
    const size_t slice_pitch =
        image_type_has_slices(description->image_type) ? description->image_slice_pitch : 0;
    if ((!host->start && (row_pitch || slice_pitch)) || row_pitch % shape->pixel_size != 0 ||
        !place_set_pitches(host, box, row_pitch, slice_pitch) ||
        host->slice_pitch % host->row_pitch != 0)
        return CL_INVALID_IMAGE_DESCRIPTOR;
    if (description->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER
            ? !memory_is_buffer(description->buffer) || description->buffer->size < box.bytes
            : description->buffer != NULL)
        return CL_INVALID_IMAGE_DESCRIPTOR;

    const bool uses_host = flags & CL_MEM_USE_HOST_PTR;
    shape->row_pitch = uses_host ? host->row_pitch : box.bytes;
    shape->slice_pitch = uses_host ? host->slice_pitch : box.bytes * box.rows;
    return shape->slice_pitch <= device_max_allocation() / box.slices ? CL_SUCCESS
                                                                      : CL_INVALID_IMAGE_SIZE;
}

static bool describe_to_kernels(cl_mem image)
{
    ImageShape *shape = &image->image;
    const ImageDescriptor descriptor = {
        .data = image->address,
        .width = (int)shape->size[0],
        .height = (int)shape->size[1],
        .depth = is_array(image->type) ? 1 : (int)shape->size[2],
        .array_size = is_array(image->type) ? (int)shape->size[2] : 1,
        .pixel_size = (unsigned)shape->pixel_size,
        .row_pitch = (unsigned)shape->row_pitch,
        .slice_pitch = (unsigned)shape->slice_pitch,
        .channel_order = (int)shape->format.image_channel_order,
        .channel_type = (int)shape->format.image_channel_data_type,
    };
    shape->descriptor = backend_allocate(sizeof descriptor);
    if (shape->descriptor.address)
        memcpy(shape->descriptor.bytes, &descriptor, sizeof descriptor);
    return shape->descriptor.address != 0;
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                     const cl_image_desc *image_desc, void *host_ptr, cl_int *errcode_ret)
{
    API_CALL();
    cl_int status = memory_check_new(context, flags, host_ptr);
    if (status != CL_SUCCESS)
        return refuse(status, errcode_ret);
    if (!image_format || image_format_pixel_size(*image_format) == 0)
        return refuse(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, errcode_ret);
    ImageShape shape = {.format = *image_format,
                        .pixel_size = image_format_pixel_size(*image_format)};
    BoxPlace host = {.start = host_ptr};
    status = read_description(image_desc, flags, &shape, &host);
    if (status != CL_SUCCESS)
        return refuse(status, errcode_ret);
    if (!image_format_is_supported(shape.format))
        return refuse(CL_IMAGE_FORMAT_NOT_SUPPORTED, errcode_ret);

    const Box box = whole_box(&shape);
    const size_t size =
        (box.slices - 1) * shape.slice_pitch + (box.rows - 1) * shape.row_pitch + box.bytes;
    cl_mem image = image_desc->buffer
                       ? memory_new_part(image_desc->buffer, flags, 0, size, errcode_ret)
                       : memory_new(context, flags, size, host_ptr, errcode_ret);
    if (!image)
        return NULL;
    image->type = image_desc->image_type;
    image->image = shape;
    if (flags & CL_MEM_COPY_HOST_PTR)
        box_copy((BoxPlace){image->bytes, shape.row_pitch, shape.slice_pitch, image}, host, box);
    if (describe_to_kernels(image))
        return image;
    object_release(image);
    return refuse(CL_MEM_OBJECT_ALLOCATION_FAILURE, errcode_ret);
}

// OpenCL 1.1 has no descriptors, and so no error code for them.
static cl_mem create_old_image(cl_context context, cl_mem_flags flags,
                               const cl_image_format *format, const cl_image_desc *description,
                               void *host_pointer, cl_int *code_out)
{
    cl_mem image = clCreateImage(context, flags, format, description, host_pointer, code_out);
    if (code_out && *code_out == CL_INVALID_IMAGE_DESCRIPTOR)
        *code_out = CL_INVALID_IMAGE_SIZE;
    return image;
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                       size_t image_width, size_t image_height, size_t image_row_pitch,
                       void *host_ptr, cl_int *errcode_ret)
{
    const cl_image_desc description = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                                       .image_width = image_width,
                                       .image_height = image_height,
                                       .image_row_pitch = image_row_pitch};
    return create_old_image(context, flags, image_format, &description, host_ptr, errcode_ret);
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                       size_t image_width, size_t image_height, size_t image_depth,
                       size_t image_row_pitch, size_t image_slice_pitch, void *host_ptr,
                       cl_int *errcode_ret)
{
    const cl_image_desc description = {.image_type = CL_MEM_OBJECT_IMAGE3D,
                                       .image_width = image_width,
                                       .image_height = image_height,
                                       .image_depth = image_depth,
                                       .image_row_pitch = image_row_pitch,
                                       .image_slice_pitch = image_slice_pitch};
    return create_old_image(context, flags, image_format, &description, host_ptr, errcode_ret);
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags,
                                  cl_mem_object_type image_type, cl_uint num_entries,
                                  cl_image_format *image_formats, cl_uint *num_image_formats)
{
    if (!object_is(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    // No kernel can both read and write an image.
    const cl_mem_flags both_ways = flags & CL_MEM_KERNEL_READ_AND_WRITE;
    if (!memory_flags_are_valid(flags & ~both_ways) || !is_image_type(image_type) ||
        (image_formats && num_entries == 0))
        return CL_INVALID_VALUE;
    cl_uint count = 0;
    for (cl_channel_order order = CL_R; !both_ways && order <= CL_RGBx; order++) {
        for (cl_channel_type type = CL_SNORM_INT8; type <= CL_FLOAT; type++) {
            const cl_image_format format = {order, type};
            if (!image_format_is_supported(format))
                continue;
            if (image_formats && count < num_entries)
                image_formats[count] = format;
            count++;
        }
    }
    if (num_image_formats)
        *num_image_formats = count;
    return CL_SUCCESS;
}

cl_int clGetImageInfo(cl_mem image, cl_image_info param_name, size_t param_value_size,
                      void *param_value, size_t *param_value_size_ret)
{
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!memory_is_image(image))
        return CL_INVALID_MEM_OBJECT;
    const ImageShape *shape = &image->image;
    switch (param_name) {
    case CL_IMAGE_FORMAT:
        return answer_bytes(query, &shape->format, sizeof shape->format);
    case CL_IMAGE_ELEMENT_SIZE:
        return ANSWER(query, size_t, shape->pixel_size);
    case CL_IMAGE_ROW_PITCH:
        return ANSWER(query, size_t, shape->row_pitch);
    case CL_IMAGE_SLICE_PITCH:
        return ANSWER(query, size_t, image_type_has_slices(image->type) ? shape->slice_pitch : 0);
    case CL_IMAGE_WIDTH:
        return ANSWER(query, size_t, shape->size[0]);
    case CL_IMAGE_HEIGHT:
        return ANSWER(query, size_t, has_height(image->type) ? shape->size[1] : 0);
    case CL_IMAGE_DEPTH:
        return ANSWER(query, size_t, image->type == CL_MEM_OBJECT_IMAGE3D ? shape->size[2] : 0);
    case CL_IMAGE_ARRAY_SIZE:
        return ANSWER(query, size_t, is_array(image->type) ? shape->size[2] : 0);
    case CL_IMAGE_BUFFER:
        return ANSWER(query, cl_mem, image->parent);
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES:
        return ANSWER(query, cl_uint, 0);
    default:
        return CL_INVALID_VALUE;
    }
}
