// The sections of a machine file that describe units: [alu], [mul] and so on, and [unit NAME].
#pragma once

#include "isa/machine/unit_placement.h"
#include "support/ini_file.h"

#include <glib.h>

// A machine is read in layers: each of its base files, its own file, and then the settings.
typedef struct UnitsReader {
    Machine *machine;
    Location section_given[MAX_UNITS]; // these have no file if it never was
    Location slots_given[MAX_UNITS];   // by `slots` or by `count`
    UnitSet set_in_layer;              // by either, in the current layer
    int counts[MAX_UNITS];             // not 0 for the units that are yet to be placed
} UnitsReader;

// Gives the machine the built-in units, in no slot.
UnitsReader units_reader_start(Machine *machine);
bool units_reader_takes(const UnitsReader *reader, const char *section);
bool units_reader_read(UnitsReader *reader, const IniSection *section, Error *error);

// After the machine's units have been replaced by those of the machine named at `where`.
void units_reader_adopt(UnitsReader *reader, Location where);

// Places the units that the layer has counted.
bool units_reader_end_layer(UnitsReader *reader, Error *error);

// `origin` names the file, and `width_given` is where the machine's slots were last set.
bool units_reader_finish(const UnitsReader *reader, const char *origin, Location width_given,
                         Error *error);

void units_append_text(const Machine *machine, GString *text);
