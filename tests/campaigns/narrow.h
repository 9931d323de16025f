// The arrays of narrow.awk's programs.
#include <stdint.h>
#include <stdio.h>

static inline int least(int left, int right)
{
    return left < right ? left : right;
}

static inline int greatest(int left, int right)
{
    return left > right ? left : right;
}

static inline int clamp(int value, int low, int high)
{
    return least(greatest(value, low), high);
}

static inline int absolute(int value)
{
    return value < 0 ? -value : value;
}

typedef uint8_t u8;
typedef int8_t s8;
typedef uint16_t u16;
typedef int16_t s16;

enum { LENGTH = 600 };

static u8 u80[LENGTH], u81[LENGTH], out_u8[LENGTH];
static s8 s80[LENGTH], s81[LENGTH], out_s8[LENGTH];
static u16 u160[LENGTH], u161[LENGTH], out_u16[LENGTH];
static s16 s160[LENGTH], s161[LENGTH], out_s16[LENGTH];
static int32_t out_s32[LENGTH];

static int unknown(int value)
{
    volatile int hidden = value;
    return hidden;
}

// One in four is at an end of the signed or the unsigned range.
__attribute__((noinline, optnone)) static int next_element(int bits)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    const int end = (int)(state >> 12 & 1) << (bits - 1);
    return state >> 30 ? (int)(state >> 13) : end - (int)(state >> 11 & 1);
}

static void fill(void)
{
    for (int i = 0; i < LENGTH; i++) {
        u80[i] = next_element(8);
        u81[i] = next_element(8);
        s80[i] = (s8)next_element(8);
        s81[i] = (s8)next_element(8);
        u160[i] = next_element(16);
        u161[i] = next_element(16);
        s160[i] = (s16)next_element(16);
        s161[i] = (s16)next_element(16);
    }
}

__attribute__((noinline, optnone)) static void report(unsigned checksum)
{
    for (int i = 0; i < LENGTH; i++)
        checksum = checksum * 33 + out_u8[i] + out_s8[i] * 3 + out_u16[i] * 5 + out_s16[i] * 7 +
                   out_s32[i];
    printf("%08x\n", checksum);
}
