// What all OpenCL objects share: a kind, a reference count, the lock around every call, and the way
// in which queries are answered.
#pragma once

#include "pipeline/opencl/runtime/backend.h"

// Unlikely numbers, so that a handle of the wrong kind is refused.
typedef enum ObjectKind {
    OBJECT_RELEASED,
    OBJECT_PLATFORM = 0x534c5701,
    OBJECT_DEVICE,
    OBJECT_CONTEXT,
    OBJECT_QUEUE,
    OBJECT_MEMORY,
    OBJECT_SAMPLER,
    OBJECT_PROGRAM,
    OBJECT_KERNEL,
    OBJECT_EVENT,
} ObjectKind;

// The first member of every object.
typedef struct Object Object;
struct Object {
    const struct _cl_icd_dispatch *dispatch;
    ObjectKind kind;
    cl_uint references;
    cl_context context; // kept alive by this object
    void (*destroy)(Object *self);
};

// Returns `size` zeroed bytes that start with an Object, or NULL. `destroy` may be NULL.
void *object_new(size_t size, ObjectKind kind, cl_context context, void (*destroy)(Object *));

// These take any handle, or NULL.
bool object_is(const void *handle, ObjectKind kind);
void object_retain(void *handle);
void object_release(void *handle);

// The whole of clRetain... and clRelease...
cl_int api_retain(void *handle, ObjectKind kind, cl_int if_invalid);
cl_int api_release(void *handle, ObjectKind kind, cl_int if_invalid);

// Holds the lock to the end of the block.
#define API_CALL() __attribute__((cleanup(api_leave), unused)) const bool api_entered = api_enter()
bool api_enter(void);
void api_leave(const bool *entered);

// A call into the host program. It is made after the lock is given up, since it may call back or
// wait for other threads. Make it the first member of a struct from malloc, which is then freed.
typedef struct Callback Callback;
struct Callback {
    void (*call)(const Callback *self);
    Object *object; // kept alive until then; may be NULL
    Callback *next;
};

void callback_defer(Callback *callback);
// All those that `next` chains together, in that order; there may be none.
void callbacks_defer_list(Callback *first);

// Lets other threads in until something changes; false if nothing can.
bool api_wait(void);

// For functions that return an object: stores the code if there is a place, and returns NULL.
void *refuse(cl_int code, cl_int *code_out);
// The same for an object that may be NULL for lack of memory.
void *deliver(void *object, cl_int *code_out);

// A copy from malloc, or NULL.
void *copy_of(const void *bytes, size_t size);

// The list of properties that an object was made with, as a query gives it back.
enum { MAX_PROPERTY_WORDS = 7 };
typedef struct PropertyList {
    cl_properties words[MAX_PROPERTY_WORDS];
    size_t count; // with the final zero; 0 if there was no list
} PropertyList;

// False if a name is repeated, or not among the `known`, which are at most three and end in 0.
bool property_list_read(const cl_properties *given, const cl_properties *known, PropertyList *list);
cl_properties property_list_value(const PropertyList *list, cl_properties name,
                                  cl_properties otherwise);

// The last three arguments of every clGet...Info.
typedef struct Query {
    size_t size;
    void *value;
    size_t *size_out;
} Query;

cl_int answer_bytes(Query query, const void *bytes, size_t size);
cl_int answer_properties(Query query, const PropertyList *list);
cl_int answer_text(Query query, const char *text);
// NOLINTNEXTLINE(bugprone-macro-parentheses,bugprone-sizeof-expression): handles are pointers
#define ANSWER(query, Type, value) answer_bytes(query, (const void *)&(Type){value}, sizeof(Type))
