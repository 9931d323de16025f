#include "isa/sim/core/elements.h"

void elements_split_into_bytes(Elements *elements)
{
    const int bytes = elements->bytes;
    for (int index = elements->count * bytes - 1; index >= 0; index--) {
        elements->addresses[index] = elements->addresses[index / bytes] + index % bytes;
        elements->is_active[index] = elements->is_active[index / bytes];
    }
    elements->count *= bytes;
    elements->per_lane *= bytes;
    elements->bytes = 1;
}

void access_find_elements(const Simulator *core, const Operation *access, Elements *elements)
{
    const Operand *sources = access->sources;

    elements->count = operation_is_vector(access) ? core->machine.lanes : 1;
    elements->bytes = access->form->access_bytes;
    elements->per_lane = 1;
    const uint32_t stride = access_is_consecutive(access) ? elements->bytes : 0;
    for (int lane = 0; lane < elements->count; lane++) {
        const uint32_t address =
            core_read(core, sources[ACCESS_BASE], lane) + lane * stride +
            (core_read(core, sources[ACCESS_INDEX], lane) << sources[ACCESS_SHIFT].value);
        elements->is_active[lane] =
            core_allows(core, sources[ACCESS_COND], lane) &&
            core_guard_allows(core, access, lane) &&
            (!access->form->is_speculative ||
             element_is_allowed(core, DIRECTION_READ, address, elements->bytes));
        elements->addresses[lane] = address;
    }
    if (!access_is_by_byte(access))
        return;
    elements_split_into_bytes(elements);
    for (int index = 0; index < elements->count; index++)
        elements->is_active[index] &=
            (uint8_t)element_of_register(core, sources[ACCESS_COND], elements, index) != 0;
}
