#include "pipeline/explain/workloads.h"

#include "pipeline/driver/rebuild.h"
#include "pipeline/launch/run/simulation.h"
#include "pipeline/measure/launch_watch.h"
#include "support/file.h"

static void assume_distinct_pointers(LLVMModuleRef module)
{
    assume_aliasing(module, ALIASING_DISTINCT_POINTERS);
}

static void assume_no_aliasing(LLVMModuleRef module)
{
    assume_aliasing(module, ALIASING_NONE);
}

static ModuleEdit *edit_for(Aliasing aliasing)
{
    if (aliasing == ALIASING_AS_PROVED)
        return NULL;
    return aliasing == ALIASING_NONE ? assume_no_aliasing : assume_distinct_pointers;
}

static bool run_plan(const Plan *plan, const KernelOptions *compile, const SimOptions *simulate,
                     SimFigures *figures, GChecksum *results, Error *error)
{
    g_autoptr(Simulation) simulation = simulation_new(plan, compile, simulate, error);
    g_autoptr(GPtrArray) buffers = NULL;
    if (!simulation || !plan_walk(plan, &simulation->runner, &buffers, error))
        return false;
    sim_figures_add(figures, &simulation->totals->total);
    for (int i = 0; i < plan->buffers.count; i++)
        g_checksum_update(results, g_bytes_get_data(buffers->pdata[i], NULL),
                          (gssize)plan->buffers.items[i].size);
    return true;
}

// Saved choices and listings belong to the compilation that was asked for.
static bool run_launches(const Workload *self, const Variant *variant, SimFigures *figures,
                         GChecksum *results, Error *error)
{
    const LaunchWorkload *launches = (const LaunchWorkload *)self;
    KernelOptions compile = *launches->compile;
    compile.codegen.machine = variant->machine;
    compile.codegen.passes.steering = NULL;
    compile.codegen.passes.listings = NULL;
    compile.codegen.passes.report_times = false;
    compile.codegen.passes.hides_refusals = true;
    compile.edit = edit_for(variant->aliasing);
    const SimOptions simulate = {.max_cycles = variant->max_cycles,
                                 .output = fopen("/dev/null", "we")};
    if (!simulate.output)
        return file_error(error, "/dev/null", "write");
    bool ok = true;
    for (const Plan *const *plan = launches->plans; ok && *plan; plan++)
        ok = run_plan(*plan, &compile, &simulate, figures, results, error);
    fclose(simulate.output);
    return ok;
}

LaunchWorkload launch_workload(const Plan *const *plans, const KernelOptions *compile,
                               uint64_t max_cycles)
{
    return (LaunchWorkload){{run_launches, max_cycles}, plans, compile};
}

static bool run_program(const Workload *self, const Variant *variant, SimFigures *figures,
                        GChecksum *results, Error *error)
{
    const ProgramWorkload *original = (const ProgramWorkload *)self;
    CallLog log = {.answers = original->log->answers, .replays = true, .written = results};
    g_auto(LaunchWatch) watch = launch_watch_start(&variant->machine);
    const SimOptions simulate = {
        .max_cycles = variant->max_cycles, .platform = &watch.platform, .call_log = &log};
    g_autoptr(Core) core = core_new(program_rebuild(original->program, &variant->machine,
                                                    edit_for(variant->aliasing), NULL, error),
                                    &simulate, error);
    watch.core = core;
    int status;
    if (!core || !simulator_run(core->simulator, original->arguments, &status, error))
        return false;
    g_checksum_update(results, (const guchar *)&status, sizeof status);
    SimFigures counted;
    if (!simulator_region_figures(core->simulator, &counted))
        counted = simulator_figures(core->simulator);
    sim_figures_add(figures, &counted);
    return true;
}

ProgramWorkload program_workload(const Program *program, const char *const *arguments,
                                 const CallLog *log, uint64_t max_cycles)
{
    return (ProgramWorkload){{run_program, max_cycles}, program, arguments, log};
}
