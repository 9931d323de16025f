// Buffers and images. The runtime can address the device's memory, so reads, writes and copies are
// all moves between pointers, and mapping moves nothing.
//
// With CL_MEM_USE_HOST_PTR the host's bytes are the real ones. If kernels cannot address them, they
// are copied to the device and back around each launch.
#pragma once

#include "pipeline/opencl/runtime/command.h"

typedef struct Mapping Mapping;
struct Mapping {
    void *pointer;
    Mapping *next;
};

typedef struct ImageShape {
    cl_image_format format;
    size_t pixel_size;
    // In pixels, rows, and planes or array elements; 1 for a dimension that the image lacks.
    size_t size[3];
    size_t row_pitch;
    size_t slice_pitch;
    DeviceMemory descriptor;
} ImageShape;

struct _cl_mem { // NOLINT(bugprone-reserved-identifier): Khronos's name
    Object object;
    cl_mem_object_type type;
    cl_mem_flags flags;
    size_t size;
    uint8_t *bytes;
    uint32_t address;
    DeviceMemory storage; // that it owns, if any
    cl_mem parent;        // of a sub-buffer, or of an image made from a buffer
    size_t origin;
    Mapping *mappings;
    Callback *destructors; // the latest first
    ImageShape image;
    PropertyList given;
};

enum {
    KERNEL_ACCESS_FLAGS = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY,
    HOST_ACCESS_FLAGS = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
    HOST_POINTER_FLAGS = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR,
};

bool memory_is_buffer(cl_mem memory);
bool memory_is_image(cl_mem memory);
bool image_type_has_slices(cl_mem_object_type type);

bool memory_flags_are_valid(cl_mem_flags flags);
cl_int memory_check_new(cl_context context, cl_mem_flags flags, const void *host_pointer);

// Neither copies anything. The arguments of the first must have passed memory_check_new.
cl_mem memory_new(cl_context context, cl_mem_flags flags, size_t size, void *host_pointer,
                  cl_int *code_out);
cl_mem memory_new_part(cl_mem parent, cl_mem_flags flags, size_t origin, size_t size,
                       cl_int *code_out);

// Around a launch that takes the memory as `parameter`.
ArgumentMemory memory_hand_to_kernel(cl_mem memory, const ParameterDescription *parameter);
void memory_take_from_kernel(cl_mem memory);

// Checks the queue, the wait list, and that the memory is of the right kind and context.
cl_int memory_check_enqueue(const Enqueue *enqueue, cl_mem memory, bool (*is_right_kind)(cl_mem));

// Whether the flags allow the host what CL_MAP_READ and CL_MAP_WRITE stand for.
bool memory_allows_host(cl_mem memory, cl_map_flags access);

// The part of clEnqueueMapBuffer and clEnqueueMapImage that follows their own checks.
void *memory_map(const Enqueue *enqueue, cl_mem memory, cl_map_flags flags, size_t offset,
                 cl_int *code_out);
