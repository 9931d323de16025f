// The feature tests are one program, which prints each check that fails and then a count. They are
// portable C, so that the host compiler can confirm what they expect.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void check_that(bool holds, const char *file, int line);
void check_register(void (*test)(void));

#ifdef __cplusplus
}
#endif

#define CHECK(condition) check_that(condition, __FILE__, __LINE__)

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        check_register(name);                                                                      \
    }                                                                                              \
    static void name(void)

// Keeps the optimizer from computing the answer itself.
#define OPAQUE(value)                                                                              \
    __extension__({                                                                                \
        volatile __typeof__(value) hidden = (value);                                               \
        hidden;                                                                                    \
    })

// A call that really happens: a weak function can be neither inlined nor specialized.
#define CALLED __attribute__((weak))
