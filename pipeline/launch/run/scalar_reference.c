#include "isa/machine/machine_file.h"
#include "pipeline/launch/run/reference.h"
#include "pipeline/launch/run/simulation.h"

// How much slower than the measured code the reference may be, on top of the usual limit.
enum { SLOWDOWN_ALLOWED = 100 };

bool reference_run_scalar(const Plan *plan, const SimOptions *measured, Expected *expected,
                          Error *error)
{
    expected->name = g_strdup("unoptimized scalar run");
    KernelOptions compile = {.reference = true};
    if (!machine_load("urisc", NULL, &compile.codegen.machine, error))
        return false;
    // What the kernels print has been seen once already.
    FILE *silence = fopen("/dev/null", "we");
    const uint64_t allowed =
        MIN(measured->max_cycles, UINT64_MAX / SLOWDOWN_ALLOWED) * SLOWDOWN_ALLOWED;
    const SimOptions simulate = {.engine = measured->engine,
                                 .max_cycles = MAX(allowed, SIM_DEFAULT_MAX_CYCLES),
                                 .output = silence};
    Simulation *simulation = simulation_new(plan, &compile, &simulate, error);
    const bool ok = simulation && plan_walk(plan, &simulation->runner, &expected->buffers, error);
    g_clear_pointer(&simulation, simulation_free);
    if (silence)
        fclose(silence);
    if (!ok)
        error_append(error, "\nnote: found in the %s that results are checked against",
                     expected->name);
    return ok;
}
