// What the mem* routines share. They are plain loops over words where the addresses allow it, which
// the vectorizer and the pipeliner then fit to the machine.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) Word;

enum { WORD_BYTES = sizeof(Word), WORD_BITS = 32 };

void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);
int memcmp(const void *left, const void *right, size_t size);

static inline size_t misalignment(const void *address)
{
    return (uintptr_t)address % WORD_BYTES;
}

static inline bool both_aligned(const void *first, const void *second)
{
    return ((uintptr_t)first | (uintptr_t)second) % WORD_BYTES == 0;
}
