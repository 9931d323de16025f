#include "check.h"

#include <stdarg.h>
#include <string.h>

typedef struct Triple {
    int a, b, c;
} Triple;

typedef struct Odd {
    char bytes[7];
} Odd;

typedef struct Large {
    double first;
    int middle[100];
    char last;
} Large;

CALLED int64_t weigh(int8_t a, int64_t b, uint16_t c, double d, int e, int64_t f, float g, int8_t h,
                     int64_t i, uint8_t j, double k)
{
    return a + 2 * b + 3 * c + 4 * (int)d + 5 * e + 6 * f + 7 * (int)g + 8 * h + 9 * i + 10 * j +
           11 * (int)k;
}

CALLED int64_t straddle(int a, int b, int c, int d, int e, int f, int g, int64_t wide, int last)
{
    return wide + a + b + c + d + e + f + g + last;
}

TEST(arguments_overflow_onto_the_stack)
{
    CHECK(weigh(-1, 1LL << 40, 65535, 2.5, 3, -(1LL << 33), 4.5F, -128, 5, 255, 6.5) ==
          -1 + (1LL << 41) + 196605 + 8 + 15 - 6 * (1LL << 33) + 28 - 1024 + 45 + 2550 + 66);
    CHECK(straddle(1, 2, 3, 4, 5, 6, 7, 0x500000001LL, 8) == 0x500000001LL + 36);
}

CALLED Triple rotate(Triple triple)
{
    triple = (Triple){triple.b, triple.c, triple.a};
    return triple;
}

CALLED Triple forward(Triple triple)
{
    return rotate(triple);
}

CALLED Odd shout(int skipped, Odd odd)
{
    odd.bytes[skipped] = '!';
    return odd;
}

CALLED Large swap_ends(Large large)
{
    large.middle[0] = large.middle[99];
    large.middle[99] = large.last;
    return large;
}

TEST(structures_travel_by_value)
{
    const Triple before = {1, 2, 3};
    const Triple after = forward(rotate(before));
    CHECK(after.a == 3 && after.b == 1 && after.c == 2 && OPAQUE(&before)->a == 1);

    Odd odd = {"abcdef"};
    const Odd loud = shout(5, odd);
    CHECK(strcmp(loud.bytes, "abcde!") == 0 && OPAQUE(&odd)->bytes[5] == 'f');

    Large large = {.first = 1.5, .middle[99] = 9, .last = 7};
    const Large swapped = swap_ends(large);
    CHECK(swapped.first == 1.5 && swapped.middle[0] == 9 && swapped.middle[99] == 7);
    CHECK(OPAQUE(&large)->middle[0] == 0);
}

static int64_t sum_list(const char *kinds, va_list list)
{
    int64_t sum = 0;
    for (; *kinds; kinds++) {
        sum *= 3;
        if (*kinds == 'i')
            sum += va_arg(list, int);
        else if (*kinds == 'l')
            sum += va_arg(list, int64_t);
        else if (*kinds == 'd')
            sum += (int)va_arg(list, double);
        else if (*kinds == 'p')
            sum += *va_arg(list, const char *);
        else
            sum += va_arg(list, Triple).c;
    }
    return sum;
}

CALLED int64_t sum_twice(const char *kinds, ...)
{
    va_list list;
    va_list again;
    va_start(list, kinds);
    va_copy(again, list);
    const int64_t sum = sum_list(kinds, list) + sum_list(kinds, again);
    va_end(again);
    va_end(list);
    return sum;
}

CALLED int after_nine(int a, int b, int c, int d, int e, int f, int g, int h, int i, ...)
{
    va_list list;
    va_start(list, i);
    const int extra = (int)va_arg(list, double);
    va_end(list);
    return a + b + c + d + e + f + g + h + i + extra;
}

TEST(variadic_arguments)
{
    CHECK(sum_twice("") == 0);
    CHECK(sum_twice("ili", (char)-1, 1LL << 35, 2) == 2 * (-9 + 3 * (1LL << 35) + 2));
    CHECK(sum_twice("dtpd", 1.5F, (Triple){0, 0, 2}, "A", 4.5) == 2 * (27 + 18 + 195 + 4));
    CHECK(sum_twice("iiiiiiiiii", 0, 0, 0, 0, 0, 0, 0, 1, 1, 1) == 26);
    CHECK(after_nine(1, 1, 1, 1, 1, 1, 1, 1, 1, 100.0) == 109);
}

CALLED int subtract(int a, int b)
{
    return a - b;
}

CALLED int swapped_tail_call(int (*function)(int, int), int a, int b)
{
    return function(b, a);
}

CALLED unsigned ackermann(unsigned m, unsigned n)
{
    return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

extern int nowhere(void) __attribute__((weak));

TEST(function_pointers_and_recursion)
{
    static int (*const table[])(int, int) = {0, subtract};
    CHECK(swapped_tail_call(table[OPAQUE(1)], 1, 10) == 9);
    CHECK(ackermann(2, 3) == 9);
    CHECK(!nowhere);
}

#define EIGHT(each, p)                                                                             \
    each(p##0) each(p##1) each(p##2) each(p##3) each(p##4) each(p##5) each(p##6) each(p##7)
#define FORTY(each) EIGHT(each, a) EIGHT(each, b) EIGHT(each, c) EIGHT(each, d) EIGHT(each, e)
#define DECLARE(name) const int name = subtract(next++, 0);
#define IN_ORDER(name) &&name == next++

TEST(more_values_than_registers_live_across_calls)
{
    int next = 0;
    FORTY(DECLARE)
    next = 0;
    CHECK(true FORTY(IN_ORDER));
}

typedef struct Colour {
    uint8_t red, green, blue;
} Colour;

typedef union Either {
    struct {
        char tag;
        double real;
    };
    int32_t words[4];
} Either;

Colour turn(Colour colour, Either either, signed char turns);

// Unlike the weak functions above, its direct calls get a copy that uses registers.
__attribute__((noinline)) Colour turn(Colour colour, Either either, signed char turns)
{
    if (turns >= 0)
        return (Colour){colour.red, colour.green, (uint8_t)(colour.blue + either.words[1])};
    either.words[1]++;
    return turn((Colour){colour.green, colour.blue, colour.red}, either, (signed char)(turns + 1));
}

TEST(small_structures_agree_between_direct_and_indirect_calls)
{
    const Either either = {.words = {1, OPAQUE(10), 3, 4}};
    Colour colour = {1, 2, OPAQUE((uint8_t)3)};
    colour = turn(colour, either, OPAQUE((signed char)-2));
    CHECK(colour.red == 3 && colour.green == 1 && colour.blue == 14);
    colour = OPAQUE(&turn)(colour, either, -1);
    CHECK(colour.red == 1 && colour.green == 14 && colour.blue == 14 && either.words[1] == 10);
}
