// The exposed pipeline: results that have not landed and units that are still busy, and the hazards
// that follow from them. No value is kept here. As any read before a result lands is a hazard, the
// engines write each result as soon as its word ends.
#pragma once

#include "isa/sim/core/fault.h"

enum { IN_FLIGHT_RESOURCES = REGISTER_INDEXES + MAX_SLOTS * MAX_UNITS };

typedef struct Pending {
    uint32_t origin;   // the address of the word that issued it
    uint16_t resource; // a register, or a unit in a slot
    uint8_t wait;      // how many more words cannot use it
    uint8_t slot;
} Pending;

typedef struct InFlight {
    int count;
    Pending entries[IN_FLIGHT_RESOURCES];
} InFlight;

// Checks all that can be wrong with the word whatever the registers hold. `fault` may be NULL.
bool in_flight_allows(const InFlight *in_flight, const WordTable *table, const DecodedWord *word,
                      Fault *fault);

// Moves on to the word after `word`.
void in_flight_issue(InFlight *in_flight, const Machine *machine, const DecodedWord *word);

// A result in flight follows its register, if the word rotates that.
void pending_rotate(Pending *pending, const DecodedWord *word);

// Whether the operation reads the pending register, or needs the pending unit.
bool pending_holds_up(const Pending *pending, const Operation *operation);

static inline bool pending_is_unit(const Pending *pending)
{
    return pending->resource >= REGISTER_INDEXES;
}

static inline void in_flight_restore(InFlight *in_flight, const Pending *entries, int count)
{
    in_flight->count = count;
    for (int index = 0; index < count; index++)
        in_flight->entries[index] = entries[index];
}
