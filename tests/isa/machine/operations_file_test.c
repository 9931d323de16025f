#include "isa/machine/defined_operations.h"
#include "isa/machine/machine_file.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define START "[machine]\nbase = vliw4-simd\n"

static Machine parse(const char *text, const char *const *settings)
{
    Machine machine;
    Error error;
    cr_assert(machine_parse("m.ini", text, settings, &machine, &error), "%s", error.message);
    return machine;
}

static void expect_refused(const char *sections, const char *start_of_message)
{
    Machine machine;
    Error error;
    g_autofree char *text = g_strconcat(START, sections, NULL);
    cr_assert_not(machine_parse("m.ini", text, NULL, &machine, &error), "%s", sections);
    cr_assert_eq(error.status, EXIT_BAD_INPUT);
    cr_assert(g_str_has_prefix(error.message, start_of_message), "%s", error.message);
}

static char *many_operations(int count)
{
    GString *text = g_string_new("mac = yes\nsaturate = yes\n");
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "[operation op%d]\ncomputes = a + b * %d - c\n", i, i);
    return g_string_free(text, FALSE);
}

Test(operations_file, reads_a_section_and_writes_it_back)
{
    const Machine machine = parse(
        START "[Operation  Mix]\nUNIT = Crypto\ncomputes = a ^ c ; no b\nlanes = no\nwarn = no\n"
              "[unit crypto]\nslots = 1\nlatency = 2\n",
        NULL);
    const DefinedOperation *mix = machine_find_defined(&machine, "mix");
    cr_assert(mix && mix->is_own && mix->source_count == 3 && mix->vector_forms[0] == NO_FORM);
    cr_assert_eq(defined_latency(&machine, mix), 2);
    cr_assert_str_eq(machine.operations->forms[mix->scalar_form].mnemonic, "mix");
    g_autofree char *text = machine_to_text(&machine);
    const Machine again = parse(text, NULL);
    cr_assert(machine_runs_same_code(&machine, &again));

    const Machine slower = parse(text, (const char *[]){"mix.latency=5", NULL});
    cr_assert_eq(defined_latency(&slower, machine_find_defined(&slower, "mix")), 5);
    cr_assert_not(machine_runs_same_code(&machine, &slower));
}

Test(operations_file, a_latency_of_its_own_needs_scheduling)
{
    const Machine machine =
        parse("[machine]\nbase = urisc\n[operation f]\ncomputes = ~a\nlatency = 2\n", NULL);
    cr_assert(machine_needs_scheduling(&machine));
}

Test(operations_file, refuses_with_the_line)
{
    expect_refused("[operation f]\ncomputes = a +\n", "m.ini:4: error: ");
    expect_refused("[operation f]\ncomputes = a + d\n", "m.ini:4: error: there is no source 'd'");
    expect_refused("[operation f]\ncomputes = 3\n", "m.ini:4: error: 'f' computes a constant");
    expect_refused("[operation f]\nunit = mul\n",
                   "m.ini:3: error: [operation f] does not say what");
    expect_refused("[operation f]\ncomputes = a\nlatncy = 2\n",
                   "m.ini:5: error: [operation f] has no key");
    expect_refused("[operation f]\ncomputes = a\nlatency = 65\n",
                   "m.ini:5: error: latency must be");
    expect_refused("[operation f]\ncomputes = a\nunit = x\n",
                   "m.ini:5: error: there is no unit 'x'");
    expect_refused("[operation f]\ncomputes = a\nunit = fpu\n",
                   "m.ini:5: error: the machine has no fpu");
    expect_refused("[operation f]\ncomputes = a\nunit = load\n",
                   "m.ini:5: error: the load unit does not");
    expect_refused("[operation 2f]\ncomputes = a\n", "m.ini:3: error: an operation's name is");
    expect_refused("[operation]\ncomputes = a\n", "m.ini:3: error: an operation's name is");
}

Test(operations_file, refuses_a_clash_of_names)
{
    expect_refused("[operation ADD]\ncomputes = a\n",
                   "m.ini:3: error: the machine already has an operation 'ADD'");
    expect_refused("[operation mov]\ncomputes = a\n", "m.ini:3: error: the machine already has");
    expect_refused("[operation splat]\ncomputes = a\n",
                   "m.ini:3: error: the machine already has an operation 'vsplat'");
    expect_refused("mac = yes\n[operation mac]\ncomputes = a\n",
                   "m.ini:4: error: the machine already has");
    expect_refused("[operation f]\ncomputes = a\n[operation  F]\n",
                   "m.ini:5: error: [operation F] already stands on line 3");
    expect_refused("[operation f]\ncomputes = a\n[operation vf]\ncomputes = a\n",
                   "m.ini:5: error: 'vf' is also the vector form of 'f'");
    g_autofree char *too_many = many_operations(MAX_OWN_OPERATIONS + 1);
    expect_refused(too_many, "m.ini:133: error: a machine has at most 64 operations");
}

