#include "isa/elf/elf_file.h"
#include "isa/elf/program.h"
#include "isa/link/linker.h"
#include "isa/machine/machine_file.h"
#include "target/codegen/codegen.h"

#include <ar.h>
#include <criterion/criterion.h>

enum { MAX_INPUTS = 8 };

// The inputs of the link that a test is putting together.
static LinkInput inputs[MAX_INPUTS];
static int input_count;
static Error error;

static void free_inputs(void)
{
    while (input_count > 0)
        g_bytes_unref(inputs[--input_count].bytes);
}

TestSuite(linker, .fini = free_inputs);

static GBytes *assemble_for(const char *machine, const char *source)
{
    CodegenOptions options = {0};
    cr_assert(machine_load(machine, NULL, &options.machine, &error), "%s", error.message);
    Codegen *codegen = codegen_create(&options);
    GBytes *object = codegen_assemble(codegen, "test.s", source, &error);
    cr_assert(object, "%s", error.message);
    codegen_free(codegen);
    return object;
}

static void add_object(const char *name, const char *source)
{
    inputs[input_count++] = (LinkInput){name, assemble_for("urisc", source)};
}

// A program whose start holds the address of `symbol`.
static void add_user_of(const char *symbol)
{
    g_autofree char *source = g_strdup_printf(".globl _start\n_start: .long %s\n", symbol);
    add_object("user.o", source);
}

// The members are named 0.o, 1.o and so on.
static void add_archive(const char *const *sources)
{
    GString *archive = g_string_new(ARMAG);
    for (int i = 0; sources[i]; i++) {
        g_autoptr(GBytes) member = assemble_for("urisc", sources[i]);
        size_t size;
        const char *data = g_bytes_get_data(member, &size);
        g_string_append_printf(archive, "%d%-15s%-12d%-6d%-6d%-8d%-10zu" ARFMAG, i, ".o/", 0, 0, 0,
                               644, size);
        g_string_append_len(archive, data, (gssize)size);
        g_string_append(archive, size % 2 ? "\n" : "");
    }
    inputs[input_count++] = (LinkInput){"lib.a", g_string_free_to_bytes(archive)};
}

static Program *try_link(LinkOptions options)
{
    options.inputs = inputs;
    options.input_count = input_count;
    g_autoptr(GBytes) executable = link_program(&options, &error);
    return executable ? program_from_bytes("a.out", executable, &error) : NULL;
}

static Program *link_with(LinkOptions options)
{
    Program *program = try_link(options);
    cr_assert(program, "%s", error.message);
    return program;
}

static void expect_link_error(const char *pattern)
{
    g_autoptr(Program) program = try_link((LinkOptions){0});
    cr_assert_null(program);
    cr_assert(g_regex_match_simple(pattern, error.message, 0, 0), "%s", error.message);
}

static uint32_t address_of(const Program *program, const char *name)
{
    const ProgramSymbol *symbol = program_find_symbol(program, name);
    cr_assert(symbol, "no symbol %s", name);
    return symbol->range.begin;
}

static uint32_t word_at(const Program *program, uint32_t address)
{
    const ProgramImage *image = program_image(program);
    const bool is_data = address >= image->data_address;
    const ByteSpan span = is_data ? image->data : image->constants;
    const uint32_t offset =
        address - (is_data ? image->data_address : program_code_range(program).begin);
    uint32_t word;
    cr_assert(offset + sizeof word <= span.size);
    memcpy(&word, span.data + offset, sizeof word);
    return word;
}

static uint32_t used_address(const Program *program)
{
    return word_at(program, program_entry(program));
}

Test(linker, a_strong_definition_replaces_weak_and_common_ones_wherever_it_stands)
{
    add_user_of("x");
    add_object("weak.o", ".data\n.weak x\nx: .long 1\n");
    add_object("common.o", ".comm x, 4, 4\n");
    add_object("strong.o", ".data\n.globl x\nx: .long 2\n");
    add_object("late.o", ".data\n.weak x\nx: .long 3\n");
    g_autoptr(Program) program = link_with((LinkOptions){0});
    cr_assert_eq(word_at(program, used_address(program)), 2);
}

Test(linker, common_symbols_get_the_largest_size_and_alignment)
{
    add_user_of("x");
    add_object("large.o", ".comm x, 100, 4\n");
    add_object("aligned.o", ".comm x, 8, 8192\n");
    g_autoptr(Program) program = link_with((LinkOptions){0});
    const AddressRange range = program_find_symbol(program, "x")->range;
    cr_assert_eq(range.begin, used_address(program));
    cr_assert_eq(range.begin % 8192, 0);
    cr_assert_eq(range.end - range.begin, 100);
    cr_assert_geq(program_image(program)->end, range.end);
}

