// `slotwise load`: a linked program to memory images.
#include "isa/load/images.h"
#include "pipeline/cli/commands.h"
#include "support/file.h"

enum { MAX_SCRIPT_BYTES = 4 << 20 };

static const Option script_option = {.name = "--script",
                                     .alias = "-T",
                                     .value = "FILE",
                                     .help = "with MEMORY, SECTIONS and FILE blocks"};
static const Option out_option = {
    .name = "--out", .alias = "-o", .value = "FOLDER", .help = "where to write (default: images)"};

static bool load(const CommandLine *line, Error *error)
{
    const char *path = line->operands.items[0];
    const char *script_path = command_line_value(line, &script_option, NULL);
    if (!script_path)
        return error_set(error, EXIT_BAD_INPUT, "name the loader's script with --script");
    g_autofree char *text = file_read_text(script_path, MAX_SCRIPT_BYTES, error);
    g_auto(LoadScript) script = {0};
    if (!text || !load_script_parse(script_path, text, &script, error))
        return false;
    g_autoptr(GBytes) bytes = file_read(path, ELF_MAX_FILE_SIZE, error);
    g_autoptr(Program) checked = bytes ? program_from_bytes(path, bytes, error) : NULL;
    ElfFile file;
    if (!checked || !elf_file_open(path, bytes, &file, error))
        return false;
    g_autoptr(GString) report = g_string_new(NULL);
    const bool ok = images_write(&file, &script, command_line_value(line, &out_option, "images"),
                                 report, error);
    elf_file_close(&file);
    if (ok)
        fputs(report->str, stdout);
    return ok;
}

static int run(const CommandLine *line)
{
    Error error;
    return load(line, &error) ? EXIT_OK : (int)error_report(&error);
}

const Command load_command = {
    .name = "load",
    .usage = "FILE.elf --script FILE [--out FOLDER]",
    .summary = "turn a program into memory images, as binary and as hex",
    .description = "Writes NAME.bin and NAME.hex for each FILE of the script that holds something, "
                   "and " BOOT_FILE ", with which 'slotwise run' boots from those images.",
    .options = (const Option *const[]){&script_option, &out_option, NULL},
    .examples = "slotwise load primes.elf --script metal.ld --out images\n"
                "slotwise run images/" BOOT_FILE "\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
