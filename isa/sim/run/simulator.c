// Making a simulator, and setting up and ending its runs and calls.
#include "isa/sim/core/timing.h"
#include "isa/sim/reference/reference.h"
#include "isa/sim/run/block_engine.h"
#include "isa/sim/system/system.h"
#include "isa/sim/watch/watch.h"

#include <fenv.h>

enum { ARGUMENT_REGISTERS = 8, STACK_ALIGNMENT = 16 };

const char *const sim_engine_names[] = {"auto", "reference", "blocks", "jit", NULL};

static SimOptions with_defaults(SimOptions options)
{
    options.max_cycles =
        options.max_cycles ? MIN(options.max_cycles, INT64_MAX) : SIM_DEFAULT_MAX_CYCLES;
    options.input = options.input ? options.input : stdin;
    options.output = options.output ? options.output : stdout;
    options.errors = options.errors ? options.errors : stderr;
    if (options.trace || (options.driver && !options.driver->runs_whole_blocks))
        options.engine = SIM_ENGINE_REFERENCE;
    return options;
}

static bool load_program(Simulator *core, Error *error)
{
    AddressSpace *space = core->options.space;
    return space->program == core->program || address_space_load(space, core->program, error);
}

Simulator *simulator_new(const Program *program, const SimOptions *options, Error *error)
{
    const Machine *built_for = program_machine(program);
    if (options->machine && !machine_runs_same_code(options->machine, built_for)) {
        error_at(
            error, EXIT_BAD_INPUT, (Location){program_name(program), 0},
            "it was built for the machine '%s', whose slots, registers or latencies differ from "
            "those asked for; build it again, or change only penalties and memories",
            built_for->name);
        return NULL;
    }
    g_autoptr(Simulator) core = g_new0(Simulator, 1);
    core->program = program;
    core->machine = options->machine ? *options->machine : *built_for;
    core->options = with_defaults(*options);
    core->state = SIM_FINISHED;
    if (!options->space)
        core->options.space = core->own_space = address_space_new(error);
    if (!core->options.space || !load_program(core, error))
        return NULL;
    core->memory = core->options.space->memory;
    word_table_init(&core->words, program, &core->machine);
    core->files = open_files_new(&core->options);
    if (core->machine.memory.count > 0)
        core->timing = memory_timing_new(core);
    core->stop_cycles = core->options.max_cycles;
    watch_attach(core);
    if (core->options.engine != SIM_ENGINE_REFERENCE)
        block_engine_attach(core);
    return g_steal_pointer(&core);
}

void simulator_free(Simulator *simulator)
{
    if (!simulator)
        return;
    core_hand_over_counts(simulator);
    // The program may be freed next, and another one allocated in its place.
    AddressSpace *space = simulator->options.space;
    if (!simulator->own_space && space && space->program == simulator->program)
        address_space_load(space, NULL, NULL);
    block_engine_detach(simulator);
    watch_detach(simulator);
    g_clear_pointer(&simulator->tags, code_tags_free);
    memory_timing_free(simulator->timing);
    open_files_free(simulator->files);
    word_table_free(&simulator->words);
    address_space_free(simulator->own_space);
    g_free(simulator);
}

AddressSpace *simulator_space(Simulator *simulator)
{
    return simulator->options.space;
}

const Program *simulator_program(const Simulator *simulator)
{
    return simulator->program;
}

static bool simulator_start_call(Simulator *simulator, uint32_t address, const uint32_t *arguments,
                                 int argument_count, Error *error)
{
    g_assert(argument_count <= ARGUMENT_REGISTERS);
    if (!word_table_holds(&simulator->words, address))
        return error_at(error, EXIT_BAD_INPUT, (Location){program_name(simulator->program), 0},
                        "it cannot start at 0x%08x, where there is no code", address);
    if (!load_program(simulator, error) ||
        (simulator->timing && !memory_timing_start(simulator->timing, error)))
        return false;
    memset(simulator->scalars, 0, sizeof simulator->scalars);
    memset(simulator->vectors, 0,
           sizeof(Lanes) * MAX_VECTOR_REGISTERS * simulator->machine.clusters);
    memset(simulator->counters, 0, sizeof simulator->counters);
    for (int index = 0; index < argument_count; index++)
        simulator->scalars[1 + index] = arguments[index];
    simulator->scalars[REGISTER_LR] = HOST_RETURN_ADDRESS;
    simulator->stack = program_image(simulator->program)->stack;
    simulator->scalars[REGISTER_SP] = simulator->stack.end;
    simulator->pc = address;
    simulator->in_flight.count = 0;

    simulator->cycles = 0;
    simulator->platform_failed = false;
    simulator->state = SIM_RUNNING;
    return true;
}

