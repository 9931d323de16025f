// Each function is held back by one thing. -DCALL=... names the call that is measured.
#include <slotwise.h>

enum { COUNT = 600, TAPS = 16 };

#ifndef CALL
#define CALL recurrence(out, in, places)
#endif
#ifndef RESTRICT
#define RESTRICT
#endif
#ifndef APART
#define APART __attribute__((noinline))
#endif

unsigned in[COUNT], out[COUNT], taps[TAPS];
int places[COUNT];

__attribute__((noinline)) void recurrence(unsigned *RESTRICT to, const unsigned *from,
                                          const int *where)
{
    for (int i = 0; i < COUNT; i++)
        to[i] = from[where[i]] * from[i] * 77;
}

__attribute__((noinline)) void registers(unsigned *restrict to, const unsigned *from,
                                         const unsigned *weights)
{
    for (int i = 0; i < COUNT; i++) {
        unsigned sum = 0;
#pragma unroll
        for (int tap = 0; tap < TAPS; tap++)
            sum = (sum ^ weights[tap]) + from[i];
        to[i] = sum;
    }
}

APART static unsigned power(unsigned base)
{
    return (base * base + 1) * base * base;
}

__attribute__((noinline)) void calls(unsigned *values)
{
    for (int i = 0; i < COUNT; i++)
        values[i] = power(values[i]);
}

__attribute__((noinline)) void short_trips(unsigned *restrict to, const unsigned *from, int length)
{
    for (int row = 0; row < COUNT; row += length)
#pragma clang loop unroll(disable)
        for (int i = row; i < row + length; i++)
            to[i] = (from[i] * from[i] + 1) * from[i] * 77;
}

__attribute__((noinline)) void clusters(unsigned *restrict to, const unsigned *from)
{
#pragma clang loop unroll(disable)
    for (int i = 0; i < COUNT; i++)
        to[i] = from[i] ^ taps[from[i] % TAPS];
}

__attribute__((noinline)) void squares(unsigned *to, unsigned value, int count)
{
#pragma clang loop unroll(disable)
    for (int i = 0; i < count; i++)
        value = value * value + 12345;
    *to = value;
}

int main(void)
{
    for (int i = 0; i < COUNT; i++) {
        in[i] = taps[i % TAPS] = i * 2654435761U;
        places[i] = COUNT - 1 - i;
    }
    slotwise_region_begin();
    CALL;
    slotwise_region_end();
    unsigned sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum = sum * 31 + out[i];
    return (int)(sum % 100);
}
