#include "check.h"

#define VECTOR(Element, count) Element __attribute__((vector_size((count) * sizeof(Element))))

typedef VECTOR(int32_t, 4) Int4;
typedef VECTOR(uint32_t, 16) Uint16;
typedef VECTOR(int32_t, 2) Int2;
typedef VECTOR(uint8_t, 16) Byte16;
typedef VECTOR(int8_t, 4) Char4;
typedef VECTOR(int16_t, 8) Short8;
typedef VECTOR(uint16_t, 8) Ushort8;
typedef VECTOR(int64_t, 2) Long2;
typedef VECTOR(float, 4) Float4;

static bool is(Int4 v, int a, int b, int c, int d)
{
    return v[0] == a && v[1] == b && v[2] == c && v[3] == d;
}

TEST(arithmetic_by_lane)
{
    const Int4 a = OPAQUE(((Int4){1, -2, 30, INT32_MAX}));
    const Int4 b = OPAQUE(((Int4){5, 6, -7, 1}));
    CHECK(is(a - b, -4, -8, 37, INT32_MAX - 1) && is(a * b, 5, -12, -210, INT32_MAX));
    CHECK(is(a / b, 0, 0, -4, INT32_MAX) && is(a % 4, 1, -2, 2, 3));
    CHECK(is(a >> (b & 3), 0, -1, 15, INT32_MAX / 2) && is(10 - b, 5, 4, 17, 9));
    CHECK(is(a < b, -1, -1, 0, 0) && is(~a ^ b, -5, 7, 24, INT32_MIN + 1));
}

TEST(lanes_move)
{
    Int4 a = OPAQUE(((Int4){0, 1, 2, 3}));
    const Int4 b = a + 4;
    CHECK(is(__builtin_shufflevector(a, b, 7, 0, 5, 2), 7, 0, 5, 2));
    CHECK(is(__builtin_shufflevector(a, b, 1, 2, 3, 4), 1, 2, 3, 4));
    const Int2 pair = __builtin_shufflevector(a, b, 6, 3);
    CHECK(pair[0] == 6 && pair[1] == 3 && b[OPAQUE(2)] == 6);
    a[OPAQUE(1)] = 9;
    CHECK(is(a, 0, 9, 2, 3));
}

TEST(narrow_and_wide_elements)
{
    const Byte16 bytes =
        OPAQUE(((Byte16){250, 1, 128, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255})) + 10;
    CHECK(bytes[0] == 4 && (bytes >> 1)[0] == 2 && (bytes > 100)[2] == -1 && bytes[15] == 9);
    CHECK(((Int4)bytes)[0] == 0x0a8a0b04);
    const Short8 shorts = (Short8)((Ushort8)OPAQUE(((Short8){-300, 300, 0, 0, 0, 0, 0, -1})) * 200);
    CHECK(shorts[0] == 5536 && (shorts >> 4)[1] == -346 && (shorts < 0)[7] == -1);
    CHECK(is(__builtin_convertvector(OPAQUE(((Char4){-1, 2, -128, 127})), Int4), -1, 2, -128, 127));
    const Long2 longs = OPAQUE(((Long2){0xffffffff, -3})) * 3 + 3;
    CHECK(longs[0] == 0x300000000LL && longs[1] == -6);
}

TEST(floats_by_lane)
{
    const Float4 a = OPAQUE(((Float4){1.5F, -2, 0, 1e9F}));
    CHECK(is(__builtin_convertvector(a * 2 + 1, Int4), 4, -3, 1, 2000000000));
    CHECK(is(a > 0, -1, 0, 0, -1));
}

CALLED Uint16 combine(Uint16 a, int scale, Uint16 b, Char4 offsets, Uint16 c)
{
    return a + b * (uint32_t)scale + c + (uint32_t)offsets[3];
}

TEST(vectors_as_arguments_and_across_calls)
{
    const Uint16 ramp = OPAQUE(((Uint16){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}));
    const Uint16 result = combine(ramp, 10, ramp + 1, (Char4){0, 0, 0, 5}, ramp * 100) - ramp;
    for (uint32_t i = 0; i < 16; i++)
        CHECK(result[i] == 110 * i + 15);
}