// The top of the stack takes argv, an empty environment, and above them the strings.
static bool push_arguments(Simulator *core, const char *const *arguments, Error *error)
{
    const AddressRange stack = program_image(core->program)->stack;
    uint32_t count = 0;
    size_t size = 2 * sizeof(uint32_t);
    for (; arguments && arguments[count]; count++)
        size += sizeof(uint32_t) + strlen(arguments[count]) + 1;
    size = (size + STACK_ALIGNMENT - 1) / STACK_ALIGNMENT * STACK_ALIGNMENT;
    if (size > stack.end - stack.begin)
        return error_at(error, EXIT_BAD_INPUT, (Location){program_name(core->program), 0},
                        "its arguments take %zu bytes, but its stack has %u", size,
                        stack.end - stack.begin);
    const uint32_t argv = stack.end - (uint32_t)size;
    uint32_t string = argv + (count + 2) * sizeof string;
    memset(core->memory + argv, 0, size);
    for (uint32_t index = 0; index < count; index++) {
        memcpy(core->memory + argv + index * sizeof string, &string, sizeof string);
        string +=
            g_strlcpy((char *)core->memory + string, arguments[index], stack.end - string) + 1;
    }
    core->scalars[1] = count;
    core->scalars[2] = core->scalars[REGISTER_SP] = argv;
    core->scalars[3] = argv + (count + 1) * sizeof string;
    return true;
}

bool simulator_start_run(Simulator *simulator, const char *const *arguments, Error *error)
{
    return simulator_start_call(simulator, program_entry(simulator->program), NULL, 0, error) &&
           push_arguments(simulator, arguments, error);
}

static void run_engine(Simulator *core, uint64_t cycles)
{
    // The host may be a program that has changed its rounding, or flushes subnormals to zero.
    const bool has_floats = machine_has_unit(&core->machine, UNIT_FPU);
    fenv_t host_environment;
    if (has_floats) {
        fegetenv(&host_environment);
        fesetenv(FE_DFL_ENV);
    }
    if (core->blocks)
        block_engine_run(core, cycles);
    else
        while (core->state == SIM_RUNNING && core->cycles < cycles)
            core_step(core);
    if (has_floats)
        fesetenv(&host_environment);
    if (core->state == SIM_FINISHED)
        core->options.space->earlier_cycles += core->cycles;
}

SimState simulator_advance(Simulator *simulator, uint64_t cycles, Error *error)
{
    simulator->error = error;
    if (simulator->state == SIM_WAITING)
        simulator->state = SIM_RUNNING;
    if (simulator->state == SIM_RUNNING)
        run_engine(simulator, cycles);
    while (simulator->state >= SIM_FINISHED && simulator->region_depth > 0)
        core_mark_region(simulator, false);
    if (simulator->state == SIM_FAULTED && !simulator->platform_failed)
        fault_report(&simulator->fault, simulator->program, &simulator->words, simulator->cycles,
                     error);
    return simulator->state;
}

static bool run_to_end(Simulator *core, Error *error)
{
    SimDriver *driver = core->options.driver;
    watch_start(core);
    const SimState state =
        driver ? driver->drive(driver, core, error) : simulator_advance(core, UINT64_MAX, error);
    watch_stop(core);
    if (state != SIM_WAITING)
        return state == SIM_FINISHED;
    fault_set(&core->fault, word_table_get(&core->words, core->pc), FAULT_WHOLE_WORD,
              "the core waits, and nothing else is running that could wake it");
    return fault_report(&core->fault, core->program, &core->words, core->cycles, error);
}

bool simulator_run(Simulator *simulator, const char *const *arguments, int *exit_status,
                   Error *error)
{
    if (!simulator_start_run(simulator, arguments, error) || !run_to_end(simulator, error))
        return false;
    *exit_status = simulator->exit_status;
    return true;
}

bool simulator_call(Simulator *simulator, uint32_t address, const uint32_t *arguments,
                    int argument_count, uint32_t *result, Error *error)
{
    if (!simulator_start_call(simulator, address, arguments, argument_count, error) ||
        !run_to_end(simulator, error))
        return false;
    if (result)
        *result = simulator->scalars[1];
    return true;
}

uint64_t simulator_cycles(const Simulator *simulator)
{
    return simulator->cycles;
}

uint32_t simulator_register(const Simulator *simulator, int number)
{
    return simulator->scalars[number];
}

uint32_t simulator_lane(const Simulator *simulator, int vector, int lane)
{
    return simulator->vectors[vector][lane];
}

void simulator_set_register(Simulator *simulator, int number, uint32_t value)
{
    simulator->scalars[number] = number == 0 ? 0 : value;
}

void simulator_set_lane(Simulator *simulator, int vector, int lane, uint32_t value)
{
    simulator->vectors[vector][lane] = value;
}

const Machine *simulator_machine(const Simulator *simulator)
{
    return &simulator->machine;
}
