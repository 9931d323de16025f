// Creating programs, and asking about them.
#include "pipeline/opencl/runtime/program.h"

#include "pipeline/launch/variables_image.h"
#include "pipeline/opencl/runtime/memory.h"

#include <stdlib.h>
#include <string.h>

bool program_make_variables(cl_program program)
{
    program->variables = (cl_mem *)calloc(program->descriptions.count + 1, sizeof(cl_mem));
    cl_mem latest = NULL;
    for (uint32_t i = 0; program->variables && i < program->descriptions.count; i++) {
        const char *image = program->descriptions.kernels[i].variables;
        if (*image)
            latest =
                memory_new(program->object.context, 0, variables_image_size(image), NULL, NULL);
        else
            object_retain(latest);
        program->variables[i] = latest;
        if (*image && (!latest || !variables_image_fill(image, latest->bytes, latest->address)))
            return false;
    }
    return program->variables != NULL;
}

static size_t count_variable_bytes(const Descriptions *descriptions)
{
    size_t total = 0;
    for (uint32_t i = 0; i < descriptions->count; i++)
        total += variables_image_size(descriptions->kernels[i].variables);
    return total;
}

void program_forget_code(cl_program program)
{
    for (uint32_t i = 0; program->variables && i < program->descriptions.count; i++)
        object_release(program->variables[i]);
    free((void *)program->variables);
    program->variables = NULL;
    if (program->executable)
        backend_free_executable(program->executable);
    descriptions_free(&program->descriptions);
    free(program->binary.bytes);
    program->executable = NULL;
    program->binary = (Binary){0};
    program->type = CL_PROGRAM_BINARY_TYPE_NONE;
}

static void destroy_program(Object *object)
{
    cl_program program = (cl_program)object;
    program_forget_code(program);
    free(program->source);
    free(program->options);
    free(program->log);
}

cl_program program_new(cl_context context)
{
    cl_program program = object_new(sizeof *program, OBJECT_PROGRAM, context, destroy_program);
    if (program)
        program->status = CL_BUILD_NONE;
    return program;
}

// A stated length often counts the final NUL byte too.
static size_t piece_length(const char *piece, const size_t *lengths, cl_uint index)
{
    if (!lengths || lengths[index] == 0)
        return strlen(piece);
    const char *end = memchr(piece, '\0', lengths[index]);
    return end ? (size_t)(end - piece) : lengths[index];
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret)
{
    API_CALL();
    if (!object_is(context, OBJECT_CONTEXT))
        return refuse(CL_INVALID_CONTEXT, errcode_ret);
    if (count == 0 || !strings)
        return refuse(CL_INVALID_VALUE, errcode_ret);
    size_t total = 0;
    for (cl_uint i = 0; i < count; i++) {
        if (!strings[i])
            return refuse(CL_INVALID_VALUE, errcode_ret);
        total += piece_length(strings[i], lengths, i);
    }
    char *source = malloc(total + 1);
    cl_program program = source ? program_new(context) : NULL;
    if (!program) {
        free(source);
        return deliver(NULL, errcode_ret);
    }
    program->source = source;
    for (cl_uint i = 0; i < count; i++) {
        const size_t length = piece_length(strings[i], lengths, i);
        source = (char *)memcpy(source, strings[i], length) + length;
    }
    *source = '\0';
    return deliver(program, errcode_ret);
}

static cl_int check_binary(const unsigned char *bytes, size_t size)
{
    if (!bytes || size == 0)
        return CL_INVALID_VALUE;
    return backend_binary_type((Binary){(uint8_t *)bytes, size}) == CL_PROGRAM_BINARY_TYPE_NONE
               ? CL_INVALID_BINARY
               : CL_SUCCESS;
}

