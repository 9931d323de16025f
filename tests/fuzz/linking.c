#include "tests/fuzz/linking.h"

#include "isa/decode/disassemble.h"
#include "tests/fuzz/fuzz.h"

// A few bytes of input can ask for a gigabyte of padding, which is slow to go through, but no
// fault.
enum { LARGEST_PROGRAM_READ = 1 << 18 };

static void read_program(const Program *program)
{
    int count;
    const ProgramSymbol *symbols = program_symbols(program, &count);
    for (int i = 0; i < count; i++) {
        REQUIRE(program_find_symbol(program, symbols[i].name));
        program_symbol_at(program, symbols[i].range.begin);
        program_line_at(program, symbols[i].range.begin);
    }
    const ProgramImage *image = program_image(program);
    g_free(g_memdup2(image->constants.data, image->constants.size));
    g_free(g_memdup2(image->data.data, image->data.size));
    REQUIRE(image->stack.begin <= image->stack.end && image->stack.end <= image->end);
}

void fuzz_read_elf(GBytes *bytes)
{
    static FILE *nowhere;
    if (!nowhere)
        nowhere = fopen("/dev/null", "we");
    Error error = {0};
    const DisassemblyOptions options = {.show_bits = true, .show_lines = true};
    if (!disassemble("input", bytes, &options, nowhere, &error))
        fuzz_require_message(&error);
    g_autoptr(Program) program = program_from_bytes("input", bytes, &error);
    if (program)
        read_program(program);
    else
        fuzz_require_message(&error);
}

void fuzz_link(LinkInput input)
{
    static GBytes *start;
    if (!start)
        start = fuzz_sample("start.o");
    const LinkInput inputs[] = {{"start.o", start}, input};
    g_autoptr(GString) map = g_string_new(NULL);
    const LinkOptions options = {.inputs = inputs,
                                 .input_count = G_N_ELEMENTS(inputs),
                                 .keep_unused = g_bytes_get_size(input.bytes) % 8 == 0,
                                 .map = map};
    Error error = {0};
    g_autoptr(GBytes) program = link_program(&options, &error);
    if (!program)
        fuzz_require_message(&error);
    else if (g_bytes_get_size(program) <= LARGEST_PROGRAM_READ)
        fuzz_read_elf(program);
}
