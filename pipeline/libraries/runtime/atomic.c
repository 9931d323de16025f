// The calls that Clang makes for atomic objects of more than 64 bits. There is one core and there
// are no interrupts, so plain copies are atomic.
#include "pipeline/libraries/runtime/memory.h"

// Clang keeps the real names for its built-ins. The memory orders that follow are not needed.
void load(size_t size, const void *object, void *result) __asm__("__atomic_load");
void store(size_t size, void *object, const void *value) __asm__("__atomic_store");
void exchange(size_t size, void *object, const void *value, void *old) __asm__("__atomic_exchange");
bool compare_exchange(size_t size, void *object, void *expected,
                      const void *desired) __asm__("__atomic_compare_exchange");
bool is_lock_free(void) __asm__("__atomic_is_lock_free");

void load(size_t size, const void *object, void *result)
{
    memcpy(result, object, size);
}

void store(size_t size, void *object, const void *value)
{
    memcpy(object, value, size);
}

void exchange(size_t size, void *object, const void *value, void *old)
{
    // `value` and `old` may be the same.
    for (size_t i = 0; i < size; i++) {
        const uint8_t byte = ((uint8_t *)object)[i];
        ((uint8_t *)object)[i] = ((const uint8_t *)value)[i];
        ((uint8_t *)old)[i] = byte;
    }
}

bool compare_exchange(size_t size, void *object, void *expected, const void *desired)
{
    const bool equal = memcmp(object, expected, size) == 0;
    if (equal)
        memcpy(object, desired, size);
    else
        memcpy(expected, object, size);
    return equal;
}

bool is_lock_free(void)
{
    return true;
}