Test(linker, a_weak_reference_is_null_and_loads_no_member)
{
    add_object("user.o", ".globl _start\n.weak x\n_start: .long x\n");
    add_archive((const char *[]){".globl x\nx: nop\n", NULL});
    g_autoptr(Program) program = link_with((LinkOptions){0});
    cr_assert_eq(used_address(program), 0);
}

Test(linker, an_archive_gives_only_the_members_that_are_needed_in_any_order)
{
    add_archive((const char *[]){".globl inner\ninner: .long 7\n",
                                 ".globl spare, _start\nspare:\n_start: .long absent\n",
                                 ".globl outer\nouter: .long inner\n", NULL});
    add_user_of("outer");
    g_autoptr(Program) program = link_with((LinkOptions){.keep_unused = true});
    cr_assert_eq(word_at(program, word_at(program, used_address(program))), 7);
    cr_assert_null(program_find_symbol(program, "spare"));
}

Test(linker, constructors_run_by_priority_and_then_in_link_order)
{
    add_user_of("__init_array_start");
    add_object("a.o", ".section .init_array,\"aw\"\n.long 3\n"
                      ".section .init_array.1000,\"aw\"\n.long 2\n");
    add_object("b.o", ".section .init_array,\"aw\"\n.long 4\n"
                      ".section .init_array.200,\"aw\"\n.long 1\n");
    g_autoptr(Program) program = link_with((LinkOptions){0});
    for (uint32_t i = 0; i < 4; i++)
        cr_assert_eq(word_at(program, used_address(program) + 4 * i), i + 1);
}

Test(linker, unused_sections_go_and_the_map_says_so)
{
    add_user_of("used");
    add_object("f.o", ".globl used, unused, kept\n"
                      ".section .text.used,\"ax\"\nused: ret\n"
                      ".section .text.kept,\"ax\"\nkept: ret\n"
                      ".section .text.unused,\"ax\"\nunused: j absent\n");
    g_autoptr(GString) map = g_string_new(NULL);
    g_autoptr(Program) program =
        link_with((LinkOptions){.keep = (const char *[]){"kept", NULL}, .map = map});
    cr_assert_not_null(program_find_symbol(program, "kept"));
    cr_assert_null(program_find_symbol(program, "unused"));
    g_autofree char *pattern = g_strdup_printf(
        "(?s)%08x +4 +f.o:\\(.text.used\\).*Removed.*text.unused", address_of(program, "used"));
    cr_assert(g_regex_match_simple(pattern, map->str, 0, 0), "%s", map->str);
}

Test(linker, one_copy_of_a_comdat_group_is_kept)
{
    add_user_of("x");
    add_object("a.o", ".section .data.x,\"awG\",@progbits,x,comdat\n.globl x\nx: .long 1\n");
    add_object("b.o", ".section .data.x,\"awG\",@progbits,x,comdat\n.globl x\nx: .long 2\n");
    g_autoptr(Program) program = link_with((LinkOptions){.keep_unused = true});
    cr_assert_eq(word_at(program, used_address(program)), 1);
    cr_assert_eq(program_image(program)->data.size, 4);
}

Test(linker, a_named_section_has_symbols_for_its_bounds)
{
    add_object("user.o", ".globl _start\n_start: .long __start_table, __stop_table\n");
    add_object("a.o", ".section table,\"a\"\n.long 1\n");
    add_object("b.o", ".section table,\"a\"\n.long 2, 3\n");
    g_autoptr(Program) program = link_with((LinkOptions){0});
    cr_assert_eq(word_at(program, program_entry(program) + 4) - used_address(program), 12);
    cr_assert_eq(word_at(program, used_address(program) + 8), 3);
}

Test(linker, the_bounds_enclose_constant_writable_and_zeroed_parts)
{
    add_object("user.o", ".globl _start\n_start: .long __start_table, __stop_table\n");
    add_object("a.o", ".section table,\"a\"\n.long 1\n");
    add_object("b.o", ".section table,\"aw\",@nobits\n.zero 4\n");
    add_object("c.o", ".section table,\"aw\"\n.long 3\n");
    g_autoptr(Program) program = link_with((LinkOptions){0});
    cr_assert_eq(word_at(program, program_entry(program) + 4) - used_address(program), 12);
    cr_assert_eq(word_at(program, used_address(program)), 1);
    cr_assert_eq(word_at(program, used_address(program) + 8), 3);
}

