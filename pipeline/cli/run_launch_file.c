#include "pipeline/cli/run_launch_file.h"

#include "pipeline/cli/explanation.h"
#include "pipeline/cli/manycore_options.h"
#include "pipeline/cli/observers.h"
#include "pipeline/cli/page_options.h"
#include "pipeline/cli/run_options.h"
#include "pipeline/cli/training.h"
#include "pipeline/explain/workloads.h"
#include "pipeline/launch/file/benchmarks.h"
#include "pipeline/launch/run/check.h"
#include "pipeline/launch/run/output_digest.h"
#include "pipeline/measure/manycore_figures.h"
#include "pipeline/measure/unused_operations.h"
#include "support/file.h"
#include "support/warnings.h"

#include <string.h>

typedef struct Run {
    const CommandLine *line;
    Report report;
    KernelOptions compile;
    BranchCounts *profile; // or NULL
    Steering *steering;    // or NULL
    IrListings listings;
    SimOptions simulate;
    Manycore *manycore; // or NULL
    char *path;
    bool is_built_in;
    LaunchFile *file;
    Plan *plan;
    Simulation *simulation;
    GPtrArray *results;
    CheckOutcome outcome;
} Run;

static bool read_launch_file(Run *run, Error *error)
{
    const CommandLine *line = run->line;
    run->path = benchmark_find(line->operands.items[0], &run->is_built_in, error);
    run->file = run->path ? launch_file_read(run->path, error) : NULL;
    if (!run->file)
        return false;
    g_autofree const char **settings = command_line_values(line, &param_option);
    for (const char **setting = settings; *setting; setting++)
        if (!launch_file_set_parameter(run->file, *setting, error))
            return false;
    const char *reference = command_line_value(line, &reference_option, NULL);
    return !reference || launch_file_set_reference(run->file, reference, error);
}

static bool read_options(Run *run, Error *error)
{
    if (!options_read_kernel(run->line, &run->compile, error) ||
        !options_read_profile(run->line, &run->profile, error) ||
        !options_open_steering(run->line, &run->compile.codegen.passes, &run->steering, error))
        return false;
    run->compile.profile = run->profile;
    run->compile.codegen.passes.listings = wants_page(run->line) ? &run->listings : NULL;
    return true;
}

static bool make_plan(Run *run, Error *error)
{
    g_autoptr(GString) log = g_string_new(NULL);
    run->plan = plan_create(run->file, extent_from_sizes(run->compile.group_size),
                            run->compile.codegen.machine.operations, log, error);
    warnings_show_log(log->str);
    if (run->plan)
        run->plan->sub_group_size = kernel_options_sub_group_size(&run->compile);
    return run->plan != NULL;
}

// It has to parse the kernels, which a built-in benchmark at its own size is spared.
static bool check_group_size(const Run *run, Error *error)
{
    const Extent size = extent_from_sizes(run->compile.group_size);
    return (run->is_built_in && !size.dimensions) ||
           plan_check_required_sizes(run->file, size, error);
}

// Before there are results, it only checks what --dump asks for.
static bool dump_buffers(const Run *run, Error *error)
{
    const Location where = {dump_option.name, 0};
    g_autofree const char **requests = command_line_values(run->line, &dump_option);
    for (const char **request = requests; *request; request++) {
        g_auto(GStrv) parts = g_strsplit(*request, "=", 2);
        if (g_strv_length(parts) != 2 || !*parts[1])
            return error_at(error, EXIT_BAD_INPUT, where, "'%s' is not ARG=FILE", *request);
        const int buffer = plan_find_buffer(run->plan, g_strstrip(parts[0]), where, error);
        if (buffer == NO_BUFFER ||
            (run->results &&
             !file_write(parts[1], g_bytes_get_data(run->results->pdata[buffer], NULL),
                         run->plan->buffers.items[buffer].size, error)))
            return false;
    }
    return true;
}

static bool explain(const Run *run, bool ran, Error *error)
{
    const Simulation *simulation = run->simulation;
    for (int i = 0; i < simulation->kernels.count; i++) {
        const LoadedKernel *kernel = simulation->kernels.items[i].loaded;
        if (!write_loop_graphs(run->line, kernel->core,
                               figure_totals_loops_of(simulation->totals, kernel->code_id), error))
            return false;
    }
    if (!wants_explanation(run->line))
        return true;
    g_auto(ExplainedRun) explained =
        explained_launches(simulation, (const Profile *)run->simulate.collector);
    const Plan *const plans[] = {run->plan, NULL};
    const LaunchWorkload again = launch_workload(plans, &run->compile, run->simulate.max_cycles);
    return write_explanation(run->line, &explained, (Rerun){ran ? &again.work : NULL, "the run"},
                             error);
}

static void look_for_cause(const Run *run, Error *failure)
{
    if (!command_line_has(run->line, &debug_option))
        reference_find_cause(run->plan, &run->simulate, run->simulation->ran_too_long, failure);
}

// The code is explained even if it faults, since that is when one wants to see it.
static bool simulate(Run *run, Error *error)
{
    run->simulation = simulation_new(run->plan, &run->compile, &run->simulate, error);
    if (!run->simulation)
        return false;
    Error after_fault;
    const bool ran = plan_walk(run->plan, &run->simulation->runner, &run->results, error);
    if (!ran)
        look_for_cause(run, error);
    else if (wants_branch_counts(run->line))
        train_on_launches(run->plan, &run->simulate);
    return explain(run, ran, ran ? error : &after_fault) && ran;
}

