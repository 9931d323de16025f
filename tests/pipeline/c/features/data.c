#include "check.h"

#include <stddef.h>
#include <string.h>

typedef struct Fields {
    unsigned flag : 1;
    signed small : 3;
    unsigned wide : 27;
    int64_t across : 40;
    bool last : 1;
} Fields;

TEST(bit_fields)
{
    static Fields fields = {1, -4, 0x5555555, -(1LL << 39), true};
    Fields *const p = OPAQUE(&fields);
    CHECK(p->flag == 1 && p->small == -4 && p->wide == 0x5555555 && p->across == -(1LL << 39));
    p->flag++, p->small += 7, p->across += 1LL << 38;
    CHECK(p->flag == 0 && p->small == 3 && p->wide == 0x5555555 && p->last);
    CHECK(OPAQUE(&fields)->across == -(1LL << 38));
}

typedef struct __attribute__((packed)) Packed {
    char tag;
    int32_t word;
    int16_t half;
    double real;
    int64_t wide;
} Packed;

TEST(packed_structures_are_read_unaligned)
{
    static Packed records[2] = {{1, -2, -3, 4.5, -5}, {6, 0x12345678, 0x7abc, -9.5, 1LL << 50}};
    Packed *const p = OPAQUE(&records[0]);
    CHECK(sizeof(Packed) == 23 && p[1].word == 0x12345678 && p[1].half == 0x7abc);
    p[0].wide += p[1].wide, p[0].real *= p[1].real, p[0].half--;
    CHECK(OPAQUE(p)->wide == (1LL << 50) - 5 && OPAQUE(p)->real == -42.75 && OPAQUE(p)->half == -4);
    CHECK(OPAQUE(p)[1].tag == 6);
}

TEST(memory_is_little_endian)
{
    volatile union {
        float real;
        uint32_t word;
        uint8_t bytes[4];
    } pun = {.real = -2.0F};
    CHECK(pun.word == 0xc0000000 && pun.bytes[3] == 0xc0 && pun.bytes[0] == 0);
}

static int numbers[100000] = {[3] = 3, [99999] = 9};
static int zeroed[50000];
static const struct {
    const char *name;
    int *number;
} entries[] = {{&"third"[1], &numbers[3]}, {"last", numbers + 99999}};
static _Thread_local int per_thread = 41;
int tentative;
int tentative;
extern int other_name __attribute__((alias("per_program")));
int per_program = 8;

TEST(static_initializers)
{
    CHECK(*entries[OPAQUE(0)].number == 3 && *entries[OPAQUE(1)].number == 9);
    CHECK(strcmp(entries[OPAQUE(0)].name, "hird") == 0 && OPAQUE(&zeroed[0])[49999] == 0);
    CHECK(++*OPAQUE(&per_thread) == 42 && *OPAQUE(&tentative) == 0 && *OPAQUE(&other_name) == 8);
    CHECK(OPAQUE(&L"wide"[0])[3] == L'e' && OPAQUE(&u"\u20ac"[0])[0] == 0x20ac);
}

enum { ROOM = 48 };

static void number_bytes(uint8_t *bytes, int first)
{
    for (int i = 0; i < ROOM; i++)
        ((volatile uint8_t *)bytes)[i] = (uint8_t)(first + i);
}

// Whether `size` bytes from `at` count up by `step` from `first`, and the rest are as numbered.
static bool holds(const volatile uint8_t *bytes, int at, int size, int first, int step)
{
    for (int i = 0; i < ROOM; i++)
        if (bytes[i] != (i >= at && i < at + size ? first + (i - at) * step : i))
            return false;
    return true;
}

TEST(block_routines_at_every_alignment)
{
    _Alignas(4) uint8_t to[ROOM];
    _Alignas(4) uint8_t from[ROOM];
    number_bytes(from, 100);
    bool right = true;
    for (int pair = 0; pair < 64; pair++) {
        const int at = pair / 8;
        const int source = pair % 8;
        for (int size = 0; size <= ROOM - 8; size += size < 14 ? 1 : 13) {
            number_bytes(to, 0);
            memcpy(to + at, from + source, OPAQUE(size));
            right &= holds(to, at, size, 100 + source, 1);
            right &= memcmp(to + at, from + source, OPAQUE(size)) == 0;
            right &= memcmp(to + at, from + source, OPAQUE(size) + (at + size < ROOM)) <= 0;
            memset(to + at, 0x1ff, OPAQUE(size));
            right &= holds(to, at, size, 0xff, 0);
            number_bytes(to, 0);
            memmove(to + at, to + source, OPAQUE(size));
            right &= holds(to, at, size, source, 1);
        }
    }
    CHECK(right);
}
