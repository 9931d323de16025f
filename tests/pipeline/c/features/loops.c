// Loops that the vectorizers and the pipeliner take, at every trip count around their widths and
// stage counts. Each is compared with the same loop over volatile memory, which they leave alone.
#include "check.h"

enum { SIZE = 40, LONGEST = 37 };

typedef struct Arrays {
    int32_t a[SIZE];
    int32_t b[2 * SIZE];
    int16_t shorts[SIZE];
    uint8_t bytes[SIZE];
} Arrays;

static void fill(volatile Arrays *arrays)
{
    uint32_t state = 1;
    for (int i = 0; i < SIZE; i++) {
        state = state * 1664525 + 1013904223;
        arrays->a[i] = (int32_t)state >> 18;
        arrays->b[i] = arrays->b[2 * SIZE - 1 - i] = (int32_t)(state << 7) >> 18;
        arrays->shorts[i] = (int16_t)(state >> 12);
        arrays->bytes[i] = (uint8_t)(state >> 20);
    }
}

static bool same(const volatile Arrays *left, const volatile Arrays *right)
{
    bool equal = true;
    for (int i = 0; i < SIZE; i++)
        equal &= left->a[i] == right->a[i] && left->b[i] == right->b[i] &&
                 left->b[SIZE + i] == right->b[SIZE + i] && left->shorts[i] == right->shorts[i] &&
                 left->bytes[i] == right->bytes[i];
    return equal;
}

typedef int64_t Fast(Arrays *arrays, int count);
typedef int64_t Plain(volatile Arrays *arrays, int count);

static bool agree(Fast *fast, Plain *plain)
{
    static Arrays left, right;
    bool equal = true;
    for (int count = 0; count <= LONGEST; count += count < 10 ? 1 : 3) {
        fill(&left), fill(&right);
        equal &= fast(&left, count) == plain(&right, count) && same(&left, &right);
    }
    return equal;
}

#define LOOP_BODY(Sum, ...)                                                                        \
    {                                                                                              \
        Sum sum = 0;                                                                               \
        for (int i = 0; i < count; i++) {                                                          \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        return sum;                                                                                \
    }
#define LOOP(name, Sum, ...)                                                                       \
    CALLED int64_t name##_fast(Arrays *p, int count)                                               \
        LOOP_BODY(Sum, __VA_ARGS__) static int64_t name##_plain(volatile Arrays *p, int count)     \
            LOOP_BODY(Sum, __VA_ARGS__) TEST(name)                                                 \
    {                                                                                              \
        CHECK(agree(name##_fast, name##_plain));                                                   \
    }

LOOP(scale, int, p->a[i] = p->a[i] * 3 + p->b[i])
LOOP(dot, int, sum += p->shorts[i] * p->bytes[i])
LOOP(wide_sum, int64_t, sum += (int64_t)p->a[i] * p->shorts[i] * 1000)
LOOP(largest, int, sum = p->a[i] > sum ? p->a[i] : sum)
LOOP(saturate, int, p->bytes[i] = p->a[i] < 0 ? 0 : p->a[i] > 255 ? 255 : p->a[i])
LOOP(guarded_store, int, if (p->a[i] & 1) p->b[i] = i)
LOOP(interleaved, int, p->a[i] = p->b[2 * i] - p->b[2 * i + 1])
LOOP(reversed, int, p->shorts[i] = (int16_t)p->a[LONGEST - i])
LOOP(indirect, int, p->b[p->bytes[i] & 7] += p->a[i])
LOOP(recurrence, int, p->a[i + 2] = (p->a[i] * 5 + p->a[i + 1]) & 0xfff)
LOOP(carry, int, const int old = p->a[i]; p->a[i] = old * 2 + sum; sum = old >> 10)
LOOP(search, int, if (p->bytes[i] < 20) break; sum++)
LOOP(quotient, int, p->a[i] = p->b[i] / (p->bytes[i] + 1))
