#include "isa/sim/core/elements.h"

static bool can_load(const Simulator *core, uint32_t address, int bytes)
{
    return !(address & (bytes - 1)) &&
           page_limits_allow(core->memory, DIRECTION_READ, address, bytes);
}

void access_find_elements(const Simulator *core, const Operation *access, Elements *elements)
{
    const Operand *sources = access->sources;

    elements->count = operation_is_vector(access) ? core->machine.lanes : 1;
    elements->bytes = access->form->access_bytes;
    elements->active = 0;
    const uint32_t stride = access_is_consecutive(access) ? elements->bytes : 0;
    for (int lane = 0; lane < elements->count; lane++) {
        const uint32_t address =
            core_read(core, sources[ACCESS_BASE], lane) + lane * stride +
            (core_read(core, sources[ACCESS_INDEX], lane) << sources[ACCESS_SHIFT].value);
        const bool active =
            core_allows(core, sources[ACCESS_COND], lane) &&
            core_guard_allows(core, access, lane) &&
            (!access->form->is_speculative || can_load(core, address, elements->bytes));
        elements->active |= (uint32_t)active << lane;
        elements->addresses[lane] = address;
    }
}
