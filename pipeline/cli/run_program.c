#include "pipeline/cli/run_program.h"

#include "isa/load/images.h"
#include "isa/machine/machine_file.h"
#include "pipeline/check/verdict.h"
#include "pipeline/cli/manycore_options.h"
#include "pipeline/cli/observers.h"
#include "pipeline/cli/run_options.h"
#include "pipeline/cli/training.h"
#include "pipeline/driver/training_copy.h"
#include "pipeline/feedback/probe_records.h"
#include "pipeline/measure/launch_watch.h"
#include "pipeline/measure/manycore_figures.h"
#include "pipeline/measure/unused_operations.h"
#include "support/file.h"
#include "support/warnings.h"

#include <elf.h>
#include <string.h>

bool is_program_file(const char *path)
{
    // Reading from a pipe would take its first bytes away.
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    char magic[SELFMAG];
    const bool is_elf =
        stream && fread(magic, SELFMAG, 1, stream) == 1 && memcmp(magic, ELFMAG, SELFMAG) == 0;
    if (stream)
        fclose(stream);
    return is_elf || g_str_has_suffix(path, ".elf") || g_str_has_suffix(path, BOOT_SUFFIX);
}

static Program *read_or_boot(const char *path, Error *error)
{
    return g_str_has_suffix(path, BOOT_SUFFIX) ? images_boot(path, error)
                                               : program_read(path, error);
}

static bool refuse_kernel_options(const CommandLine *line, Error *error)
{
    static const Option *const for_compiler[] = {
        &sched_option,  PASS_OPTIONS, &method_option,      &wg_option,
        &preset_option, &opt_option,  &profile_use_option, CHOICES_OPTIONS};
    static const Option *const for_launch_files[] = {&param_option, &reference_option,
                                                     &dump_option};
    for (size_t i = 0; i < G_N_ELEMENTS(for_compiler); i++)
        if (command_line_has(line, for_compiler[i]))
            return error_set(error, EXIT_BAD_INPUT,
                             "%s is already compiled; give %s to 'slotwise cc'",
                             line->operands.items[0], for_compiler[i]->name);
    for (size_t i = 0; i < G_N_ELEMENTS(for_launch_files); i++)
        if (command_line_has(line, for_launch_files[i]))
            return error_set(error, EXIT_BAD_INPUT, "%s is for launch files, not for a program",
                             for_launch_files[i]->name);
    return true;
}

// The program's own machine, unless the options name or change it.
static bool choose_machine(const CommandLine *line, const Program *program, Machine *machine,
                           Error *error)
{
    if (command_line_has(line, &machine_option))
        return options_read_machine(line, machine, error);
    g_autofree char *text = machine_to_text(program_machine(program));
    g_autofree const char **settings = command_line_values(line, &set_option);
    return machine_parse(program_name(program), text, settings, machine, error);
}

static bool write_explanation(const CommandLine *line, const Core *core, const json_t *figures,
                              const char *path, Error *error)
{
    const json_t *loops = json_object_get(figures, "loops");
    if (!write_loop_graphs(line, core, loops, error))
        return false;
    if (!path)
        return true;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "program %s on %s\n", program_name(core->program),
                    program_machine(core->program)->name);
    const SimFigures counts = figures_get_counts(figures, program_machine(core->program));
    explain_loops(core, loops, sim_figures_core_cycles(&counts), text);
    return file_write(path, text->str, text->len, error);
}

// The cores of a manycore make their system calls in an order that another build would not repeat.
static bool needs_training_copy(const CommandLine *line, const Program *program,
                                const Machine *machine)
{
    const Location where = {program_name(program), 0};
    const bool is_wanted = wants_branch_counts(line);
    if (program_has_probes(program) && !is_wanted)
        warning_at(where, "it was compiled with -fprofile-generate; to keep its counts for "
                          "--profile-use, give --profile FILE.json");
    return is_wanted && !program_has_probes(program) && program_has_training_recipe(program) &&
           !machine_is_manycore(machine);
}

