// What the programs of generate-operations share.
#include <stdint.h>
#include <stdio.h>

enum { LENGTH = 203 };

#define APART __attribute__((noinline))
#define INLINED __attribute__((always_inline)) static inline

// clang-format off
#define OF_TYPE(type, wrapping, suffix)                                                            \
    INLINED type min_##type(type x, type y) { return x < y ? x : y; }                              \
    INLINED type max_##type(type x, type y) { return x > y ? x : y; }                              \
    INLINED type abs_##type(type x) { return x < 0 ? (type)(0 - (wrapping)x) : x; }                \
    INLINED int clz_##type(type x) { return x ? __builtin_clz##suffix(x) : 8 * (int)sizeof x; }    \
    INLINED int popcount_##type(type x) { return __builtin_popcount##suffix(x); }
OF_TYPE(int32_t, uint32_t, )
OF_TYPE(uint32_t, uint32_t, )
OF_TYPE(int64_t, uint64_t, ll)
OF_TYPE(uint64_t, uint64_t, ll)

#define FUNCTION(name, expression)                                                                 \
    INLINED uint32_t name(int32_t a, int32_t b, int32_t c) { return (uint32_t)(expression); }

// Alone, in a loop, on narrow data, and inside a sum with a constant for a source.
#define SETTINGS(n)                                                                                \
    APART uint32_t alone##n(int32_t a, int32_t b, int32_t c) { return exact##n(a, b, c); }         \
    APART uint32_t alone_near##n(int32_t a, int32_t b, int32_t c) { return near##n(a, b, c); }     \
    APART void calls##n(void) { EACH out[i] = alone##n(x[i], y[i], z[i]); }                        \
    APART void calls_near##n(void) { EACH out[i] = alone_near##n(x[i], y[i], z[i]); }              \
    APART void loop##n(void) { EACH out[i] = exact##n(x[i], y[i], z[i]); }                         \
    APART void loop_far##n(void) { EACH out[i] = far##n(x[i], y[i], z[i]); }                       \
    APART void by_name##n(void) { EACH out[i] = named##n(x[i], y[0], z[i]); }                      \
    APART void narrow##n(void) { EACH bytes[i] = exact##n(halves[i], bytes[i], (int8_t)z[i]); }    \
    APART void in_sum##n(void) { uint32_t sum = 0; EACH sum += 3 * z[i] - exact##n(x[i], 5, y[i]); \
                                 out[0] = sum; }
#define EACH for (int i = 0; i < LENGTH; i++)
#define STEP(function) (function(), report(#function))
#define CHECK(n) STEP(calls##n), STEP(calls_near##n), STEP(loop##n), STEP(loop_far##n),            \
                 STEP(by_name##n), STEP(narrow##n), STEP(in_sum##n)
// clang-format on

uint32_t x[LENGTH], y[LENGTH], z[LENGTH], out[LENGTH];
int16_t halves[LENGTH];
uint8_t bytes[LENGTH];

// Any number of bits, or one next to a power of two, where near misses differ.
static uint32_t draw(uint32_t *state)
{
    const uint32_t shape = (*state = *state * 1664525 + 1013904223) >> 16;
    const uint32_t value = *state = *state * 1664525 + 1013904223;
    const uint32_t magnitude =
        shape & 1 ? value >> (shape >> 2 & 31) : (1u << (shape >> 2 & 31)) + value % 3 - 1;
    return shape & 2 ? magnitude : -magnitude;
}

APART static void fill(uint32_t state)
{
    for (int i = 0; i < LENGTH; i++) {
        x[i] = draw(&state);
        y[i] = i % 8 ? draw(&state) : x[i];
        z[i] = i % 12 ? draw(&state) : y[i];
        halves[i] = (int16_t)draw(&state);
        bytes[i] = (uint8_t)draw(&state);
    }
}

APART static void report(const char *name)
{
    uint32_t hash = 0;
    for (int i = 0; i < LENGTH; i++)
        hash = (hash ^ hash >> 15 ^ out[i]) * 2654435761u + bytes[i];
    fputs(name, stdout);
    for (int shift = 28; shift >= 0; shift -= 4)
        putchar("0123456789abcdef"[hash >> shift & 15]);
    putchar('\n');
}
