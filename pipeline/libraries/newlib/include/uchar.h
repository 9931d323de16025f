// C11's Unicode types, which newlib lacks. The library has only the "C" locale, in which a
// character is one byte.
#pragma once

#include <stdint.h>
#include <wchar.h>

#ifndef __cplusplus
typedef uint_least16_t char16_t;
typedef uint_least32_t char32_t;
#endif

static inline size_t mbrtoc32(char32_t *result, const char *text, size_t size, mbstate_t *state)
{
    return mbrtowc((wchar_t *)result, text, size, state);
}

static inline size_t mbrtoc16(char16_t *result, const char *text, size_t size, mbstate_t *state)
{
    wchar_t wide = 0;
    const size_t used = mbrtowc(&wide, text, size, state);
    if (result && text && used <= 1)
        *result = (char16_t)wide;
    return used;
}

static inline size_t c32rtomb(char *text, char32_t character, mbstate_t *state)
{
    return wcrtomb(text, (wchar_t)character, state);
}

static inline size_t c16rtomb(char *text, char16_t character, mbstate_t *state)
{
    return wcrtomb(text, character, state);
}
