#include "pipeline/measure/launch_watch.h"

#include "pipeline/measure/launch_calls.h"

#include <string.h>

enum { MAX_NAME_LENGTH = 4096 };

static char *read_name(AddressSpace *space, uint32_t address)
{
    for (size_t length = 0; length < MAX_NAME_LENGTH; length++) {
        const char *name = (const char *)address_space_bytes(space, address, length + 1);
        if (!name || name[length] == '\0')
            return g_strdup(name);
    }
    return NULL;
}

static bool begin_launch(LaunchWatch *watch, Simulator *simulator, const uint32_t arguments[3])
{
    AddressSpace *space = simulator_space(simulator);
    const uint8_t *block = address_space_bytes(space, arguments[1], sizeof watch->block);
    if (watch->kernel || !block)
        return false;
    watch->kernel = read_name(space, arguments[0]);
    if (!watch->kernel)
        return false;
    memcpy(&watch->block, block, sizeof watch->block);
    watch->total_before = simulator_figures(simulator);
    watch->kernel_before = core_figures_in_kernel(watch->core, watch->kernel);
    return true;
}

static bool end_launch(LaunchWatch *watch, Simulator *simulator)
{
    g_autofree char *kernel = g_steal_pointer(&watch->kernel);
    if (!kernel)
        return false;
    LaunchFigures launch = {kernel, &watch->block, simulator_figures(simulator),
                            core_figures_in_kernel(watch->core, kernel)};
    sim_figures_subtract(&launch.total, &watch->total_before);
    sim_figures_subtract(&launch.in_kernel, &watch->kernel_before);
    figure_totals_add(watch->launches, launch_figures_to_json(&launch, &watch->launches->machine));
    return true;
}

static bool tell_facts(const Machine *machine, Simulator *simulator, uint32_t address)
{
    CoreFacts facts = {.clock_mhz = machine->clock_mhz, .lanes = machine->lanes};
    if (machine_is_manycore(machine)) {
        facts.workers = platform_workers(&machine->platform);
        facts.node_global_bytes = platform_global_bytes(&machine->platform);
    }
    g_strlcpy(facts.name, machine->name, sizeof facts.name);
    uint8_t *bytes = address_space_bytes(simulator_space(simulator), address, sizeof facts);
    return bytes && memcpy(bytes, &facts, sizeof facts);
}

static SimCallOutcome serve(SimPlatform *platform, Simulator *simulator, uint32_t number,
                            const uint32_t arguments[3], uint32_t *result, Error *error)
{
    LaunchWatch *watch = (LaunchWatch *)platform;
    *result = 0;
    if ((number == SYS_LAUNCH_BEGIN && begin_launch(watch, simulator, arguments)) ||
        (number == SYS_LAUNCH_END && end_launch(watch, simulator)) ||
        (number == SYS_CORE_FACTS &&
         tell_facts(&watch->launches->machine, simulator, arguments[0])))
        return SIM_CALL_DONE;
    error_at(error, EXIT_FAILED, (Location){program_name(watch->core->program), 0},
             "system call %u is unknown on a single core, or has bad arguments", number);
    return SIM_CALL_FAILED;
}

LaunchWatch launch_watch_start(const Machine *machine)
{
    return (LaunchWatch){.platform = {serve}, .launches = figure_totals_new(machine)};
}

void launch_watch_clear(LaunchWatch *watch)
{
    figure_totals_free(watch->launches);
    g_free(watch->kernel);
}

static void set_part(json_t *figures, const char *key, const SimFigures *counts,
                     const Machine *machine)
{
    json_t *part = json_object();
    figures_set_counts(part, counts, machine);
    json_object_set_new(figures, key, part);
}

json_t *launch_watch_figures(const LaunchWatch *watch)
{
    const Machine *machine = &watch->launches->machine;
    json_t *figures = figure_totals_to_json(watch->launches);
    SimFigures counts = simulator_figures(watch->core->simulator);
    figures_set_counts(figures, &counts, machine);
    json_object_set_new(figures, "code_size", json_integer(core_code_size(watch->core)));
    figures_set_accounts(figures, watch->core, false);
    figures_close_accounts(figures, machine);
    if (watch->launches->launch_count > 0) {
        sim_figures_subtract(&counts, &watch->launches->total);
        set_part(figures, "host", &counts, machine);
    } else {
        json_object_set_new(figures, "kernel_occupancy", json_null());
    }
    if (simulator_region_figures(watch->core->simulator, &counts)) {
        set_part(figures, "region", &counts, machine);
        json_t *region = json_object_get(figures, "region");
        figures_set_accounts(region, watch->core, true);
        figures_close_accounts(region, machine);
    }
    return figures;
}
