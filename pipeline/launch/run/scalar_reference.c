#include "isa/machine/machine_file.h"
#include "pipeline/launch/run/reference.h"
#include "pipeline/launch/run/simulation.h"

#define REFERENCE_NAME "unoptimized scalar run"

// How much slower than the measured code the reference may be.
enum { SLOWDOWN_ALLOWED = 100 };

typedef enum ScalarOutcome { SCALAR_DONE, SCALAR_FAILED, SCALAR_STRAY_BARRIER } ScalarOutcome;

static uint64_t cycles_allowed(const SimOptions *measured)
{
    return MIN(measured->max_cycles, UINT64_MAX / SLOWDOWN_ALLOWED) * SLOWDOWN_ALLOWED;
}

static ScalarOutcome run_scalar(const Plan *plan, SimOptions simulate, GPtrArray **buffers,
                                Error *error)
{
    KernelOptions compile = {.reference = true};
    if (!machine_load("urisc", NULL, &compile.codegen.machine, error))
        return SCALAR_FAILED;
    // What the kernels print has been seen once already.
    simulate.output = fopen("/dev/null", "we");
    Simulation *simulation = simulation_new(plan, &compile, &simulate, error);
    const bool ok = simulation && plan_walk(plan, &simulation->runner, buffers, error);
    const bool strayed = simulation && simulation->met_stray_barrier;
    g_clear_pointer(&simulation, simulation_free);
    if (simulate.output)
        fclose(simulate.output);
    return ok ? SCALAR_DONE : strayed ? SCALAR_STRAY_BARRIER : SCALAR_FAILED;
}

bool reference_run_scalar(const Plan *plan, const SimOptions *measured, Expected *expected,
                          Error *error)
{
    expected->name = g_strdup(REFERENCE_NAME);
    const SimOptions simulate = {.engine = measured->engine,
                                 .max_cycles =
                                     MAX(cycles_allowed(measured), SIM_DEFAULT_MAX_CYCLES)};
    const ScalarOutcome outcome = run_scalar(plan, simulate, &expected->buffers, error);
    if (outcome == SCALAR_FAILED)
        error_append(error, "\nnote: found in the %s that results are checked against",
                     REFERENCE_NAME);
    return outcome == SCALAR_DONE;
}

void reference_blame_stray_barrier(const Plan *plan, const SimOptions *measured, Error *failure)
{
    const SimOptions simulate = {
        .engine = measured->engine,
        .max_cycles =
            MIN(cycles_allowed(measured), MAX(measured->max_cycles, SIM_DEFAULT_MAX_CYCLES))};
    g_autoptr(GPtrArray) buffers = NULL;
    Error cause;
    if (run_scalar(plan, simulate, &buffers, &cause) == SCALAR_STRAY_BARRIER)
        *failure = cause;
}