static cl_int check_context_and_devices(cl_context context, cl_uint count,
                                        const cl_device_id *devices)
{
    if (!object_is(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    return devices ? device_list_check(count, devices) : CL_INVALID_VALUE;
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices,
                                     const cl_device_id *device_list, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *binary_status,
                                     cl_int *errcode_ret)
{
    API_CALL();
    cl_int status = check_context_and_devices(context, num_devices, device_list);
    if (status != CL_SUCCESS || !lengths || !binaries)
        return refuse(status != CL_SUCCESS ? status : CL_INVALID_VALUE, errcode_ret);
    for (cl_uint i = 0; i < num_devices; i++) {
        const cl_int own_status = check_binary(binaries[i], lengths[i]);
        if (binary_status)
            binary_status[i] = own_status;
        if (own_status != CL_SUCCESS)
            status = own_status;
    }
    if (status != CL_SUCCESS)
        return refuse(status, errcode_ret);

    const Binary binary = {copy_of(binaries[0], lengths[0]), lengths[0]};
    cl_program program = binary.bytes ? program_new(context) : NULL;
    if (program) {
        program->binary = binary;
        program->type = backend_binary_type(binary);
    } else {
        free(binary.bytes);
    }
    return deliver(program, errcode_ret);
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint num_devices,
                                             const cl_device_id *device_list,
                                             const char *kernel_names, cl_int *errcode_ret)
{
    (void)kernel_names; // the device has none, so every name is an invalid value
    const cl_int status = check_context_and_devices(context, num_devices, device_list);
    return refuse(status == CL_SUCCESS ? CL_INVALID_VALUE : status, errcode_ret);
}

cl_int clRetainProgram(cl_program program)
{
    return api_retain(program, OBJECT_PROGRAM, CL_INVALID_PROGRAM);
}

cl_int clReleaseProgram(cl_program program)
{
    return api_release(program, OBJECT_PROGRAM, CL_INVALID_PROGRAM);
}

// The caller passes the places to copy to.
static cl_int answer_binaries(Query query, Binary binary)
{
    if (query.value && query.size < sizeof(uint8_t *))
        return CL_INVALID_VALUE;
    uint8_t *target = query.value ? *(uint8_t **)query.value : NULL;
    if (target && binary.size > 0)
        memcpy(target, binary.bytes, binary.size);
    if (query.size_out)
        *query.size_out = sizeof(uint8_t *);
    return CL_SUCCESS;
}

static cl_int answer_kernel_names(Query query, const Descriptions *descriptions)
{
    size_t size = 1;
    for (uint32_t i = 0; i < descriptions->count; i++)
        size += strlen(descriptions->kernels[i].name) + 1;
    char *names = calloc(size, 1);
    if (!names)
        return CL_OUT_OF_HOST_MEMORY;
    char *end = names;
    for (uint32_t i = 0; i < descriptions->count; i++) {
        if (i > 0)
            *end++ = ';';
        end = stpcpy(end, descriptions->kernels[i].name);
    }
    const cl_int status = answer_text(query, names);
    free(names);
    return status;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info param_name, size_t param_value_size,
                        void *param_value, size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(program, OBJECT_PROGRAM))
        return CL_INVALID_PROGRAM;
    switch (param_name) {
    case CL_PROGRAM_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, program->object.references);
    case CL_PROGRAM_CONTEXT:
        return ANSWER(query, cl_context, program->object.context);
    case CL_PROGRAM_NUM_DEVICES:
        return ANSWER(query, cl_uint, 1);
    case CL_PROGRAM_DEVICES:
        return ANSWER(query, cl_device_id, the_device());
    case CL_PROGRAM_SOURCE:
        return answer_text(query, program->source);
    case CL_PROGRAM_IL:
        return answer_bytes(query, NULL, 0);
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
        return program->executable ? ANSWER(query, cl_bool, CL_FALSE)
                                   : CL_INVALID_PROGRAM_EXECUTABLE;
    case CL_PROGRAM_BINARY_SIZES:
        return ANSWER(query, size_t, program->binary.size);
    case CL_PROGRAM_BINARIES:
        return answer_binaries(query, program->binary);
    case CL_PROGRAM_NUM_KERNELS:
        return program->executable ? ANSWER(query, size_t, program->descriptions.count)
                                   : CL_INVALID_PROGRAM_EXECUTABLE;
    case CL_PROGRAM_KERNEL_NAMES:
        return program->executable ? answer_kernel_names(query, &program->descriptions)
                                   : CL_INVALID_PROGRAM_EXECUTABLE;
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device,
                             cl_program_build_info param_name, size_t param_value_size,
                             void *param_value, size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(program, OBJECT_PROGRAM))
        return CL_INVALID_PROGRAM;
    if (!object_is(device, OBJECT_DEVICE))
        return CL_INVALID_DEVICE;
    switch (param_name) {
    case CL_PROGRAM_BUILD_STATUS:
        return ANSWER(query, cl_build_status, program->status);
    case CL_PROGRAM_BUILD_OPTIONS:
        return answer_text(query, program->options);
    case CL_PROGRAM_BUILD_LOG:
        return answer_text(query, program->log);
    case CL_PROGRAM_BINARY_TYPE:
        return ANSWER(query, cl_program_binary_type, program->type);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
        return ANSWER(query, size_t, count_variable_bytes(&program->descriptions));
    default:
        return CL_INVALID_VALUE;
    }
}
