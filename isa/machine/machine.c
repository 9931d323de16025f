#include "isa/machine/machine.h"

#include <stddef.h>

const char *const unit_names[UNIT_COUNT + 1] = {"alu",    "mul", "load", "store",
                                                "branch", "div", "fpu",  NULL};

bool machine_needs_scheduling(const Machine *machine)
{
    for (Unit unit = 0; unit < UNIT_COUNT; unit++) {
        const UnitTiming *timing = &machine->units[unit];
        if (machine_has_unit(machine, unit) && (timing->latency > 1 || timing->busy > 1))
            return true;
    }
    return machine->slots > 1;
}

bool machine_runs_same_code(const Machine *left, const Machine *right)
{
    for (Unit unit = 0; unit < UNIT_COUNT; unit++) {
        const UnitTiming *a = &left->units[unit];
        const UnitTiming *b = &right->units[unit];
        if (a->slots != b->slots || a->latency != b->latency || a->busy != b->busy)
            return false;
    }
    return left->slots == right->slots && left->lanes == right->lanes &&
           left->registers == right->registers &&
           left->vector_registers == right->vector_registers && left->gather == right->gather;
}
