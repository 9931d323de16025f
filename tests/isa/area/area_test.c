#include "isa/area/area.h"
#include "isa/area/circuit.h"
#include "isa/machine/defined_operations.h"
#include "isa/machine/machine_file.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>

typedef struct Synthesis {
    double gates, delay_ps;
} Synthesis;

static Synthesis synthesis_of(const char *design, const char *parameters)
{
    g_autofree char *text = NULL;
    g_autofree char *start = g_strdup_printf("\n%s,%s,", design, parameters);
    cr_assert(g_file_get_contents(MEASURED_FILE, &text, NULL, NULL));
    char *row = strstr(text, start);
    cr_assert_not_null(row, "%s", start);
    const double gates = g_ascii_strtod(row + strlen(start), &row);
    return (Synthesis){gates, g_ascii_strtod(row + 1, NULL)};
}

// `settings` have spaces between them.
static double area_of(const char *base, const char *sections, const char *settings)
{
    g_autofree char *text = g_strconcat("[machine]\nbase = ", base, "\n", sections, NULL);
    g_auto(GStrv) list = g_strsplit(settings, " ", -1);
    const Technology technology = technology_default();
    Machine machine;
    Error error;
    cr_assert(machine_parse("test", text, (const char *const *)list, &machine, &error), "%s",
              error.message);
    return machine_area(&machine, &technology);
}

static Circuit circuit_from(const char *expression)
{
    const Technology technology = technology_default();
    Error error;
    g_autofree Meaning *meaning =
        meaning_compile(expression, operation_source_names, (Location){0}, &error);
    cr_assert_not_null(meaning, "%s", error.message);
    return circuit_of(meaning, &technology);
}

Test(area, is_within_15_percent_of_whole_datapaths_and_ranks_them_alike)
{
    static const struct {
        const char *parameters, *base, *settings;
    } datapaths[] = {
        {"SLOTS=1 REGISTERS=16", "urisc", "registers=16"},
        {"SLOTS=1 REGISTERS=32", "urisc", ""},
        {"SLOTS=2 REGISTERS=16 MULTIPLY=1 MEMORY=2 MULTIPLY_LATENCY=3 LOAD_LATENCY=2", "vliw4",
         "slots=2 registers=16"},
        {"SLOTS=4 REGISTERS=32 MULTIPLY=3 MEMORY=12 MULTIPLY_LATENCY=3 LOAD_LATENCY=2", "vliw4",
         ""},
        {"SLOTS=1 LANES=4 REGISTERS=32 VECTOR_REGISTERS=8", "urisc-simd", "vector_registers=8"},
    };
    double last_model = 0, last_gates = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(datapaths); i++) {
        const double gates = synthesis_of("datapath", datapaths[i].parameters).gates;
        const double model = 1000 * area_of(datapaths[i].base, "", datapaths[i].settings);
        cr_assert_leq(fabs(model / gates - 1), 0.15, "%s: %g", datapaths[i].parameters, model);
        cr_assert(model > last_model && gates > last_gates);
        last_model = model;
        last_gates = gates;
    }
}

Test(area, expressions_are_within_a_quarter_of_their_syntheses)
{
    static const char *const expressions[][2] = {
        {"mix", "(a << 4 ^ (uint32_t)a >> 5) + a"},
        {"dot2", "(int16_t)a * (int16_t)b + (a >> 16) * (b >> 16) + c"},
        {"clamp", "min(max(a, b), c)"},
        {"hamming", "popcount(a ^ b) + c"},
    };
    const Technology technology = technology_default();
    for (size_t i = 0; i < G_N_ELEMENTS(expressions); i++) {
        const Synthesis synthesis = synthesis_of(expressions[i][0], "");
        const Circuit circuit = circuit_from(expressions[i][1]);
        const double gates = circuit_gates(&circuit, &technology);
        cr_log_info("%s: %.0f gates, %.0f ps", expressions[i][0], gates, circuit.delay_ps);
        cr_assert_leq(fabs(gates / synthesis.gates - 1), 0.25, "%s", expressions[i][0]);
        cr_assert_leq(fabs(circuit.delay_ps / synthesis.delay_ps - 1), 0.25, "%s",
                      expressions[i][0]);
    }
}

