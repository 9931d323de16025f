// A round trip of every operation holds the disassembler's text against the assembler's parser, and
// LLVM's order of operands against that of the machine's table.
#include "isa/decode/disassemble.h"
#include "isa/decode/operation.h"
#include "isa/link/linker.h"
#include "isa/machine/machine_file.h"
#include "target/codegen/codegen.h"

#include <criterion/criterion.h>

// Has every unit in every slot, and every register and lane.
static Machine richest_machine(int slots)
{
    static const char *const settings[] = {
        "lanes=16",      "vector_registers=32",   "gather=yes",
        "div.slots=0",   "fpu.slots=0",           "div.latency=1",
        "fpu.latency=1", "speculative_loads=yes", NULL};
    Machine machine;
    Error error;
    cr_assert(machine_load("urisc-simd", settings, &machine, &error), "%s", error.message);
    machine.slots = slots;
    for (Unit unit = 0; unit < machine_units_end(&machine); unit++)
        machine.units[unit].slots = (1U << slots) - 1;
    return machine;
}

static GBytes *build(const Machine *machine, const char *source)
{
    Error error;
    Codegen *codegen = codegen_create(&(CodegenOptions){.machine = *machine});
    g_autoptr(GBytes) object = codegen_assemble(codegen, "test.s", source, &error);
    codegen_free(codegen);
    cr_assert(object, "%s", error.message);
    const LinkOptions options = {.inputs = &(LinkInput){"test.o", object}, .input_count = 1};
    GBytes *executable = link_program(&options, &error);
    cr_assert(executable, "%s", error.message);
    return executable;
}

static GBytes *code_of(GBytes *executable)
{
    Error error;
    g_autoptr(Program) program = program_from_bytes("a.out", executable, &error);
    cr_assert(program, "%s", error.message);
    const ByteSpan code = program_section(program, ".text");
    return g_bytes_new(code.data, code.size);
}

// Returns the listing.
static char *check_round_trip(const Machine *machine, const GArray *operations)
{
    g_autoptr(GString) source = g_string_new(".globl _start\n_start:\n");
    for (guint i = 0; i < operations->len; i++)
        g_string_append_printf(source, ".long %u\n", g_array_index(operations, uint32_t, i));
    g_autoptr(GBytes) first = build(machine, source->str);

    char *listing;
    size_t size;
    FILE *stream = open_memstream(&listing, &size);
    Error error;
    fputs(".globl _start\n", stream);
    cr_assert(disassemble("a.out", first, &(DisassemblyOptions){0}, stream, &error));
    fclose(stream);

    g_autoptr(GBytes) second = build(machine, listing);
    g_autoptr(GBytes) before = code_of(first);
    g_autoptr(GBytes) after = code_of(second);
    cr_assert_eq(g_bytes_get_size(before), operations->len * NARROW_OP_BYTES);
    cr_assert(g_bytes_equal(before, after));
    return listing;
}

Test(round_trip, every_operation_with_edge_and_random_operands)
{
    enum { SAMPLES = 12 }; // a multiple of each number of slots
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GArray) operations = g_array_new(false, false, sizeof(uint32_t));
    const OperationTable *table = richest_machine(1).operations;
    const OperationForm *forms = table->forms;
    for (int sample = 0; sample < SAMPLES; sample++) {
        for (int i = 0; i < table->count; i++) {
            const uint32_t fields = sample < 2 ? -(uint32_t)sample : g_rand_int(random);
            const uint32_t bits = forms[i].match | (fields & ~forms[i].mask);
            g_array_append_val(operations, bits);
        }
    }
    for (int slots = 1; slots <= 4; slots++) {
        const Machine machine = richest_machine(slots);
        g_autofree char *listing = check_round_trip(&machine, operations);
        cr_assert_null(strstr(listing, ".long"), "%.80s", strstr(listing, ".long"));
    }
}

Test(round_trip, random_bits_on_the_reference_machines)
{
    enum { COUNT = 4001 }; // the last word is cut short
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GArray) operations = g_array_new(false, false, sizeof(uint32_t));
    for (int i = 0; i < COUNT; i++) {
        const uint32_t bits = g_rand_boolean(random) ? g_rand_int(random) : 0;
        g_array_append_val(operations, bits);
    }
    for (const char *const *name = (const char *[]){"urisc", "vliw4-simd", NULL}; *name; name++) {
        Machine machine;
        Error error;
        cr_assert(machine_load(*name, NULL, &machine, &error));
        g_free(check_round_trip(&machine, operations));
    }
}
