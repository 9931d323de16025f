#include "pipeline/cli/run_c_benchmark.h"

#include "pipeline/cli/run_options.h"
#include "pipeline/cli/run_program.h"
#include "pipeline/driver/driver.h"
#include "pipeline/launch/file/benchmarks.h"
#include "support/file.h"
#include "support/text.h"

static bool check_options(const CommandLine *line, bool is_benchmark, Error *error)
{
    static const Option *const for_kernels[] = {&method_option,         &wg_option,
                                                &sub_group_size_option, &preset_option,
                                                &param_option,          &dump_option};
    const char *name = line->operands.items[0];
    for (size_t i = 0; i < G_N_ELEMENTS(for_kernels); i++)
        if (command_line_has(line, for_kernels[i]))
            return error_set(error, EXIT_BAD_INPUT, "%s is for kernels, and %s is a C program",
                             for_kernels[i]->name, name);
    if (!is_benchmark)
        return !command_line_has(line, &reference_option) ||
               error_set(error, EXIT_BAD_INPUT,
                         "--reference is for launch files, not for a program");
    if (!text_equal(command_line_value(line, &reference_option, "none"), "none"))
        return error_set(error, EXIT_BAD_INPUT, "%s checks itself; --reference can only be none",
                         name);
    return line->rest_count == 0 || error_set(error, EXIT_BAD_INPUT, "%s takes no arguments", name);
}

// As `slotwise cc -O2 -g` would, and with -flto if there is a harness to link.
static Program *build(const char *name, const char *source, const char *harness,
                      const KernelOptions *options, Error *error)
{
    const bool for_speed = options->codegen.level == OPT_2 || options->codegen.level == OPT_3;
    DriverJob job = {.stage = STAGE_PROGRAM,
                     .clang_options = g_ptr_array_new(),
                     .line_tables = true,
                     .standard_headers = true,
                     .kernel = *options,
                     .vectorizers = {for_speed, for_speed},
                     .lto = harness ? LTO_WANTED : LTO_AS_COMPILED,
                     .machine_is_chosen = true,
                     .standard_libraries = true};
    ARRAY_PUSH(&job.inputs, (DriverInput){INPUT_C, source});
    if (harness)
        ARRAY_PUSH(&job.inputs, (DriverInput){INPUT_C, harness});
    g_autoptr(GBytes) code = driver_build(&job, error);
    driver_job_free(&job);
    return code ? program_from_bytes(name, code, error) : NULL;
}

// `exit_status` is NULL for a benchmark.
static bool build_and_run(const CommandLine *line, const char *source, Report report,
                          int *exit_status, Error *error)
{
    KernelOptions options;
    g_autoptr(BranchCounts) profile = NULL;
    g_autoptr(Steering) steering = NULL;
    if (!check_options(line, !exit_status, error) || !options_read_kernel(line, &options, error) ||
        !options_read_profile(line, &profile, error) ||
        !options_open_steering(line, &options.codegen.passes, &steering, error))
        return false;
    if (command_line_has(line, &dry_run_option))
        return true;
    options.profile = profile;
    const char *name = line->operands.items[0];
    g_autofree char *harness =
        exit_status ? NULL : file_installed_path(PROGRAMS_FOLDER "/harness/check.c");
    g_autoptr(Program) program = build(name, source, harness, &options, error);
    if (!program || !steering_finish(steering, COVERS_ALL, error))
        return false;
    if (exit_status)
        return run_linked_program(line, g_steal_pointer(&program), &options.codegen.machine, NULL,
                                  exit_status, error);
    json_auto_t *description =
        json_pack("{so s[o]}", "bench", figures_text(name), "inputs", figures_text(source));
    options_describe_kernel(line, &options, description);
    json_object_del(description, "method");
    const ProgramBenchmark benchmark = {description, report};
    int status;
    return run_linked_program(line, g_steal_pointer(&program), &options.codegen.machine, &benchmark,
                              &status, error);
}

bool run_c_benchmark(const CommandLine *line, const char *source, Report report, Error *error)
{
    return build_and_run(line, source, report, NULL, error);
}

bool run_c_file(const CommandLine *line, Report report, int *exit_status, Error *error)
{
    return build_and_run(line, line->operands.items[0], report, exit_status, error);
}
