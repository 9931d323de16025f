// What freestanding C++ calls on its own: operators new and delete, which a program may replace.
#include <stdlib.h>

#define REPLACEABLE(symbol) __asm__(symbol) __attribute__((weak))

void *new_object(size_t size) REPLACEABLE("_Znwj");
void *new_array(size_t size) REPLACEABLE("_Znaj");
void delete_object(void *object) REPLACEABLE("_ZdlPv");
void delete_array(void *array) REPLACEABLE("_ZdaPv");
void delete_sized_object(void *object, size_t size) REPLACEABLE("_ZdlPvj");
void delete_sized_array(void *array, size_t size) REPLACEABLE("_ZdaPvj");
void call_pure_virtual(void) REPLACEABLE("__cxa_pure_virtual");

void *new_object(size_t size)
{
    void *object = malloc(size);
    if (!object)
        abort(); // there are no exceptions
    return object;
}

void *new_array(size_t size)
{
    return new_object(size);
}

void delete_object(void *object)
{
    free(object);
}

void delete_array(void *array)
{
    delete_object(array);
}

void delete_sized_object(void *object, size_t size)
{
    (void)size;
    delete_object(object);
}

void delete_sized_array(void *array, size_t size)
{
    (void)size;
    delete_array(array);
}

void call_pure_virtual(void)
{
    abort();
}