static bool report_benchmark(const CommandLine *line, const Core *core, json_t *figures,
                             const ProgramBenchmark *benchmark, Error *error)
{
    const Verdict verdict = command_line_has(line, &reference_option)      ? VERDICT_NONE
                            : figures_integer(figures, "exit_status") == 0 ? VERDICT_PASS
                                                                           : VERDICT_FAIL;
    json_object_update(figures, benchmark->description);
    json_object_update_new(figures,
                           json_pack("{ss ss}", "check", verdict_names[verdict], "reference",
                                     verdict == VERDICT_NONE ? "none" : "checksum from the host"));
    if (benchmark->report == REPORT_FIGURES && !command_line_has(line, &quiet_option))
        figures_print(figures, takes_standard_output(line) ? stderr : stdout);
    const char *path = command_line_value(line, &explain_option,
                                          benchmark->report == REPORT_EXPLANATION ? "-" : NULL);
    return write_stats(line, figures, error) &&
           write_explanation(line, core, figures, path, error) &&
           (verdict != VERDICT_FAIL ||
            error_at(error, EXIT_FAILED, (Location){program_name(core->program), 0},
                     "its checksum is not the one that it has on the host"));
}

static bool run_on_core(const CommandLine *line, const LaunchWatch *watch, const Manycore *manycore,
                        const SimOptions *options, const ProgramBenchmark *benchmark,
                        int *exit_status, Error *error)
{
    g_autofree const char **arguments = g_new0(const char *, line->rest_count + 2);
    arguments[0] = line->operands.items[0];
    for (int i = 0; i < line->rest_count; i++)
        arguments[i + 1] = line->rest[i];
    if (!simulator_run(watch->core->simulator, arguments, exit_status, error))
        return false;
    if (options->call_log)
        train_on_program(watch->core->program, arguments, options);

    warn_of_operations_not_in(watch->core->program);
    json_auto_t *figures = launch_watch_figures(watch);
    if (manycore)
        json_object_update_new(figures, manycore_figures(manycore));
    json_object_set_new(figures, "exit_status", json_integer(*exit_status));
    json_object_set_new(figures, "inputs", json_pack("[o]", figures_text(arguments[0])));
    if (benchmark)
        return report_benchmark(line, watch->core, figures, benchmark, error);
    fflush(stdout);
    if (!command_line_has(line, &quiet_option))
        figures_print(figures, stderr);
    return write_stats(line, figures, error) &&
           write_explanation(line, watch->core, figures,
                             command_line_value(line, &explain_option, NULL), error);
}

bool run_program(const CommandLine *line, int *exit_status, Error *error)
{
    if (!refuse_kernel_options(line, error))
        return false;
    g_autoptr(Program) program = read_or_boot(line->operands.items[0], error);
    Machine machine;
    if (!program || !choose_machine(line, program, &machine, error))
        return false;
    return command_line_has(line, &dry_run_option) ||
           run_linked_program(line, g_steal_pointer(&program), &machine, NULL, exit_status, error);
}

bool run_linked_program(const CommandLine *line, Program *linked, const Machine *machine,
                        const ProgramBenchmark *benchmark, int *exit_status, Error *error)
{
    g_autoptr(Program) program = linked;
    SimOptions options;
    if (!check_run_outputs(line, line->rest, error) || !sim_options_open(line, &options, error))
        return false;
    g_auto(LaunchWatch) watch = launch_watch_start(machine);
    options.machine = machine;
    options.platform = &watch.platform;
    g_autoptr(GByteArray) answers = g_byte_array_new();
    CallLog log = {.answers = answers};
    options.call_log = needs_training_copy(line, program, machine) ? &log : NULL;
    Manycore *manycore = NULL;
    Core *core = observers_open(line, &options, error) &&
                         manycore_open(line, machine, &options, &manycore, error)
                     ? core_new(g_steal_pointer(&program), &options, error)
                     : NULL;
    watch.core = core;
    const bool ok =
        core && run_on_core(line, &watch, manycore, &options, benchmark, exit_status, error);
    g_clear_pointer(&core, core_free);
    manycore_free(manycore, &options);
    return sim_options_close(line, &options, observers_close(line, &options, ok, error), error);
}

bool explain_program(const CommandLine *line, Error *error)
{
    if (!refuse_kernel_options(line, error))
        return false;
    g_autoptr(Core) core =
        core_new(read_or_boot(line->operands.items[0], error), &(SimOptions){0}, error);
    return core && write_explanation(line, core, NULL, "-", error);
}