Test(linker, removed_code_does_not_end_a_list_of_ranges)
{
    add_object("a.o", ".globl _start\n_start: ret\n.section .text.gone,\"ax\"\ngone: ret\n"
                      ".section .debug_ranges\n.long gone, gone + 4\n");
    g_autoptr(Program) program = link_with((LinkOptions){0});
    const ByteSpan ranges = program_section(program, ".debug_ranges");
    const uint32_t empty_range[] = {1, 1};
    cr_assert_geq(ranges.size, sizeof empty_range);
    cr_assert_arr_eq(ranges.data, empty_range, sizeof empty_range);
}

Test(linker, the_array_of_constructors_has_its_section_type)
{
    add_user_of("__init_array_start");
    add_object("a.o", ".section .init_array.200,\"aw\"\n.long 1\n");
    g_autoptr(GBytes) executable =
        link_program(&(LinkOptions){.inputs = inputs, .input_count = input_count}, &error);
    ElfFile file;
    cr_assert(executable && elf_file_open("a.out", executable, &file, &error), "%s", error.message);
    cr_expect_eq(elf_file_section(&file, ".init_array")->header.sh_type, SHT_INIT_ARRAY);
    elf_file_close(&file);
}

Test(linker, an_undefined_symbol_is_named_with_its_user_and_a_near_name)
{
    add_user_of("countr");
    add_object("a.o", ".globl counter\ncounter: nop\n");
    expect_link_error("^user.o: error: undefined symbol 'countr'.*did you mean 'counter'");
}

Test(linker, a_duplicate_symbol_is_named_with_both_objects)
{
    add_user_of("x");
    add_object("a.o", ".globl x\nx: nop\n");
    add_object("b.o", ".globl x\nx: nop\n");
    expect_link_error("^b.o: error: duplicate symbol 'x': a.o");
}

Test(linker, objects_for_different_machines_are_refused)
{
    add_user_of("x");
    inputs[input_count++] = (LinkInput){"wide.o", assemble_for("vliw4", ".globl x\nx: nop\n")};
    expect_link_error("^wide.o: error: .*'vliw4', but user.o is for 'urisc'");
}

Test(linker, a_branch_that_cannot_reach_is_refused)
{
    add_object("user.o", ".globl _start\n_start: beq r1, r2, far\n");
    add_object("far.o", ".globl far\n.zero 32764\nfar: ret\n");
    expect_link_error("^user.o: error: .*cannot reach 'far', 32768 bytes away");
}

Test(linker, a_program_too_large_for_memory_is_refused)
{
    add_user_of("x");
    add_object("huge.o", ".comm x, 0xfff00000, 4\n");
    expect_link_error("does not fit");
}

static const char *const varied_source = ".globl _start\n_start: li r1, x\ncall f\n"
                                         ".section .text.f,\"axG\",@progbits,f,comdat\n"
                                         ".weak f\nf: j _start\n"
                                         ".data\nx: .long y\n.comm y, 4, 4\n";

Test(linker, every_truncation_is_refused)
{
    add_object("whole.o", varied_source);
    add_archive((const char *[]){varied_source, NULL});
    for (int i = 0; i < input_count; i++) {
        // An archive's first bytes are an empty archive.
        for (size_t size = SARMAG + 1; size < g_bytes_get_size(inputs[i].bytes); size++) {
            g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(inputs[i].bytes, NULL), size);
            const LinkOptions options = {.inputs = &(LinkInput){"cut", cut}, .input_count = 1};
            cr_assert_null(link_program(&options, &error), "%zu bytes", size);
            cr_assert(g_str_has_prefix(error.message, "cut"), "%s", error.message);
        }
    }
}

Test(linker, a_damaged_object_gives_a_program_or_a_message)
{
    enum { TRIALS = 3000, MAX_DAMAGE = 3 };
    g_autoptr(GBytes) whole = assemble_for("urisc", varied_source);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const size_t size = g_bytes_get_size(whole);
    int refused = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        uint8_t *data = g_memdup2(g_bytes_get_data(whole, NULL), size);
        for (int i = 0; i <= trial % MAX_DAMAGE; i++)
            data[g_rand_int_range(random, 0, (int)size)] = (uint8_t)g_rand_int(random);
        g_autoptr(GBytes) damaged = g_bytes_new_take(data, size);
        const LinkOptions options = {.inputs = &(LinkInput){"damaged.o", damaged},
                                     .input_count = 1};
        error.message[0] = '\0';
        g_autoptr(GBytes) executable = link_program(&options, &error);
        cr_assert(executable || strstr(error.message, "error: "), "trial %d", trial);
        refused += !executable;
    }
    cr_assert_gt(refused, TRIALS / 10);
}
