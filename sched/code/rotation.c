#include "sched/code/rotation.h"

static void add_ring(const Ring *ring, RegisterFile file, RegisterSet *set)
{
    for (int i = 0; i < ring->count; i++)
        registers_add(set, register_of(file, ring->numbers[i]));
}

int rotation_target(const Rotation *rotation, int reg)
{
    const RegisterFile file = register_file(reg);
    return rotation && (int)file < ROTATING_FILES
               ? register_of(file, ring_successor(&rotation->rings[file], register_number(reg)))
               : reg;
}

RegisterSet rotation_registers(const Rotation *rotation)
{
    RegisterSet set = {0};
    if (!rotation)
        return set;
    for (RegisterFile file = 0; (int)file < ROTATING_FILES; file++)
        add_ring(&rotation->rings[file], file, &set);
    add_ring(&rotation->stages, FILE_SCALAR, &set);
    return set;
}

RegisterSet rotation_live_before(const Rotation *rotation, RegisterSet live_after)
{
    if (!rotation)
        return live_after;
    const RegisterSet moved = rotation_registers(rotation);
    RegisterSet live = registers_minus(live_after, moved);
    FOR_EACH_REGISTER (reg, &moved)
        if (registers_have(&live_after, rotation_target(rotation, reg)))
            registers_add(&live, reg);
    add_ring(&rotation->stages, FILE_SCALAR, &live);
    return live;
}

int rotation_marks(const Rotation *rotation)
{
    return !rotation ? 0
                     : (rotation->rings[FILE_SCALAR].count > 1) +
                           (rotation->rings[FILE_VECTOR].count > 1) + (rotation->stages.count > 0);
}