Test(area, an_operator_is_as_wide_as_its_operands_and_its_users_need)
{
    cr_assert_eq(circuit_from("(uint8_t)a * (uint8_t)b").sizes[OPERATOR_MULTIPLIER], 8 * 8);
    cr_assert_eq(circuit_from("a * b").sizes[OPERATOR_MULTIPLIER], 32 * 33 / 2.0);
    cr_assert_eq(circuit_from("(int64_t)a * b >> 32").sizes[OPERATOR_MULTIPLIER], 32 * 32);
    cr_assert_eq(circuit_from("5 * a").sizes[OPERATOR_MULTIPLIER], 32 + 30);
    cr_assert_eq(circuit_from("(uint8_t)(a + b)").sizes[OPERATOR_ADDER], 8);
    cr_assert_eq(circuit_from("(a & 255) + (b >> 24)").sizes[OPERATOR_ADDER], 9);
    cr_assert_eq(circuit_from("(a >> 8 & 255) * 16").delay_ps, 0);
}

Test(area, more_hardware_costs_more)
{
    static const char *const additions[] = {"slots=5",
                                            "lanes=8",
                                            "registers=33",
                                            "vector_registers=17",
                                            "mul.count=3",
                                            "mul.latency=4",
                                            "gather=yes",
                                            "fpu.count=1",
                                            "div.count=1",
                                            "mac=yes",
                                            "saturate=yes",
                                            "post_increment=yes",
                                            "hardware_loops=1",
                                            "predication=yes",
                                            "speculative_loads=yes",
                                            "stop_bits=yes",
                                            "rotating_registers=yes"};
    const double plain = area_of("vliw4-simd", "", "");
    for (size_t i = 0; i < G_N_ELEMENTS(additions); i++)
        cr_assert_gt(area_of("vliw4-simd", "", additions[i]), plain, "%s", additions[i]);
    cr_assert_lt(area_of("vliw4", "", "div.count=1 div.latency=16 div.busy=16"),
                 area_of("vliw4", "", "div.count=1 div.latency=16"));
    cr_assert_lt(area_of("vliw4", "", "slots=8 clusters=2"), area_of("vliw4", "", "slots=8"));
}

Test(area, an_operation_of_ones_own_is_built_in_each_slot_and_lane_that_has_it)
{
    const char *const product = "[operation square]\ncomputes = a * a + b\nunit = mul\n";
    const double one = area_of("urisc", product, "") - area_of("urisc", "", "");
    cr_assert(one > 4 && one < 5, "%g", one);
    cr_assert_float_eq(area_of("vliw4-simd", product, "") - area_of("vliw4-simd", "", ""),
                       2 * (1 + 4) * one, one);
}

Test(technology, a_file_changes_only_its_own_keys)
{
    Technology technology, expected = technology_default();
    Error error;
    cr_assert(technology_parse("t", "[AREA]\nAdder = 2.5 ; small\n[energy]\ngate=0\n", &technology,
                               &error));
    expected.area.operators[OPERATOR_ADDER] = 2.5;
    expected.energy.gate = 0;
    cr_assert_arr_eq(&technology, &expected, sizeof expected);
}

Test(technology, the_default_has_every_coefficient)
{
    const Technology technology = technology_default();
    double values[sizeof technology / sizeof(double)];
    memcpy(values, &technology, sizeof values);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        cr_assert_gt(values[i], 0, "number %zu", i);
}

Test(technology, errors_name_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"[aera]\n", "t:1: error: a technology has no section [aera]; did you mean 'area'?"},
        {"[area]\nader = 1\n", "t:2: error: [area] has no key 'ader'; did you mean 'adder'?"},
        {"[delay]\ncycle = 0\n", "t:2: error: cycle must be a number"},
        {"[energy]\ngate = nan\n", "t:2: error: gate must be a number"},
        {"[energy]\ngate = 0,5\n", "t:2: error: gate must be a number"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Technology technology;
        Error error;
        cr_assert_not(technology_parse("t", cases[i][0], &technology, &error));
        cr_assert(g_str_has_prefix(error.message, cases[i][1]), "%s", error.message);
    }
}
