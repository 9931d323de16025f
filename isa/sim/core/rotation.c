#include "isa/sim/core/rotation.h"

static void shift_scalars(Simulator *core, const Ring *ring, uint32_t incoming)
{
    for (int i = 0; i < ring->count; i++) {
        const uint32_t old = core->scalars[ring->numbers[i]];
        core->scalars[ring->numbers[i]] = incoming;
        incoming = old;
    }
}

static void rotate_vectors(Simulator *core, const Ring *ring)
{
    const size_t bytes = core->machine.lanes * sizeof(uint32_t);
    Lanes last;
    memcpy(last, core->vectors[ring->numbers[ring->count - 1]], bytes);
    for (int i = ring->count - 1; i > 0; i--)
        memcpy(core->vectors[ring->numbers[i]], core->vectors[ring->numbers[i - 1]], bytes);
    memcpy(core->vectors[ring->numbers[0]], last, bytes);
}

void core_rotate(Simulator *core, const WordMarks *marks)
{
    const Ring *scalars = &marks->rings[FILE_SCALAR];
    if (scalars->count > 0)
        shift_scalars(core, scalars, core->scalars[scalars->numbers[scalars->count - 1]]);
    if (marks->rings[FILE_VECTOR].count > 0)
        rotate_vectors(core, &marks->rings[FILE_VECTOR]);
}

bool core_shift_stages(Simulator *core, const Ring *stages, bool starts_iteration)
{
    shift_scalars(core, stages, starts_iteration && core->scalars[stages->numbers[0]] != 0);
    for (int i = 0; i < stages->count; i++)
        if (core->scalars[stages->numbers[i]] != 0)
            return true;
    return false;
}
