#include "pipeline/opencl/runtime/object.h"

#include <stdlib.h>
#include <string.h>

static Callback *deferred;
static Callback **deferred_end = &deferred;

void *object_new(size_t size, ObjectKind kind, cl_context context, void (*destroy)(Object *))
{
    Object *object = calloc(1, size);
    if (!object)
        return NULL;
    *object = (Object){backend_dispatch(), kind, 1, context, destroy};
    object_retain(context);
    return object;
}

bool object_is(const void *handle, ObjectKind kind)
{
    const Object *object = handle;
    return object && object->dispatch == backend_dispatch() && object->kind == kind;
}

void object_retain(void *handle)
{
    Object *object = handle;
    if (object)
        object->references++;
}

void object_release(void *handle)
{
    Object *object = handle;
    if (!object || --object->references > 0)
        return;
    if (object->destroy)
        object->destroy(object);
    object_release(object->context);
    *(volatile ObjectKind *)&object->kind = OBJECT_RELEASED;
    free(object);
}

cl_int api_retain(void *handle, ObjectKind kind, cl_int if_invalid)
{
    API_CALL();
    if (!object_is(handle, kind))
        return if_invalid;
    object_retain(handle);
    return CL_SUCCESS;
}

cl_int api_release(void *handle, ObjectKind kind, cl_int if_invalid)
{
    API_CALL();
    if (!object_is(handle, kind))
        return if_invalid;
    object_release(handle);
    return CL_SUCCESS;
}

void callback_defer(Callback *callback)
{
    object_retain(callback->object);
    callback->next = NULL;
    *deferred_end = callback;
    deferred_end = &callback->next;
}

void callbacks_defer_list(Callback *first)
{
    while (first) {
        Callback *next = first->next;
        callback_defer(first);
        first = next;
    }
}

// Returns whether there were any.
static bool make_callbacks(void)
{
    const bool any = deferred != NULL;
    while (deferred) {
        Callback *callback = deferred;
        deferred = NULL;
        deferred_end = &deferred;
        while (callback) {
            ++*backend_callback_depth();
            backend_unlock();
            callback->call(callback);
            backend_lock();
            --*backend_callback_depth();
            object_release(callback->object);
            Callback *next = callback->next;
            free(callback);
            callback = next;
        }
    }
    return any;
}

bool api_enter(void)
{
    backend_lock();
    return true;
}

void api_leave(const bool *entered)
{
    (void)entered;
    // Each callback may cause the next, and nesting them would use up the host's stack.
    if (*backend_callback_depth() == 0)
        make_callbacks();
    backend_unlock();
}

bool api_wait(void)
{
    return make_callbacks() || backend_wait();
}

void *refuse(cl_int code, cl_int *code_out)
{
    if (code_out)
        *code_out = code;
    return NULL;
}

void *deliver(void *object, cl_int *code_out)
{
    refuse(object ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, code_out);
    return object;
}

void *copy_of(const void *bytes, size_t size)
{
    void *copy = malloc(size ? size : 1);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

bool property_list_read(const cl_properties *given, const cl_properties *known, PropertyList *list)
{
    *list = (PropertyList){0};
    for (; given && *given; given += 2) {
        const cl_properties *name = known;
        while (*name && *name != *given)
            name++;
        for (size_t i = 0; i < list->count; i += 2)
            if (list->words[i] == *given)
                return false;
        if (!*name)
            return false;
        list->words[list->count++] = given[0];
        list->words[list->count++] = given[1];
    }
    list->count += given != NULL;
    return true;
}

cl_properties property_list_value(const PropertyList *list, cl_properties name,
                                  cl_properties otherwise)
{
    for (size_t i = 0; i + 1 < list->count; i += 2)
        if (list->words[i] == name)
            return list->words[i + 1];
    return otherwise;
}

cl_int answer_properties(Query query, const PropertyList *list)
{
    return answer_bytes(query, list->words, list->count * sizeof *list->words);
}

cl_int answer_bytes(Query query, const void *bytes, size_t size)
{
    if (query.value && query.size < size)
        return CL_INVALID_VALUE;
    if (query.value && size > 0)
        memcpy(query.value, bytes, size);
    if (query.size_out)
        *query.size_out = size;
    return CL_SUCCESS;
}

cl_int answer_text(Query query, const char *text)
{
    return answer_bytes(query, text ? text : "", text ? strlen(text) + 1 : 1);
}
