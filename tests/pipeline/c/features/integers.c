#include "check.h"

TEST(narrow_types_wrap_and_extend)
{
    CHECK((int8_t)OPAQUE(0x1234580) == -128);
    CHECK((uint8_t)(OPAQUE((uint8_t)200) + 100) == 44);
    CHECK((int16_t)OPAQUE(0x18001) == -32767);
    CHECK(OPAQUE((uint16_t)0xffff) * OPAQUE((int8_t)-1) == -65535);
    CHECK(OPAQUE((int8_t)-1) >> 3 == -1 && OPAQUE((uint8_t)255) >> 3 == 31);
    CHECK(OPAQUE((bool)256) == 1);
}

TEST(constants_at_the_edges_of_immediates)
{
    const int x = OPAQUE(1);
    CHECK(x + 8191 == OPAQUE(8192) && x + 8192 == OPAQUE(8193) && x - 8193 == OPAQUE(-8192));
    CHECK((x | 0x3fffe) == OPAQUE(0x3ffff) && (x | 0x40000) == OPAQUE(0x40001));
    CHECK((x ^ 0x7fffe000) == OPAQUE(0x7fffe001) && (x + 0x7fffdfff) == OPAQUE(0x7fffe000));
    CHECK((OPAQUE(-1) & 0xffff2000) == OPAQUE(0xffff2000U));
    CHECK(OPAQUE(127) <= 127 && OPAQUE(128) > 127 && OPAQUE(-129) < -128);
    CHECK(OPAQUE(0xffffff80U) > 0xffffff7fU && OPAQUE(200U) < 0xffffffc8U);
    CHECK((x ? 255 : -257) == OPAQUE(255) && (!x ? 256 : -256) == OPAQUE(-256));
}

TEST(division_rounds_to_zero)
{
    CHECK(OPAQUE(-7) / OPAQUE(2) == -3 && OPAQUE(-7) % OPAQUE(2) == -1);
    CHECK(OPAQUE(7) / OPAQUE(-2) == -3 && OPAQUE(7) % OPAQUE(-2) == 1);
    CHECK(OPAQUE(UINT32_MAX) / OPAQUE(10U) == 429496729U);
    CHECK(OPAQUE(INT32_MIN) / 7 == -306783378 && OPAQUE(-9) / 4 == -2 && OPAQUE(-9) % 4 == -1);
    CHECK(OPAQUE(UINT32_MAX) % 7 == 3 && OPAQUE(UINT32_MAX) / 0x80000001U == 1);
}

TEST(long_long_carries_between_its_halves)
{
    CHECK(OPAQUE(0xffffffffULL) + OPAQUE(1ULL) == 0x100000000ULL);
    CHECK(OPAQUE(0x100000000LL) - OPAQUE(1LL) == 0xffffffffLL);
    CHECK(-OPAQUE(0x100000000LL) == -4294967296LL);
    CHECK(OPAQUE(0x123456789abcdef0ULL) * OPAQUE(0xfedcba9876543211ULL) == 0x35a1df76f0d5adf0ULL);
    CHECK((int64_t)OPAQUE(-2000000000) * OPAQUE(2000000000) == -4000000000000000000LL);
    CHECK((int64_t)OPAQUE(-2) * OPAQUE(0x80000000U) == -4294967296LL);
    CHECK(OPAQUE(INT64_MIN) / OPAQUE(1000000007LL) == -9223371972LL);
    CHECK(OPAQUE(UINT64_MAX) % OPAQUE(0x100000001ULL) == 0 && OPAQUE(UINT64_MAX) % 10 == 5);
    CHECK(OPAQUE(-1LL) < OPAQUE(0LL) && OPAQUE(0x80000000LL) > OPAQUE(1LL));
    CHECK(OPAQUE(0x100000000ULL) > OPAQUE(0xffffffffULL));
}

TEST(long_long_shifts_by_every_count)
{
    const uint64_t start = OPAQUE(0x8000000180000001ULL);
    uint64_t left = start;
    uint64_t right = start;
    int64_t arithmetic = (int64_t)start;
    for (int count = 0; count < 64; count++) {
        CHECK(start << OPAQUE(count) == left && start >> OPAQUE(count) == right);
        CHECK((int64_t)start >> OPAQUE(count) == arithmetic);
        left += left, right >>= 1, arithmetic >>= 1;
    }
}

TEST(bit_counting_built_ins)
{
    CHECK(__builtin_clz(OPAQUE(0x1000U)) == 19 && __builtin_ctz(OPAQUE(0x1000U)) == 12);
    CHECK(__builtin_clzll(OPAQUE(1ULL)) == 63 && __builtin_ctzll(OPAQUE(1ULL << 40)) == 40);
    CHECK(__builtin_popcount(OPAQUE(0xf0f0f001U)) == 13);
    CHECK(__builtin_popcountll(OPAQUE(~1ULL)) == 63 && __builtin_parity(OPAQUE(7U)) == 1);
    CHECK(__builtin_ffs(OPAQUE(0)) == 0 && __builtin_ffs(OPAQUE(8)) == 4);
    CHECK(__builtin_bswap16(OPAQUE((uint16_t)0x1234)) == 0x3412);
    CHECK(__builtin_bswap32(OPAQUE(0x12345678U)) == 0x78563412U);
    CHECK(__builtin_bswap64(OPAQUE(0x0102030405060708ULL)) == 0x0807060504030201ULL);
    const uint32_t word = OPAQUE(0x80000001U);
    const int count = OPAQUE(4);
    CHECK((word << count | word >> (32 - count)) == 0x18);
}

TEST(overflow_built_ins)
{
    int32_t word;
    uint32_t unsigned_word;
    int64_t wide;
    uint64_t unsigned_wide;
    CHECK(__builtin_add_overflow(OPAQUE(INT32_MAX), OPAQUE(1), &word) && word == INT32_MIN);
    CHECK(!__builtin_sub_overflow(OPAQUE(-1), OPAQUE(INT32_MAX), &word));
    CHECK(__builtin_mul_overflow(OPAQUE(65536), OPAQUE(32768), &word));
    CHECK(!__builtin_mul_overflow(OPAQUE(65536U), OPAQUE(32768U), &unsigned_word));
    CHECK(__builtin_mul_overflow(OPAQUE(INT64_MIN), OPAQUE((int64_t)-1), &wide));
    CHECK(!__builtin_mul_overflow(OPAQUE(-(1LL << 31)), OPAQUE(1LL << 32), &wide));
    CHECK(__builtin_mul_overflow(OPAQUE(1ULL << 32), OPAQUE(1ULL << 32), &unsigned_wide));
}

TEST(integers_of_128_bits)
{
#ifdef __SIZEOF_INT128__
    typedef __int128 Wide;
#else
    typedef _BitInt(128) Wide;
#endif
    const Wide large = OPAQUE((Wide)3) << OPAQUE(100);
    CHECK((large + 5) / OPAQUE((Wide)-3) == -((Wide)1 << 100) - 1);
    CHECK((large + 5) % OPAQUE((Wide)1 << 70) == 5);
    CHECK((double)large == 0x3p100 && (Wide)OPAQUE(0x3p100F) == large);
}