static json_t *input_paths(const Run *run)
{
    json_t *list = json_array();
    g_auto(GStrv) paths = plan_inputs(run->plan);
    for (char **path = paths; *path; path++)
        json_array_append_new(list, figures_text(*path));
    const char *others[] = {command_line_value(run->line, &machine_option, ""),
                            command_line_value(run->line, &sched_option, ""),
                            command_line_value(run->line, &assign_option, ""),
                            command_line_value(run->line, &cost_model_option, ""),
                            command_line_value(run->line, &choices_option, "")};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (g_file_test(others[i], G_FILE_TEST_IS_REGULAR))
            json_array_append_new(list, figures_text(others[i]));
    g_autofree const char **plugins = command_line_values(run->line, &pass_plugin_option);
    for (const char **path = plugins; *path; path++)
        json_array_append_new(list, figures_text(*path));
    return list;
}

static json_t *gather_figures(const Run *run)
{
    const bool has_c_reference = run->is_built_in && run->outcome.verdict != VERDICT_NONE &&
                                 run->file->reference.kind == REFERENCE_PROGRAM &&
                                 !command_line_has(run->line, &reference_option);
    json_t *figures = figure_totals_to_json(run->simulation->totals);
    if (run->manycore)
        json_object_update_new(figures, manycore_figures(run->manycore));
    options_describe_kernel(run->line, &run->compile, figures);
    json_object_update_new(
        figures, json_pack("{so ss ss so so}", "bench", figures_text(run->line->operands.items[0]),
                           "wg", extent_text(run->plan->kernels.items[0].group_size).text, "check",
                           verdict_names[run->outcome.verdict], "reference",
                           figures_text(has_c_reference ? "C reference" : run->outcome.reference),
                           "inputs", input_paths(run)));
    g_autofree char *digest =
        command_line_has(run->line, &stats_option)
            ? output_digest(run->plan, run->results, run->outcome.verdict == VERDICT_PASS)
            : NULL;
    if (digest)
        json_object_set_new(figures, "output_digest", json_string(digest));
    return figures;
}

static bool show_on_page(const Run *run, const json_t *figures, Error *error)
{
    if (!wants_page(run->line))
        return true;
    g_auto(ExplainedRun) explained =
        explained_launches(run->simulation, (const Profile *)run->simulate.collector);
    return write_page(run->line, &explained, figures, &run->listings, error);
}

static bool report_figures(const Run *run, Error *error)
{
    warn_of_operations_not_run(&run->compile.codegen.machine, &run->simulation->totals->total);
    json_auto_t *figures = gather_figures(run);
    if (!options_add_estimates(run->line, &run->compile.codegen.machine, figures, error))
        return false;
    if (run->report == REPORT_FIGURES && !command_line_has(run->line, &quiet_option))
        figures_print(figures, takes_standard_output(run->line) ? stderr : stdout);
    if (!write_stats(run->line, figures, error) || !show_on_page(run, figures, error))
        return false;
    if (run->outcome.verdict != VERDICT_FAIL)
        return true;
    fflush(stdout);
    *error = run->outcome.mismatch;
    if (run->file->reference.kind != REFERENCE_SCALAR)
        look_for_cause(run, error);
    return false;
}

static bool measure(Run *run, Error *error)
{
    g_auto(GStrv) inputs = plan_inputs(run->plan);
    if (!check_run_outputs(run->line, inputs, error) ||
        !check_what_if(run->line, &run->compile.codegen.machine, error) ||
        !sim_options_open(run->line, &run->simulate, error))
        return false;
    const bool ok = observers_open(run->line, &run->simulate, error) &&
                    manycore_open(run->line, &run->compile.codegen.machine, &run->simulate,
                                  &run->manycore, error) &&
                    simulate(run, error) && steering_finish(run->steering, COVERS_ALL, error);
    return sim_options_close(run->line, &run->simulate, ok, error) && dump_buffers(run, error) &&
           check_results(run->plan, run->results, &run->simulate, &run->outcome, error) &&
           report_figures(run, error);
}

bool run_launch_file(const CommandLine *line, Report report, Error *error)
{
    if (line->rest_count > 0)
        return error_set(error, EXIT_BAD_INPUT,
                         "only a program takes arguments after --; a launch file takes --param");
    if (command_line_has(line, &no_run_option))
        return error_set(error, EXIT_BAD_INPUT, "--no-run is for programs, not for a launch file");
    Run run = {.line = line, .report = report};
    const bool ok =
        read_options(&run, error) && read_launch_file(&run, error) &&
        (command_line_has(line, &dry_run_option)
             ? check_group_size(&run, error)
             : make_plan(&run, error) && dump_buffers(&run, error) && measure(&run, error));
    g_free(run.outcome.reference);
    g_clear_pointer(&run.results, g_ptr_array_unref);
    g_clear_pointer(&run.simulation, simulation_free);
    manycore_free(run.manycore, &run.simulate);
    g_clear_pointer(&run.plan, plan_free);
    g_clear_pointer(&run.file, launch_file_free);
    g_free(run.path);
    ir_listings_free(&run.listings);
    g_clear_pointer(&run.steering, steering_close);
    g_clear_pointer(&run.profile, branch_counts_free);
    return observers_close(line, &run.simulate, ok, error);
}
