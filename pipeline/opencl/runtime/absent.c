// The functions of the optional features that the device lacks: shared virtual memory, pipes,
// queues on the device, intermediate languages, a shared timer, and programs' destructors.
#include "pipeline/opencl/runtime/object.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(readability-non-const-parameter,misc-unused-parameters): Khronos's prototypes

static cl_int absent_from(const void *handle, ObjectKind kind, cl_int if_invalid)
{
    return object_is(handle, kind) ? CL_INVALID_OPERATION : if_invalid;
}

static cl_int absent_from_context(cl_context context)
{
    return absent_from(context, OBJECT_CONTEXT, CL_INVALID_CONTEXT);
}

static cl_int absent_from_queue(cl_command_queue queue)
{
    return absent_from(queue, OBJECT_QUEUE, CL_INVALID_COMMAND_QUEUE);
}

void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    return NULL;
}

void clSVMFree(cl_context context, void *svm_pointer) {}

cl_int clEnqueueSVMFree(cl_command_queue command_queue, cl_uint num_svm_pointers,
                        void *svm_pointers[],
                        void (*pfn_free_func)(cl_command_queue, cl_uint, void *[], void *),
                        void *user_data, cl_uint num_events_in_wait_list,
                        const cl_event *event_wait_list, cl_event *event)
{
    return absent_from_queue(command_queue);
}

cl_int clEnqueueSVMMemcpy(cl_command_queue command_queue, cl_bool blocking_copy, void *dst_ptr,
                          const void *src_ptr, size_t size, cl_uint num_events_in_wait_list,
                          const cl_event *event_wait_list, cl_event *event)
{
    return absent_from_queue(command_queue);
}

cl_int clEnqueueSVMMemFill(cl_command_queue command_queue, void *svm_ptr, const void *pattern,
                           size_t pattern_size, size_t size, cl_uint num_events_in_wait_list,
                           const cl_event *event_wait_list, cl_event *event)
{
    return absent_from_queue(command_queue);
}

cl_int clEnqueueSVMMap(cl_command_queue command_queue, cl_bool blocking_map, cl_map_flags flags,
                       void *svm_ptr, size_t size, cl_uint num_events_in_wait_list,
                       const cl_event *event_wait_list, cl_event *event)
{
    return absent_from_queue(command_queue);
}

cl_int clEnqueueSVMUnmap(cl_command_queue command_queue, void *svm_ptr,
                         cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                         cl_event *event)
{
    return absent_from_queue(command_queue);
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue command_queue, cl_uint num_svm_pointers,
                              const void **svm_pointers, const size_t *sizes,
                              cl_mem_migration_flags flags, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    return absent_from_queue(command_queue);
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint arg_index, const void *arg_value)
{
    return absent_from(kernel, OBJECT_KERNEL, CL_INVALID_KERNEL);
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info param_name,
                           size_t param_value_size, const void *param_value)
{
    return absent_from(kernel, OBJECT_KERNEL, CL_INVALID_KERNEL);
}

cl_mem clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint pipe_packet_size,
                    cl_uint pipe_max_packets, const cl_pipe_properties *properties,
                    cl_int *errcode_ret)
{
    return refuse(absent_from_context(context), errcode_ret);
}

cl_int clGetPipeInfo(cl_mem pipe, cl_pipe_info param_name, size_t param_value_size,
                     void *param_value, size_t *param_value_size_ret)
{
    return CL_INVALID_MEM_OBJECT;
}

cl_int clSetDefaultDeviceCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue command_queue)
{
    return absent_from_context(context);
}

cl_program clCreateProgramWithIL(cl_context context, const void *il, size_t length,
                                 cl_int *errcode_ret)
{
    return refuse(absent_from_context(context), errcode_ret);
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint spec_id, size_t spec_size,
                                          const void *spec_value)
{
    return absent_from(program, OBJECT_PROGRAM, CL_INVALID_PROGRAM);
}

cl_int clSetProgramReleaseCallback(cl_program program, void (*pfn_notify)(cl_program, void *),
                                   void *user_data)
{
    return absent_from(program, OBJECT_PROGRAM, CL_INVALID_PROGRAM);
}

cl_int clGetDeviceAndHostTimer(cl_device_id device, cl_ulong *device_timestamp,
                               cl_ulong *host_timestamp)
{
    return absent_from(device, OBJECT_DEVICE, CL_INVALID_DEVICE);
}

cl_int clGetHostTimer(cl_device_id device, cl_ulong *host_timestamp)
{
    return absent_from(device, OBJECT_DEVICE, CL_INVALID_DEVICE);
}

// NOLINTEND(readability-non-const-parameter,misc-unused-parameters)
