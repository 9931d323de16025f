// A match is right only if the circuits are, so they are run against the interpreter.
#include "isa/machine/defined_operations.h"
#include "target/match/blast.h"

#include <criterion/criterion.h>

enum { WORD_BITS = 32, CONFLICTS = 20000 };

typedef struct Bench {
    Blaster blaster;
    Wires sources[MEANING_SOURCES];
} Bench;

static Bench bench_create(void)
{
    Bench bench = {.blaster.circuit = circuit_create()};
    for (int source = 0; source < MEANING_SOURCES; source++)
        for (Wires *wires = &bench.sources[source]; wires->width < WORD_BITS; wires->width++)
            wires->bits[wires->width] = circuit_input(&bench.blaster.circuit, 0);
    return bench;
}

static Meaning *compile(const char *text)
{
    Error error;
    Meaning *meaning = meaning_compile(text, operation_source_names, (Location){0}, &error);
    cr_assert(meaning, "%s", error.message);
    return meaning;
}

static uint32_t simulate(const Netlist *circuit, const Wires *result, const uint32_t *sources)
{
    g_autofree bool *values = g_new0(bool, 2 * circuit->gates.count);
    values[WIRE_TRUE] = true;
    for (size_t number = 1; number < (size_t)circuit->gates.count; number++) {
        const Gate *gate = &circuit->gates.items[number];
        const bool left = values[gate->left], right = values[gate->right];
        values[2 * number] = gate->kind == GATE_INPUT
                                 ? sources[(number - 1) / WORD_BITS] >> (number - 1) % WORD_BITS & 1
                             : gate->kind == GATE_AND ? left && right
                                                      : left != right;
        values[2 * number + 1] = !values[2 * number];
    }
    uint32_t word = 0;
    for (int bit = 0; bit < WORD_BITS; bit++)
        word |= (uint32_t)values[result->bits[bit]] << bit;
    return word;
}

Test(blast, circuits_compute_their_meanings)
{
    static const char *const texts[] = {"a * b - c * -7 + ~(a - 5)",
                                        "(a + b) * (c - 3) * a",
                                        "(int64_t)a * (uint32_t)b + c >> 29",
                                        "(int16_t)(a + b) * (uint8_t)c << 3",
                                        "c + (uint64_t)(b * ~a) + (int8_t)((int16_t)(a + c) * 3)",
                                        "a << b ^ a >> c ^ (uint32_t)b >> a",
                                        "(int64_t)a << b >> c",
                                        "min(a, b) + max((uint32_t)b, c) - abs(c)",
                                        "a < b ? b <= c : (uint32_t)a > c || a == b != c",
                                        "clz(a) + popcount(b | c) * clz((uint64_t)c)",
                                        "a / 8 + (uint32_t)b / 16 + c % 4 + (uint32_t)a % 32"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree Meaning *meaning = compile(texts[i]);
        Bench bench = bench_create();
        const Wires result = blast_meaning(&bench.blaster, meaning, bench.sources);
        for (int round = 0; round < 200; round++) {
            uint32_t values[MEANING_SOURCES];
            for (int source = 0; source < MEANING_SOURCES; source++)
                values[source] =
                    (uint32_t)((int32_t)g_rand_int(random) >>
                               (round % 2 ? 0 : g_rand_int_range(random, 0, WORD_BITS)));
            if (simulate(&bench.blaster.circuit, &result, values) !=
                meaning_interpret(meaning, values[0], values[1], values[2]))
                cr_assert_fail("%s of %#x, %#x and %#x", texts[i], values[0], values[1], values[2]);
        }
        blaster_free(&bench.blaster);
    }
}

static bool are_proved_equal(const char *one, const char *other, int conflicts)
{
    g_autofree Meaning *left = compile(one);
    g_autofree Meaning *right = compile(other);
    Bench bench = bench_create();
    Netlist *circuit = &bench.blaster.circuit;
    Wires differences = blast_meaning(&bench.blaster, left, bench.sources);
    const Wires second = blast_meaning(&bench.blaster, right, bench.sources);
    for (int bit = 0; bit < WORD_BITS; bit++)
        differences.bits[bit] = circuit_xor(circuit, differences.bits[bit], second.bits[bit]);
    const bool is_proved = circuit_is_never(circuit, wires_any(circuit, &differences), conflicts);
    blaster_free(&bench.blaster);
    return is_proved;
}

Test(blast, regrouped_sums_and_products_need_no_solver)
{
    cr_assert(are_proved_equal("a * b + a * c", "(c + b) * a", 0));
    cr_assert(are_proved_equal("a * 3 + b - c", "~c + (a << 1) + b + 1 + a", 0));
    cr_assert(are_proved_equal("(uint8_t)((int64_t)a * b)", "b * a & 255", 0));
    cr_assert(are_proved_equal("c + (uint64_t)(a * b)", "a * b + c", 0));
    cr_assert(are_proved_equal("a % 7 + b", "b + a - a / 7 * 7", 0));
}

Test(blast, the_solver_proves_the_rest_and_refutes_near_misses)
{
    cr_assert(are_proved_equal("max(a, b) - min(a, b)", "a > b ? a - b : b - a", CONFLICTS));
    cr_assert(are_proved_equal("(int64_t)a + b >> 1", "(a & b) + ((a ^ b) >> 1)", CONFLICTS));
    cr_assert_not(are_proved_equal("(int64_t)a + b >> 1", "a + b >> 1", CONFLICTS));
    cr_assert_not(are_proved_equal("a + b", "a == 0x12345678 && b == 77 ? 0 : a + b", CONFLICTS));
    cr_assert_not(are_proved_equal("a / 7", "(uint32_t)a / 7", CONFLICTS));
    cr_assert_not(are_proved_equal("a / b", "a / c", CONFLICTS));
}
