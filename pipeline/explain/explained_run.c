#include "pipeline/explain/explained_run.h"

ExplainedRun explained_totals(const FigureTotals *totals, const Profile *profile)
{
    return (ExplainedRun){.machine = totals->machine,
                          .cycles = totals->total.cycles,
                          .account = totals->account,
                          .profile = profile};
}

void explained_run_add(ExplainedRun *run, ExplainedCode code, const json_t *loops)
{
    code.group_size = g_strdup(code.group_size);
    code.loops = json_deep_copy(loops);
    ARRAY_PUSH(&run->codes, code);
}

ExplainedRun explained_launches(const Simulation *simulation, const Profile *profile)
{
    ExplainedRun run = explained_totals(simulation->totals, profile);
    for (int i = 0; i < simulation->kernels.count; i++) {
        const SimulatedKernel *kernel = &simulation->kernels.items[i];
        ExtentText size = extent_text(kernel->group_size);
        explained_run_add(&run,
                          (ExplainedCode){.kernel = kernel->loaded->name,
                                          .group_size = size.text,
                                          .core = kernel->loaded->core,
                                          .remarks = &kernel->compiled.remarks},
                          figure_totals_loops_of(simulation->totals, kernel->loaded->code_id));
        simulator_reset_figures(kernel->loaded->core->simulator);
    }
    return run;
}

ExplainedRun explained_program(const Core *core, const Profile *profile)
{
    SimFigures marked;
    ExplainedRun run = {.machine = *simulator_machine(core->simulator),
                        .cycles = simulator_figures(core->simulator).cycles,
                        .only_marked = simulator_region_figures(core->simulator, &marked),
                        .profile = profile};
    json_auto_t *figures = json_object();
    figures_set_accounts(figures, core, run.only_marked);
    run.account = figures_get_account(figures);
    explained_run_add(&run, (ExplainedCode){.core = core}, json_object_get(figures, "loops"));
    simulator_reset_figures(core->simulator);
    return run;
}

void explained_run_free(ExplainedRun *run)
{
    for (int i = 0; i < run->codes.count; i++) {
        g_free(run->codes.items[i].group_size);
        json_decref(run->codes.items[i].loops);
    }
    ARRAY_FREE(&run->codes);
}
