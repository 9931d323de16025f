#include "pipeline/libraries/runtime/memory.h"

int memcmp(const void *left, const void *right, size_t size)
{
    const uint8_t *a = left;
    const uint8_t *b = right;
    const uint8_t *const end = a + size;
    if (both_aligned(a, b)) {
        const uint8_t *const words_end = end - size % WORD_BYTES;
        while (a != words_end && *(const Word *)a == *(const Word *)b)
            a += WORD_BYTES, b += WORD_BYTES;
    }
    for (; a != end; a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}
