// Building, compiling and linking programs. All three end before they return.
#include "pipeline/opencl/runtime/program.h"

#include <stdlib.h>
#include <string.h>

typedef void (*Notify)(cl_program program, void *user_data);

typedef struct BuildCallback {
    Callback callback;
    Notify notify;
    void *user_data;
} BuildCallback;

// The arguments that the three have in common, and the codes by which each fails.
typedef struct BuildCall {
    cl_uint device_count;
    const cl_device_id *devices;
    Notify notify;
    void *user_data;
    cl_int if_failed;
    cl_int if_bad_options;
} BuildCall;

static void call_build_callback(const Callback *callback)
{
    const BuildCallback *self = (const BuildCallback *)callback;
    self->notify((cl_program)callback->object, self->user_data);
}

static cl_int check_call(const BuildCall *call)
{
    return !call->notify && call->user_data ? CL_INVALID_VALUE
                                            : device_list_check(call->device_count, call->devices);
}

static cl_int check_program(cl_program program, const BuildCall *call)
{
    if (!object_is(program, OBJECT_PROGRAM))
        return CL_INVALID_PROGRAM;
    const cl_int status = check_call(call);
    return status == CL_SUCCESS && (program->kernel_objects > 0 || program->was_linked)
               ? CL_INVALID_OPERATION
               : status;
}

static bool adopt(cl_program program, cl_program_binary_type type, const BuildResult *result)
{
    program_forget_code(program);
    program->type = type;
    program->binary = result->binary;
    program->executable = result->executable;
    if (!result->executable || (descriptions_parse(result->descriptions, &program->descriptions) &&
                                program_make_variables(program)))
        return true;
    program_forget_code(program);
    return false;
}

static cl_int build(cl_program program, BuildRequest request, const BuildCall *call)
{
    request.options = request.options ? request.options : "";
    BuildResult result = backend_build(&request);
    if (result.outcome == BUILD_DONE && !adopt(program, request.type, &result))
        result.outcome = BUILD_FAILED;
    if (result.outcome != BUILD_DONE && program->source)
        program_forget_code(program);
    free(program->options);
    free(program->log);
    program->options = copy_of(request.options, strlen(request.options) + 1);
    program->log = result.log;
    program->tells_arguments = strstr(request.options, "-cl-kernel-arg-info") != NULL;
    program->status = result.outcome == BUILD_DONE ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    if (result.outcome == BUILD_BAD_OPTIONS)
        return call->if_bad_options;

    const BuildCallback done = {
        {.call = call_build_callback, .object = &program->object}, call->notify, call->user_data};
    BuildCallback *callback = call->notify ? copy_of(&done, sizeof done) : NULL;
    if (callback)
        callback_defer(&callback->callback);
    return call->notify && !callback        ? CL_OUT_OF_HOST_MEMORY
           : result.outcome == BUILD_FAILED ? call->if_failed
                                            : CL_SUCCESS;
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, Notify pfn_notify, void *user_data)
{
    API_CALL();
    const BuildCall call = {num_devices,
                            device_list,
                            pfn_notify,
                            user_data,
                            CL_BUILD_PROGRAM_FAILURE,
                            CL_INVALID_BUILD_OPTIONS};
    const cl_int status = check_program(program, &call);
    if (status != CL_SUCCESS)
        return status;
    const BuildRequest request = {.type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                                  .options = options,
                                  .source = program->source,
                                  .inputs = &program->binary,
                                  .input_count = program->source ? 0 : 1};
    return build(program, request, &call);
}

static cl_int gather_headers(cl_uint count, const cl_program *programs, const char *const *names,
                             BuildHeader *headers)
{
    if ((count == 0) != !programs || (count == 0) != !names)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++) {
        if (!object_is(programs[i], OBJECT_PROGRAM))
            return CL_INVALID_PROGRAM;
        if (!names[i] || !programs[i]->source)
            return names[i] ? CL_INVALID_OPERATION : CL_INVALID_VALUE;
        headers[i] = (BuildHeader){names[i], programs[i]->source};
    }
    return CL_SUCCESS;
}

cl_int clCompileProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                        const char *options, cl_uint num_input_headers,
                        const cl_program *input_headers, const char **header_include_names,
                        Notify pfn_notify, void *user_data)
{
    API_CALL();
    const BuildCall call = {num_devices,
                            device_list,
                            pfn_notify,
                            user_data,
                            CL_COMPILE_PROGRAM_FAILURE,
                            CL_INVALID_COMPILER_OPTIONS};
    cl_int status = check_program(program, &call);
    if (status != CL_SUCCESS)
        return status;
    BuildHeader *headers = calloc((size_t)num_input_headers + 1, sizeof *headers);
    status = headers
                 ? gather_headers(num_input_headers, input_headers, header_include_names, headers)
                 : CL_OUT_OF_HOST_MEMORY;
    const BuildRequest request = {.type = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                                  .options = options,
                                  .source = program->source,
                                  .headers = headers,
                                  .header_count = num_input_headers};
    if (status == CL_SUCCESS)
        status = program->source ? build(program, request, &call) : CL_INVALID_OPERATION;
    free(headers);
    return status;
}

static cl_int gather_inputs(cl_uint count, const cl_program *programs, Binary *inputs)
{
    if (count == 0 || !programs)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++) {
        if (!object_is(programs[i], OBJECT_PROGRAM))
            return CL_INVALID_PROGRAM;
        if (programs[i]->type != CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT &&
            programs[i]->type != CL_PROGRAM_BINARY_TYPE_LIBRARY)
            return CL_INVALID_OPERATION;
        inputs[i] = programs[i]->binary;
    }
    return CL_SUCCESS;
}

// A link that fails still gives a program, which holds the log.
static cl_program link_inputs(cl_context context, const char *options, cl_uint count,
                              const Binary *inputs, const BuildCall *call, cl_int *status)
{
    cl_program program = deliver(program_new(context), status);
    if (!program)
        return NULL;
    program->was_linked = true;
    const bool is_library = options && strstr(options, "-create-library");
    const BuildRequest request = {.type = is_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY
                                                     : CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                                  .options = options,
                                  .inputs = inputs,
                                  .input_count = count};
    *status = build(program, request, call);
    if (*status == CL_SUCCESS || *status == CL_LINK_PROGRAM_FAILURE)
        return program;
    object_release(program);
    return NULL;
}

cl_program clLinkProgram(cl_context context, cl_uint num_devices, const cl_device_id *device_list,
                         const char *options, cl_uint num_input_programs,
                         const cl_program *input_programs, Notify pfn_notify, void *user_data,
                         cl_int *errcode_ret)
{
    API_CALL();
    const BuildCall call = {num_devices,
                            device_list,
                            pfn_notify,
                            user_data,
                            CL_LINK_PROGRAM_FAILURE,
                            CL_INVALID_LINKER_OPTIONS};
    cl_int status = object_is(context, OBJECT_CONTEXT) ? check_call(&call) : CL_INVALID_CONTEXT;
    if (status != CL_SUCCESS)
        return refuse(status, errcode_ret);
    Binary *inputs = calloc((size_t)num_input_programs + 1, sizeof *inputs);
    status =
        inputs ? gather_inputs(num_input_programs, input_programs, inputs) : CL_OUT_OF_HOST_MEMORY;
    cl_program program = status == CL_SUCCESS ? link_inputs(context, options, num_input_programs,
                                                            inputs, &call, &status)
                                              : NULL;
    for (cl_uint i = 0; program && i < num_input_programs; i++)
        program->tells_arguments |= input_programs[i]->tells_arguments;
    free(inputs);
    refuse(status, errcode_ret);
    return program;
}
