#include "isa/sim/core/accesses.h"

#include "isa/sim/core/timing.h"

bool access_prepare_word(Simulator *core, DecodedWord *word)
{
    return !core->timing || memory_timing_issue(core->timing, word);
}

// Leaves out the elements of a forgiven overread. Packed elements are told apart first, since some
// of those in a lane may lie in the buffer.
static bool admit(Simulator *core, const DecodedWord *word, const Operation *access,
                  Elements *elements)
{
    const Direction direction = access_direction(access);
    for (int index = 0; index < elements->count; index++) {
        const uint32_t address = elements->addresses[index];
        if (!elements->is_active[index] ||
            element_is_allowed(core, direction, address, elements->bytes))
            continue;
        if (core->machine.packed && elements->bytes > 1 && core->options.overread &&
            direction == DIRECTION_READ) {
            elements_split_into_bytes(elements);
            return admit(core, word, access, elements);
        }
        if (!element_is_aligned(core, address, elements->bytes) ||
            !access_report_overread(core, word, access, address))
            return access_report_bad_address(core, word, access, address);
        elements->is_active[index] = false;
    }
    return true;
}

static int active_lanes(const Elements *elements)
{
    int lanes = 0;
    for (int first = 0; first < elements->count; first += elements->per_lane)
        lanes += memchr(&elements->is_active[first], true, elements->per_lane) != NULL;
    return lanes;
}

static void load(const Simulator *core, const OperationForm *form, const Elements *elements,
                 uint32_t *loaded)
{
    for (int first = 0; first < elements->count; first += elements->per_lane) {
        uint8_t lane[sizeof(uint32_t)] = {0};
        for (int part = 0; part < elements->per_lane; part++)
            if (elements->is_active[first + part])
                memcpy(&lane[part], core->memory + elements->addresses[first + part],
                       elements->bytes);
        *loaded++ = element_load(lane, form->access_bytes, form->sign_extends);
    }
}

static void store(Simulator *core, Operand data, const Elements *elements)
{
    for (int index = 0; index < elements->count; index++) {
        if (!elements->is_active[index])
            continue;
        uint8_t *element = core->memory + elements->addresses[index];
        const uint32_t value = element_of_register(core, data, elements, index);
        memcpy(element, &value, elements->bytes);
        core_note_store(core, element, elements->bytes);
    }
}

bool access_perform(Simulator *core, DecodedWord *word, const Operation *access, uint32_t *loaded)
{
    Elements elements;
    access_find_elements(core, access, &elements);
    const int masked_in = operation_is_masked(access) ? active_lanes(&elements) : 0;
    if (!admit(core, word, access, &elements))
        return false;
    if (access_direction(access) == DIRECTION_READ)
        load(core, access->form, &elements, loaded);
    else
        store(core, access->sources[ACCESS_DATA], &elements);
    word->counts.active_lanes += masked_in;
    return true;
}

static bool perform_all(Simulator *core, DecodedWord *word, Unit unit)
{
    for (const Operation *access = word->operations; access < word_end(word); access++)
        if (access->form->unit == unit &&
            !access_perform(core, word, access, core->results[access->slot]))
            return false;
    return true;
}

bool access_perform_word(Simulator *core, DecodedWord *word)
{
    return access_prepare_word(core, word) && perform_all(core, word, UNIT_LOAD) &&
           perform_all(core, word, UNIT_STORE);
}
