#include "pipeline/cli/run_program.h"

#include "isa/load/images.h"
#include "isa/machine/machine_file.h"
#include "pipeline/check/verdict.h"
#include "pipeline/cli/explanation.h"
#include "pipeline/cli/manycore_options.h"
#include "pipeline/cli/observers.h"
#include "pipeline/cli/page_options.h"
#include "pipeline/cli/run_options.h"
#include "pipeline/cli/training.h"
#include "pipeline/driver/recipe.h"
#include "pipeline/explain/workloads.h"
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
        &sched_option,  PASS_OPTIONS, &method_option,      &wg_option,     &sub_group_size_option,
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

// The cores of a manycore make their system calls in an order that another build would not repeat.
static bool needs_training_copy(const CommandLine *line, const Program *program,
                                const Machine *machine)
{
    const Location where = {program_name(program), 0};
    const bool is_wanted = wants_branch_counts(line);
    if (program_has_probes(program) && !is_wanted)
        warning_at(where, "it was compiled with -fprofile-generate; to keep its counts for "
                          "--profile-use, give --profile FILE.json");
    return is_wanted && !program_has_probes(program) && program_has_recipe(program) &&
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
    return write_stats(line, figures, error) &&
           (verdict != VERDICT_FAIL ||
            error_at(error, EXIT_FAILED, (Location){program_name(core->program), 0},
                     "its checksum is not the one that it has on the host"));
}

static bool report(const CommandLine *line, const LaunchWatch *watch, const Manycore *manycore,
                   const ProgramBenchmark *benchmark, int exit_status, Error *error)
{
    warn_of_operations_not_in(watch->core->program);
    json_auto_t *figures = launch_watch_figures(watch);
    if (manycore)
        json_object_update_new(figures, manycore_figures(manycore));
    json_object_set_new(figures, "exit_status", json_integer(exit_status));
    json_object_set_new(figures, "inputs", json_pack("[o]", figures_text(line->operands.items[0])));
    if (!options_add_estimates(line, &watch->launches->machine, figures, error))
        return false;
    if (benchmark)
        return report_benchmark(line, watch->core, figures, benchmark, error);
    fflush(stdout);
    if (!command_line_has(line, &quiet_option) && !command_line_has(line, &answer_option))
        figures_print(figures, stderr);
    return write_stats(line, figures, error);
}

// `arguments` is NULL if the run has faulted, and so is not to be repeated.
static bool explain(const CommandLine *line, const Core *core, const SimOptions *options,
                    const char *const *arguments, Error *error)
{
    if (!write_loop_graphs(line, core, NULL, error))
        return false;
    if (!wants_explanation(line) && !wants_page(line))
        return true;
    g_auto(ExplainedRun) run = explained_program(core, (const Profile *)options->collector);
    const ProgramWorkload again =
        program_workload(core->program, arguments, options->call_log, options->max_cycles);
    const Rerun rerun = {arguments ? &again.work : NULL,
                         run.only_marked ? "the marked regions" : "the run"};
    return (!wants_explanation(line) || write_explanation(line, &run, rerun, error)) &&
           (!wants_page(line) || !arguments || write_program_page(line, &run, error));
}

// The code is explained even if it faults or fails its check.
static bool run_on_core(const CommandLine *line, const LaunchWatch *watch, const Manycore *manycore,
                        const SimOptions *options, const ProgramBenchmark *benchmark,
                        int *exit_status, Error *error)
{
    g_autofree const char **arguments = g_new0(const char *, line->rest_count + 2);
    arguments[0] = line->operands.items[0];
    for (int i = 0; i < line->rest_count; i++)
        arguments[i + 1] = line->rest[i];
    const Core *core = watch->core;
    const bool ran = simulator_run(core->simulator, arguments, exit_status, error);
    if (ran && needs_training_copy(line, core->program, options->machine))
        train_on_program(core->program, arguments, options);
    const bool ok = ran && report(line, watch, manycore, benchmark, *exit_status, error);
    Error after_failure;
    return explain(line, core, options, ok ? arguments : NULL, ok ? error : &after_failure) && ok;
}

static bool check_rebuilding(const CommandLine *line, const Program *program, Error *error)
{
    return !command_line_has(line, &what_if_option) || program_has_recipe(program) ||
           error_at(
               error, EXIT_BAD_INPUT, (Location){program_name(program), 0},
               "--what-if compiles it again, but it carries no IR; build it from C, without -s");
}

static bool list_loops(const CommandLine *line, Program *program, Error *error)
{
    g_autoptr(Core) core = core_new(program, &(SimOptions){0}, error);
    if (!core || !write_loop_graphs(line, core, NULL, error))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "program %s on %s\n", program_name(core->program),
                    program_machine(core->program)->name);
    explain_loops(core, NULL, 0, text);
    return file_write("-", text->str, text->len, error);
}

bool run_program(const CommandLine *line, int *exit_status, Error *error)
{
    if (!refuse_kernel_options(line, error))
        return false;
    g_autoptr(Program) program = read_or_boot(line->operands.items[0], error);
    Machine machine;
    if (!program || !choose_machine(line, program, &machine, error) ||
        !options_check_operations(line, &machine, error))
        return false;
    return command_line_has(line, &dry_run_option) ||
           run_linked_program(line, g_steal_pointer(&program), &machine, NULL, exit_status, error);
}

bool run_linked_program(const CommandLine *line, Program *linked, const Machine *machine,
                        const ProgramBenchmark *benchmark, int *exit_status, Error *error)
{
    g_autoptr(Program) program = linked;
    if (!check_what_if(line, machine, error) || !check_rebuilding(line, program, error))
        return false;
    if (command_line_has(line, &no_run_option))
        return list_loops(line, g_steal_pointer(&program), error);
    SimOptions options;
    if (!check_run_outputs(line, line->rest, error) || !sim_options_open(line, &options, error))
        return false;
    g_auto(LaunchWatch) watch = launch_watch_start(machine);
    options.machine = machine;
    options.platform = &watch.platform;
    g_autoptr(GByteArray) answers = g_byte_array_new();
    CallLog log = {.answers = answers};
    if (needs_training_copy(line, program, machine) || command_line_has(line, &what_if_option))
        options.call_log = &log;
    if (command_line_has(line, &answer_option))
        options.output = stderr; // the explanation has standard output to itself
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
