#include "check.h"

CALLED int step(int value)
{
    return value + 1;
}

CALLED int dense(int selector, int x)
{
    switch (selector) {
    case -2:
        return step(x);
    case -1:
        x *= 3;
        __attribute__((fallthrough));
    case 0:
        return x ^ 5;
    case 1:
        return x << 4;
    case 3:
        return step(step(x));
    case 4 ... 6:
        return -x;
    case 7:
        return x * x;
    default:
        return 0;
    }
}

CALLED int sparse(int64_t selector)
{
    switch (selector) {
    case INT64_MIN:
        return step(0);
    case 1:
        return step(1);
    case 0x100000001LL:
        return step(2);
    case 100000:
        return step(3);
    default:
        return 0;
    }
}

TEST(switches)
{
    static const int expected[] = {0, 11, 27, 15, 160, 0, 12, -10, -10, -10, 100, 0};
    for (int i = 0; i < 12; i++)
        CHECK(dense(i - 3, 10) == expected[i]);
    CHECK(sparse(INT64_MIN) == 1 && sparse(1) == 2 && sparse(0x100000001LL) == 3);
    CHECK(sparse(100000) == 4 && sparse(0) == 0);
}

CALLED int interpret(const char *program)
{
    static const void *const operations[] = {&&stop, &&increment, &&twice};
    int value = 0;
    goto *operations[*program++ - '0'];
increment:
    value++;
    goto *operations[*program++ - '0'];
twice:
    value *= 2;
    goto *operations[*program++ - '0'];
stop:
    return value;
}

TEST(computed_goto)
{
    CHECK(interpret("112120") == 10);
}

// A loop with two entries.
CALLED int alternate(int count, bool start_late)
{
    int value = 0;
    if (start_late)
        goto late;
    while (count-- > 0) {
        value = step(value);
    late:
        value *= 2;
    }
    return value;
}

TEST(irreducible_loop)
{
    CHECK(alternate(3, false) == 14 && alternate(2, true) == 6);
}

static int order;

static bool note(int digit, bool result)
{
    order = order * 10 + digit;
    return result;
}

TEST(short_circuits_skip_their_effects)
{
    const int *const none = OPAQUE((const int *)0);
    CHECK((note(1, OPAQUE(false)) && note(2, true)) || note(3, OPAQUE(true)) || note(4, true));
    CHECK(order == 13);
    CHECK((none ? *none : 5) == 5);
}
