#include "pipeline/cli/observers.h"

#include "isa/debug/debugger.h"
#include "pipeline/cli/explanation.h"
#include "pipeline/cli/manycore_options.h"
#include "pipeline/cli/page_options.h"
#include "pipeline/cli/run_program.h"
#include "pipeline/cli/shared_options.h"
#include "pipeline/profile/profile.h"
#include "support/file.h"

enum { MAX_SCRIPT_BYTES = 16 << 20 };

const Option profile_option = {
    .name = "--profile",
    .value = "FILE",
    .help =
        "write where the cycles went: as JSON to *.json, for KCachegrind to *callgrind*, else as "
        "annotated source and code; - is stdout; may be repeated"};
const Option debug_option = {.name = "--debug", .form = OPTION_FLAG};
const Option script_option = {.name = "--command",
                              .alias = "-x",
                              .value = "FILE",
                              .help = "carry out the commands in a file first; may be repeated"};
const Option eval_option = {.name = "--eval",
                            .alias = "-ex",
                            .value = "COMMAND",
                            .help = "carry out one command first; may be repeated"};
const Option batch_option = {
    .name = "--batch", .help = "quit after those, instead of prompting", .form = OPTION_FLAG};

// A signal handler can reach nothing but a global.
static volatile sig_atomic_t interrupted;

static void note_interrupt(int signal_number)
{
    (void)signal_number;
    interrupted = true;
}

static bool open_debugger(const CommandLine *line, SimOptions *options, Error *error)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autofree DebugScript *scripts = g_new0(DebugScript, line->arguments.count);
    DebuggerOptions debugger = {.scripts = scripts,
                                .input = command_line_has(line, &batch_option) ? NULL : stdin,
                                .output = stdout,
                                .runs_once = is_program_file(line->operands.items[0]) &&
                                             !watches_worker(line),
                                .interrupted = &interrupted};
    for (int index = 0; index < line->arguments.count; index++) {
        const Argument argument = line->arguments.items[index];
        if (argument.option == &eval_option)
            scripts[debugger.script_count++] = (DebugScript){eval_option.name, argument.value};
        if (argument.option != &script_option)
            continue;
        char *text = file_read_text(argument.value, MAX_SCRIPT_BYTES, error);
        if (!text)
            return false;
        g_ptr_array_add(texts, text);
        scripts[debugger.script_count++] = (DebugScript){argument.value, text};
    }
    if (debugger.input)
        sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART},
                  NULL);
    options->driver = debugger_new(&debugger);
    return true;
}

bool observers_open(const CommandLine *line, SimOptions *options, Error *error)
{
    if (command_line_has(line, &debug_option) && !open_debugger(line, options, error))
        return false;
    if (command_line_has(line, &profile_option) || wants_explanation(line) || wants_page(line))
        options->collector = &profile_new()->collector;
    options->follows_calls = options->collector != NULL;
    options->watches_lanes = options->collector || command_line_has(line, &stats_option);
    return true;
}

bool observers_close(const CommandLine *line, SimOptions *options, bool ok, Error *error)
{
    g_clear_pointer(&options->driver, debugger_free);
    Profile *profile = (Profile *)g_steal_pointer(&options->collector);
    if (!profile)
        return ok;
    g_autofree const char **paths = command_line_values(line, &profile_option);
    Error after_failure;
    for (const char **path = paths; *path && profile->sites.count > 0; path++)
        ok = profile_write(profile, *path, ok ? error : &after_failure) && ok;
    profile_free(profile);
    return ok;
}
