#include "pipeline/opencl/runtime/context.h"

#include <stdlib.h>
#include <string.h>

typedef void (*Notify)(const char *message, const void *details, size_t size, void *user_data);

enum { MAX_PROPERTIES = 2 };

struct _cl_context { // NOLINT(bugprone-reserved-identifier): Khronos's name
    Object object;
    cl_context_properties properties[2 * MAX_PROPERTIES + 1];
    size_t property_words;
    Notify notify;
    void *user_data;
    Callback *destructors; // the latest first
};

typedef struct Destructor {
    Callback callback;
    void (*notify)(cl_context context, void *user_data);
    cl_context context;
    void *user_data;
} Destructor;

typedef struct Notice {
    Callback callback;
    char message[];
} Notice;

static void give_notice(const Callback *callback)
{
    const struct _cl_context *context = (cl_context)callback->object;
    context->notify(((const Notice *)callback)->message, NULL, 0, context->user_data);
}

void context_report(cl_context context, const char *message)
{
    backend_report(message);
    const size_t size = strlen(message) + 1;
    Notice *notice = context->notify ? malloc(sizeof *notice + size) : NULL;
    if (!notice)
        return;
    notice->callback = (Callback){.call = give_notice, .object = &context->object};
    memcpy(notice->message, message, size);
    callback_defer(&notice->callback);
}

static cl_int check_properties(const cl_context_properties *properties, size_t *words)
{
    *words = 0;
    if (!properties)
        return CL_SUCCESS;
    bool has_platform = false, has_sync = false;
    for (; properties[*words] != 0; *words += 2) {
        const cl_context_properties name = properties[*words];
        bool *seen = name == CL_CONTEXT_PLATFORM            ? &has_platform
                     : name == CL_CONTEXT_INTEROP_USER_SYNC ? &has_sync
                                                            : NULL;
        if (!seen || *seen)
            return CL_INVALID_PROPERTY;
        *seen = true;
        // Programs that never look for a platform pass NULL, as to clGetDeviceIDs.
        const cl_context_properties value = properties[*words + 1];
        if (name == CL_CONTEXT_PLATFORM && value && value != (cl_context_properties)the_platform())
            return CL_INVALID_PLATFORM;
        if (name == CL_CONTEXT_INTEROP_USER_SYNC && value != CL_TRUE && value != CL_FALSE)
            return CL_INVALID_PROPERTY;
    }
    ++*words;
    return CL_SUCCESS;
}

static void destroy_context(Object *object)
{
    callbacks_defer_list(((cl_context)object)->destructors);
}

// `device_status` says whether the devices that were asked for exist.
static cl_context create_context(const cl_context_properties *properties, cl_int device_status,
                                 Notify notify, void *user_data, cl_int *code_out)
{
    size_t words;
    const cl_int status = check_properties(properties, &words);
    if (status != CL_SUCCESS)
        return refuse(status, code_out);
    if (!notify && user_data)
        return refuse(CL_INVALID_VALUE, code_out);
    if (device_status != CL_SUCCESS)
        return refuse(device_status, code_out);
    cl_context context = object_new(sizeof *context, OBJECT_CONTEXT, NULL, destroy_context);
    if (context) {
        for (size_t i = 0; i < words; i++)
            context->properties[i] = properties[i];
        context->property_words = words;
        context->notify = notify;
        context->user_data = user_data;
    }
    return deliver(context, code_out);
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                           const cl_device_id *devices, Notify pfn_notify, void *user_data,
                           cl_int *errcode_ret)
{
    API_CALL();
    const cl_int status = devices ? device_list_check(num_devices, devices) : CL_INVALID_VALUE;
    return create_context(properties, status, pfn_notify, user_data, errcode_ret);
}

cl_context clCreateContextFromType(const cl_context_properties *properties,
                                   cl_device_type device_type, Notify pfn_notify, void *user_data,
                                   cl_int *errcode_ret)
{
    API_CALL();
    return create_context(properties, device_select(device_type), pfn_notify, user_data,
                          errcode_ret);
}

cl_int clRetainContext(cl_context context)
{
    return api_retain(context, OBJECT_CONTEXT, CL_INVALID_CONTEXT);
}

cl_int clReleaseContext(cl_context context)
{
    return api_release(context, OBJECT_CONTEXT, CL_INVALID_CONTEXT);
}

static void call_destructor(const Callback *callback)
{
    const Destructor *destructor = (const Destructor *)callback;
    destructor->notify(destructor->context, destructor->user_data);
}

cl_int clSetContextDestructorCallback(cl_context context, void (*pfn_notify)(cl_context, void *),
                                      void *user_data)
{
    API_CALL();
    if (!object_is(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    if (!pfn_notify)
        return CL_INVALID_VALUE;
    Destructor *destructor = malloc(sizeof *destructor);
    if (!destructor)
        return CL_OUT_OF_HOST_MEMORY;
    *destructor = (Destructor){
        {.call = call_destructor, .next = context->destructors}, pfn_notify, context, user_data};
    context->destructors = &destructor->callback;
    return CL_SUCCESS;
}

cl_int clGetContextInfo(cl_context context, cl_context_info param_name, size_t param_value_size,
                        void *param_value, size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    switch (param_name) {
    case CL_CONTEXT_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, context->object.references);
    case CL_CONTEXT_NUM_DEVICES:
        return ANSWER(query, cl_uint, 1);
    case CL_CONTEXT_DEVICES:
        return ANSWER(query, cl_device_id, the_device());
    case CL_CONTEXT_PROPERTIES:
        return answer_bytes(query, context->properties,
                            context->property_words * sizeof *context->properties);
    default:
        return CL_INVALID_VALUE;
    }
}
