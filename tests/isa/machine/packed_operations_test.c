// The expressions of packed_operations.def, against the same operations on arrays.
#include "isa/machine/defined_operations.h"
#include "isa/machine/machine_file.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static uint32_t apply(const char *name, uint32_t a, uint32_t b, uint32_t c)
{
    static Machine machine;
    Error error;
    if (!machine.operations)
        cr_assert(machine_parse(
            "m.ini", "[machine]\nbase = urisc\npacked = yes\nsaturate = yes\nmac = yes\n", NULL,
            &machine, &error));
    const DefinedOperation *operation = machine_find_defined(&machine, name);
    cr_assert(operation && operation->is_packed, "%s", name);
    return meaning_evaluate(operation->meaning, a, b, c);
}

static int part_of(uint32_t word, int index, int bits, bool is_signed)
{
    const int part = (int)(word >> index * bits & ((1u << bits) - 1));
    return is_signed && part >> (bits - 1) ? part - (1 << bits) : part;
}

static void expect_parts(uint32_t a, uint32_t b, int bits, bool is_signed)
{
    const int low = is_signed ? -(1 << (bits - 1)) : 0, high = low + (1 << bits) - 1;
    for (int index = 0; index < 32 / bits; index++) {
        const int x = part_of(a, index, bits, is_signed), y = part_of(b, index, bits, is_signed);
        const struct {
            const char *names[2]; // unsigned, and signed
            int result;
        } cases[] = {{{"add", "add"}, x + y},
                     {{"sub", "sub"}, x - y},
                     {{"minu", "min"}, MIN(x, y)},
                     {{"maxu", "max"}, MAX(x, y)},
                     {{"absdu", "absd"}, abs(x - y)},
                     {{"seq", "seq"}, x == y ? -1 : 0},
                     {{"sltu", "slt"}, x < y ? -1 : 0},
                     {{"shl", "shl"}, x * (1 << (y & (bits - 1)))},
                     {{"shr", "sra"}, x >> (y & (bits - 1))},
                     {{"addus", "adds"}, CLAMP(x + y, low, high)},
                     {{"subus", "subs"}, CLAMP(x - y, low, high)},
                     {{"avgu", "avg"}, (x + y) >> 1},
                     {{"avgru", "avgr"}, (x + y + 1) >> 1}};
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            g_autofree char *name = g_strdup_printf("%s%d", cases[i].names[is_signed], bits);
            cr_assert_eq(part_of(apply(name, a, b, 0), index, bits, false),
                         part_of((uint32_t)cases[i].result, 0, bits, false), "%s of %x, %x", name,
                         a, b);
        }
    }
}

Test(packed_operations, each_part_is_computed_by_itself)
{
    static const uint32_t words[] = {0, 0xffffffff, 0x80007fff, 0x7f80ff01, 0x12c4f6a8, 0x00ff8081};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(words); j++)
            for (int form = 0; form < 4; form++)
                expect_parts(words[i], words[j], 8 << form / 2, form % 2);
}

Test(packed_operations, products_and_moves)
{
    const uint32_t a = 0x80ff027f, b = 0xfe03ff80;
    const struct {
        const char *name;
        uint32_t c;
        int64_t result;
    } cases[] = {
        {"dot8", 5, 127 * -128 + 2 * -1 + -1 * 3 + -128 * -2 + 5},
        {"dotu8", 5, 127 * 128 + 2 * 255 + 255 * 3 + 128 * 254 + 5},
        {"dotus8", 5, 127 * -128 + 2 * -1 + 255 * 3 + 128 * -2 + 5},
        {"sadu8", 5, 1 + 253 + 252 + 126 + 5},
        {"dot16", 5, 639 * -128 + -32513 * -509 + 5},
        {"dotu16", 5, 639 * 65408 + INT64_C(33023) * 65027 + 5},
        {"dotre16", 5, 639 * -128 - -32513 * -509 + 5},
        {"dotim16", 5, 639 * -509 + -32513 * -128 + 5},
        {"maclo16", 5, 639 * -128 + 5},
        {"machi16", 5, -32513 * -509 + 5},
        {"maclou8", 0x10002, (2 * 255 + 1) << 16 | (127 * 128 + 2)},
        {"machiu8", 0x10002, (128 * 254 + 1) << 16 | (255 * 3 + 2)},
        {"mulh16", 0, 252 << 16 | 0xfffe},
        {"mulhu16", 0, 32766 << 16 | 637},
        {"widenlo", 0, 0x0002007f},
        {"widenhi", 0, 0xff80ffff},
        {"widenhiu", 0, 0x008000ff},
        {"packlo8", 0, 0x0380ff7f},
        {"packhi16", 0, 0xfe0380ff},
        {"packs8", 0, 0x8080807f},
        {"packus8", 0, 0x000000ff},
        {"packs16", 0, 0x80008000},
        {"perm", 0x100b0601, 0x00ff0302},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        cr_expect_eq(apply(cases[i].name, a, b, cases[i].c), (uint32_t)cases[i].result, "%s",
                     cases[i].name);
}
