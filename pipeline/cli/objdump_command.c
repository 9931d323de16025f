// `slotwise objdump`: the code of a program or object, word by word.
#include "isa/decode/disassemble.h"
#include "isa/elf/elf_file.h"
#include "pipeline/cli/commands.h"
#include "support/file.h"

static const Option function_option = {
    .name = "--function", .alias = "-f", .value = "NAME", .help = "only this one; may be repeated"};
static const Option lines_option = {.name = "--lines",
                                    .alias = "-l",
                                    .help = "name the source line of each word of a program",
                                    .form = OPTION_FLAG};
static const Option bits_option = {
    .name = "--bits", .help = "show each word's encoding", .form = OPTION_FLAG};
// Other objdumps need it.
static const Option disassemble_option = {
    .name = "--disassemble", .alias = "-d", .form = OPTION_FLAG};

static int run_objdump(const CommandLine *line)
{
    const char *path = line->operands.items[0];
    g_autofree const char **functions = command_line_values(line, &function_option);
    const DisassemblyOptions options = {.functions = functions,
                                        .show_bits = command_line_has(line, &bits_option),
                                        .show_lines = command_line_has(line, &lines_option)};
    Error error;
    g_autoptr(GBytes) bytes = file_read(path, ELF_MAX_FILE_SIZE, &error);
    return bytes && disassemble(path, bytes, &options, stdout, &error) ? EXIT_OK
                                                                       : (int)error_report(&error);
}

const Command objdump_command = {
    .name = "objdump",
    .usage = "[OPTIONS] FILE",
    .summary = "disassemble a program or object, word by word",
    .description =
        "Prints the code as source that 'slotwise cc', given the same machine, assembles "
        "to the same bytes.",
    .options = (const Option *const[]){&function_option, &lines_option, &bits_option,
                                       &disassemble_option, NULL},
    .examples = "slotwise objdump hello.elf --function main --lines\n"
                "slotwise objdump blur.o --bits\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = run_objdump,
};
