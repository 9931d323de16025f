#include "pipeline/libraries/runtime/memory.h"

static void move_up(uint8_t *to, const uint8_t *from, size_t size)
{
    const size_t words = both_aligned(to, from) ? size / WORD_BYTES : 0;
    for (size_t i = size; i-- > words * WORD_BYTES;)
        to[i] = from[i];
    for (size_t i = words; i-- > 0;)
        ((Word *)to)[i] = ((const Word *)from)[i];
}

static void move_down(uint8_t *to, const uint8_t *from, size_t size)
{
    const size_t words = both_aligned(to, from) ? size / WORD_BYTES : 0;
    for (size_t i = 0; i < words; i++)
        ((Word *)to)[i] = ((const Word *)from)[i];
    for (size_t i = words * WORD_BYTES; i < size; i++)
        to[i] = from[i];
}

void *memmove(void *to, const void *from, size_t size)
{
    if ((uintptr_t)to - (uintptr_t)from < size)
        move_up(to, from, size);
    else if ((uintptr_t)from - (uintptr_t)to < size)
        move_down(to, from, size);
    else
        memcpy(to, from, size);
    return to;
}