Test(operations_file, the_most_operations_keep_their_32_bits_apart)
{
    g_autofree char *sections = many_operations(MAX_OWN_OPERATIONS);
    g_autofree char *text = g_strconcat(
        START "packed = yes\npost_increment = yes\nhardware_loops = 2\nspeculative_loads = yes\n",
        sections, NULL);
    const Machine machine = parse(text, NULL);
    const OperationTable *table = machine.operations;
    cr_assert_eq(machine.op_bytes, 4);
    for (int i = 0; i < table->defined_count; i++)
        cr_assert_neq(table->defined[i].vector_forms[0], NO_FORM);
    for (const OperationForm *one = table->forms; one < table->forms + table->count; one++)
        for (const OperationForm *other = table->forms; other < one; other++)
            if (!((one->match ^ other->match) & one->mask & other->mask))
                cr_assert_fail("'%s' and '%s' share an encoding", one->text, other->text);
}

static int64_t clamp(int64_t value, int64_t low, int64_t high)
{
    return value < low ? low : value > high ? high : value;
}

static void expect_result(const Machine *machine, const char *name, uint32_t a, uint32_t b,
                          int64_t result)
{
    if (meaning_interpret(machine_find_defined(machine, name)->meaning, a, b, 7) !=
        (uint32_t)result)
        cr_assert_fail("%s of %#x and %#x is not %#x", name, a, b, (uint32_t)result);
}

static void expect_results(const Machine *machine, uint32_t a, uint32_t b)
{
    static const struct {
        const char *suffix;
        int64_t low, high;
    } ranges[] = {{"b", INT8_MIN, INT8_MAX},
                  {"ub", 0, UINT8_MAX},
                  {"h", INT16_MIN, INT16_MAX},
                  {"uh", 0, UINT16_MAX}};
    const int64_t x = (int32_t)a, y = (int32_t)b, u = a, v = b;
    const uint32_t rounded = a + (b % 32 ? 1u << (b % 32 - 1) : 0);
    const struct {
        const char *name;
        int64_t result;
    } cases[] = {{"mac", x * y + 7},
                 {"msub", 7 - x * y},
                 {"abs", llabs(x)},
                 {"adds", clamp(x + y, INT32_MIN, INT32_MAX)},
                 {"subs", clamp(x - y, INT32_MIN, INT32_MAX)},
                 {"addus", clamp(u + v, 0, UINT32_MAX)},
                 {"subus", clamp(u - v, 0, UINT32_MAX)},
                 {"srar", (int32_t)rounded >> b % 32},
                 {"shrr", rounded >> b % 32},
                 {"avg", (x + y) >> 1},
                 {"avgu", (u + v) / 2},
                 {"avgr", (x + y + 1) >> 1},
                 {"avgru", (u + v + 1) / 2},
                 {"absd", llabs(x - y)},
                 {"absdu", llabs(u - v)}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_result(machine, cases[i].name, a, b, cases[i].result);
    static const char *const stems[] = {"sat", "addsat", "subsat"};
    const int32_t exact[] = {(int32_t)a, (int32_t)(a + b), (int32_t)(a - b)};
    for (size_t i = 0; i < G_N_ELEMENTS(ranges) * G_N_ELEMENTS(stems); i++) {
        g_autofree char *name = g_strconcat(stems[i / 4], ranges[i % 4].suffix, NULL);
        expect_result(machine, name, a, b,
                      clamp(exact[i / 4], ranges[i % 4].low, ranges[i % 4].high));
    }
}

Test(operations_file, mac_and_saturate_compute_what_their_names_say)
{
    static const uint32_t values[] = {0,        1,       5,     31,    127,   128,
                                      255,      256,     32767, 32768, 65536, INT32_MAX,
                                      1u << 31, -32769u, -129u, -2u,   -1u};
    const Machine machine = parse(START "mac = yes\nsaturate = yes\n", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(values); j++)
            expect_results(&machine, values[i], values[j]);
    // (1 + 2^-12)^2 - (1 + 2^-11) is 2^-24, which a rounded product would lose.
    cr_assert_eq(meaning_interpret(machine_find_defined(&machine, "ffma")->meaning, 0x3f800800,
                                   0x3f800800, 0xbf801000),
                 0x33800000);
}
