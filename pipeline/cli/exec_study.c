#include "pipeline/cli/exec_study.h"

#include "pipeline/cli/commands.h"
#include "pipeline/cli/explanation.h"
#include "pipeline/cli/observers.h"
#include "pipeline/cli/run_options.h"
#include "pipeline/explain/workloads.h"
#include "pipeline/opencl/common/study.h"

typedef struct Captures {
    const OperationTable *operations;
    GPtrArray *files;
    GPtrArray *plans; // NULL-terminated
} Captures;

static bool add_capture(Captures *captures, const char *path, Error *error)
{
    LaunchFile *file = launch_file_read(path, error);
    if (!file)
        return false;
    g_ptr_array_add(captures->files, file);
    g_autoptr(GString) shown_before = g_string_new(NULL);
    Plan *plan = plan_create(file, (Extent){0}, captures->operations, shown_before, error);
    if (plan)
        g_ptr_array_add(captures->plans, plan);
    return plan != NULL;
}

static bool read_captures(const char *folder, Captures *captures, Error *error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".ini") && !add_capture(captures, path, error))
            return false;
    }
    return true;
}

static bool explain_with_reruns(const CommandLine *line, const ExplainedRun *run,
                                const ExecRecords *records, Error *error)
{
    const PlatformSettings *settings = records->settings;
    CommandLine compiler_line;
    if (!command_line_parse(&opencl_compile_command, settings->compiler_words, &compiler_line,
                            error))
        return false;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)launch_file_free);
    g_autoptr(GPtrArray) plans =
        g_ptr_array_new_null_terminated(1, (GDestroyNotify)plan_free, true);
    KernelOptions compile;
    const bool has_read =
        options_read_kernel_for(&compiler_line, &settings->machine, &compile, error) &&
        read_captures(records->captures, &(Captures){settings->machine.operations, files, plans},
                      error);
    const LaunchWorkload again =
        launch_workload((const Plan *const *)plans->pdata, &compile, settings->max_cycles);
    g_autofree char *subject =
        g_strdup_printf("%u captured launch%s", plans->len, plans->len == 1 ? "" : "es");
    const Rerun rerun = {has_read && plans->len > 0 ? &again.work : NULL, subject};
    const bool written = write_explanation(line, run, rerun, error);
    command_line_free(&compiler_line);
    return has_read && written;
}

static bool explain(const CommandLine *line, const StudiedKernels *kernels, const Profile *profile,
                    const ExecRecords *records, Error *error)
{
    g_auto(ExplainedRun) run = explained_totals(records->totals, profile);
    for (int i = 0; i < kernels->count; i++) {
        const StudiedKernel *kernel = &kernels->items[i];
        explained_run_add(&run,
                          (ExplainedCode){.kernel = kernel->name,
                                          .group_size = kernel->group_size,
                                          .core = kernel->core,
                                          .remarks = &kernel->remarks,
                                          .source = kernel->source},
                          figure_totals_loops_of(records->totals, kernel->code_id));
    }
    return command_line_has(line, &what_if_option)
               ? explain_with_reruns(line, &run, records, error)
               : write_explanation(line, &run, (Rerun){0}, error);
}

static bool fill_profile(Profile *profile, const StudiedKernels *kernels, const char *journal_path,
                         Error *error)
{
    bool ok = true;
    for (int i = 0; ok && i < kernels->count; i++) {
        const StudiedKernel *kernel = &kernels->items[i];
        SlotCostsArray slots = {0};
        ok = study_read_costs(journal_path, kernel, &slots, error);
        profile_add(profile, kernel->core->program, &slots, kernel->source ? kernel->source : "");
        ARRAY_FREE(&slots);
    }
    return ok;
}

bool exec_write_studies(const CommandLine *line, const ExecRecords *records, Error *error)
{
    g_autofree const char **paths = command_line_values(line, &profile_option);
    if (!wants_explanation(line) && !*paths)
        return true;
    StudiedKernels kernels = {0};
    Profile *profile = profile_new();
    profile->machine = records->totals->machine;
    bool ok = study_read_kernels(records->journal, &kernels, error) &&
              fill_profile(profile, &kernels, records->journal_path, error);
    for (const char **path = paths; ok && *path; path++)
        ok = profile_write(profile, *path, error);
    ok = ok && (!wants_explanation(line) || explain(line, &kernels, profile, records, error));
    profile_free(profile);
    studied_kernels_free(&kernels);
    return ok;
}
