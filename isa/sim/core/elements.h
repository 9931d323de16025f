// Which elements of memory a load or store touches, given the registers as they stand.
#pragma once

#include "isa/sim/core/core.h"

enum { MAX_ELEMENTS = MAX_LANES * sizeof(uint32_t) };

typedef struct Elements {
    int count;
    int bytes;
    int per_lane; // more than one if a lane's bytes are accessed apart
    bool is_active[MAX_ELEMENTS];
    uint32_t addresses[MAX_ELEMENTS];
} Elements;

void access_find_elements(const Simulator *core, const Operation *access, Elements *elements);
void elements_split_into_bytes(Elements *elements);

// With `packed`, a half or a word may hold bytes, and so may lie at any address.
static inline bool element_is_aligned(const Simulator *core, uint32_t address, int bytes)
{
    return !(address & (bytes - 1)) || core->machine.packed;
}

static inline bool element_is_allowed(const Simulator *core, Direction direction, uint32_t address,
                                      int bytes)
{
    return element_is_aligned(core, address, bytes) &&
           page_limits_allow(core->memory, direction, address, bytes);
}

// The register's lane that holds the element, shifted so that the element is lowest.
static inline uint32_t element_of_register(const Simulator *core, Operand operand,
                                           const Elements *elements, int index)
{
    return core_read(core, operand, index / elements->per_lane) >> 8 * (index % elements->per_lane);
}

// The accesses that `packed` adds have a condition for each byte.
static inline bool access_is_by_byte(const Operation *access)
{
    return access->form->options >> OPTION_PACKED & 1;
}

static inline Direction access_direction(const Operation *access)
{
    return access->form->unit == UNIT_STORE ? DIRECTION_WRITE : DIRECTION_READ;
}

static inline bool access_is_consecutive(const Operation *access)
{
    return access->form->action == ACTION_LOAD || access->form->action == ACTION_STORE;
}

// An element of memory as a register holds it.
static inline uint32_t element_load(const uint8_t *element, int bytes, bool sign_extends)
{
    const uint32_t sign = sign_extends ? 1u << (8 * bytes - 1) : 0;
    uint32_t value = element[0];
    uint16_t half;
    if (bytes == sizeof half) {
        memcpy(&half, element, sizeof half);
        value = half;
    } else if (bytes == sizeof value) {
        memcpy(&value, element, sizeof value);
    }
    return (value ^ sign) - sign;
}
