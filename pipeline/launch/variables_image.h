// The first contents of a program's variables, as one line of text that a kernel's description can
// hold. The OpenCL runtime includes this on the core too, so it needs nothing but the C library.
//
//     24:07000000@04000000
//
// gives the size in bytes, and then bytes in hexadecimal; those that are left out are zero. The
// word after an `@` is a pointer, as an offset from the first variable.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    VARIABLES_POINTER_MARK = '@',
    MAX_VARIABLE_BYTES = 16 << 20,
    MAX_ALL_VARIABLES_BYTES = 64 << 20,
};

// 0 for an empty text, which stands for no variables, and for a damaged one.
static inline uint32_t variables_image_size(const char *image)
{
    char *end;
    const unsigned long size = strtoul(image, &end, 10);
    return *end == ':' && size <= MAX_ALL_VARIABLES_BYTES ? (uint32_t)size : 0;
}

static inline int variables_image_digit(char digit)
{
    return digit >= '0' && digit <= '9'   ? digit - '0'
           : digit >= 'a' && digit <= 'f' ? digit - 'a' + 10
                                          : -1;
}

// Fills the variables_image_size bytes that kernels see at `address`. False if the text is damaged.
static inline bool variables_image_fill(const char *image, uint8_t *bytes, uint32_t address)
{
    const uint32_t size = variables_image_size(image);
    if (size == 0)
        return false;
    memset(bytes, 0, size);
    uint32_t filled = 0, pointer_end = 0;
    for (const char *at = strchr(image, ':') + 1; *at; at += 2) {
        if (*at == VARIABLES_POINTER_MARK) {
            pointer_end = filled + sizeof address;
            at++;
        }
        const int high = variables_image_digit(at[0]);
        const int low = high < 0 ? -1 : variables_image_digit(at[1]);
        if (low < 0 || filled == size)
            return false;
        bytes[filled++] = (uint8_t)(high << 4 | low);
        if (filled == pointer_end) {
            uint32_t pointer;
            memcpy(&pointer, bytes + filled - sizeof pointer, sizeof pointer);
            pointer += address;
            memcpy(bytes + filled - sizeof pointer, &pointer, sizeof pointer);
        }
    }
    return filled >= pointer_end;
}
