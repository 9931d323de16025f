#include "isa/machine/machine.h"

#include "isa/machine/options.h"

#include "isa/machine/clusters.h"
#include "isa/machine/operations.h"

#include <stddef.h>

void machine_list_units(const Machine *machine, const char *names[MAX_UNITS + 1])
{
    for (int unit = 0; unit < machine->unit_count; unit++)
        names[unit] = machine->unit_names[unit];
    names[machine->unit_count] = NULL;
}

int machine_register_file_count(const Machine *machine)
{
    return FILE_KINDS * machine->clusters;
}

RegisterFileShape machine_register_file(const Machine *machine, RegisterFile file)
{
    static const char *const names[MAX_REGISTER_FILES] = {"scalar",    "vector",    "c1.scalar",
                                                          "c1.vector", "c2.scalar", "c2.vector",
                                                          "c3.scalar", "c3.vector"};
    return file_kind(file) == FILE_VECTOR
               ? (RegisterFileShape){names[file], 'v', machine->vector_registers, machine->lanes}
               : (RegisterFileShape){names[file], 'r', machine->registers, 1};
}

bool machine_needs_scheduling(const Machine *machine)
{
    return machine->slots > 1 || machine_longest_wait(machine) > 1;
}

int machine_spill_stalls(const Machine *machine, RegisterFile file)
{
    const MemorySystem *system = &machine->memory;
    const Memory *stack = &system->memories[memory_system_place(system, NULL, NULL, SPACE_PRIVATE)];
    if (system->count == 0 || (stack->cached && system->cache.size > 0))
        return 0;
    const int bytes = (int)sizeof(uint32_t) * machine_register_file(machine, file).lanes;
    return stack->latency + (bytes - 1) / (stack->width * stack->banks);
}

bool machine_runs_same_code(const Machine *left, const Machine *right)
{
    if (left->operations != right->operations || left->op_bytes != right->op_bytes ||
        left->unit_count != right->unit_count)
        return false;
    for (Unit unit = 0; unit < machine_units_end(left); unit++) {
        const UnitTiming *a = &left->units[unit];
        const UnitTiming *b = &right->units[unit];
        if (a->slots != b->slots || a->latency != b->latency || a->busy != b->busy)
            return false;
    }
    return left->slots == right->slots && left->lanes == right->lanes &&
           left->registers == right->registers &&
           left->vector_registers == right->vector_registers && left->gather == right->gather &&
           left->clusters == right->clusters && left->hardware_loops == right->hardware_loops &&
           machine_options(left) == machine_options(right);
}
