#include "isa/machine/units_file.h"

#include "support/text.h"

typedef enum UnitKey { KEY_SLOTS, KEY_COUNT, KEY_LATENCY, KEY_BUSY, KEY_PENALTY } UnitKey;

static const char *const unit_keys[] = {"slots", "count", "latency", "busy", "penalty", NULL};

UnitsReader units_reader_start(Machine *machine)
{
    static const char *const names[BUILTIN_UNITS] = {"alu",    "mul", "load", "store",
                                                     "branch", "div", "fpu",  "copy"};
    machine->unit_count = BUILTIN_UNITS;
    for (Unit unit = 0; unit < BUILTIN_UNITS; unit++) {
        machine->units[unit] = (UnitTiming){.latency = 1, .busy = 1};
        g_strlcpy(machine->unit_names[unit], names[unit], UNIT_NAME_SIZE);
    }
    return (UnitsReader){.machine = machine};
}

static int find_unit(const Machine *machine, const char *name)
{
    const char *names[MAX_UNITS + 1];
    machine_list_units(machine, names);
    return text_find(name, names);
}

// The NAME of [unit NAME], or NULL for another section.
static const char *own_unit_name(const char *section)
{
    static const char word[] = "unit";
    const char *rest = section + MIN(strlen(section), strlen(word));
    if (g_ascii_strncasecmp(section, word, strlen(word)) != 0 || (*rest && !g_ascii_isspace(*rest)))
        return NULL;
    return rest + strspn(rest, " \t");
}

bool units_reader_takes(const UnitsReader *reader, const char *section)
{
    return own_unit_name(section) || find_unit(reader->machine, section) >= 0;
}

// A name must do as a section, a column and a value of `cause`.
static bool check_own_name(const char *name, Location where, Error *error)
{
    static const char *const taken[] = {
        "machine",  "unit",       "operation", "memory", "cache",      "mapping",
        "platform", "mesh",       "node",      "master", "power",      "none",
        "slots",    "recurrence", "registers", "calls",  "divergence", NULL};
    const size_t length = strlen(name);
    if (!g_ascii_isalpha(*name) || length >= UNIT_NAME_SIZE ||
        strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_") != length)
        return error_at(error, EXIT_BAD_INPUT, where,
                        "a unit's name is a letter and up to %d more letters, digits or '_', as in "
                        "[unit crypto]",
                        UNIT_NAME_SIZE - 2);
    return text_find(name, taken) < 0 ||
           error_at(error, EXIT_BAD_INPUT, where,
                    "'%s' has another meaning, so it cannot name a unit", name);
}

// The unit that a section describes, which [unit NAME] adds if it is new.
static bool unit_of_section(Machine *machine, const IniSection *section, Unit *unit, Error *error)
{
    const char *own = own_unit_name(section->name);
    const int found = find_unit(machine, own ? own : section->name);
    *unit = (Unit)(found >= 0 ? found : machine->unit_count);
    if (!own || found >= BUILTIN_UNITS)
        return true;
    if (found >= 0)
        return error_at(error, EXIT_BAD_INPUT, section->where,
                        "'%s' is a built-in unit; write [%s], or choose another name", own, own);
    if (!check_own_name(own, section->where, error))
        return false;
    if (machine->unit_count == MAX_UNITS)
        return error_at(error, EXIT_BAD_INPUT, section->where,
                        "a machine has at most %d units of its own", MAX_UNITS - BUILTIN_UNITS);
    g_autofree char *name = g_ascii_strdown(own, -1);
    g_strlcpy(machine->unit_names[*unit], name, UNIT_NAME_SIZE);
    machine->units[*unit] = (UnitTiming){.latency = 1, .busy = 1};
    machine->unit_count++;
    return true;
}

static bool read_slot_set(const IniEntry *entry, SlotSet *slots, Error *error)
{
    g_auto(GStrv) items = text_split_list(entry->value);
    for (int i = 0; items[i]; i++) {
        int64_t slot;
        if (!text_to_integer(items[i], 0, MAX_SLOTS - 1, &slot))
            return error_at(error, EXIT_BAD_INPUT, entry->where,
                            "'%s' is not a slot; list numbers from 0 to %d, as in 'slots = 2 3'",
                            items[i], MAX_SLOTS - 1);
        *slots |= 1u << slot;
    }
    return true;
}

static void forget_slots(UnitsReader *reader, Unit unit, Location where)
{
    reader->machine->units[unit].slots = 0;
    reader->counts[unit] = 0;
    reader->slots_given[unit] = where;
    reader->set_in_layer |= 1u << unit;
}

static bool read_entry(UnitsReader *reader, Unit unit, const IniEntry *entry, Error *error)
{
    Machine *machine = reader->machine;
    UnitTiming *timing = &machine->units[unit];
    switch (text_find(entry->key, unit_keys)) {
    case KEY_SLOTS:
        forget_slots(reader, unit, entry->where);
        return read_slot_set(entry, &timing->slots, error);
    case KEY_COUNT:
        forget_slots(reader, unit, entry->where);
        return ini_entry_number(entry, 1, MAX_SLOTS, &reader->counts[unit], error);
    case KEY_LATENCY:
        if (!ini_entry_number(entry, 1, MAX_LATENCY, &timing->latency, error))
            return false;
        return timing->latency == 1 || (unit != UNIT_STORE && unit != UNIT_BRANCH) ||
               error_at(error, EXIT_BAD_INPUT, entry->where,
                        "a %s always takes effect in the next word; for a cost, use '%s'",
                        machine->unit_names[unit], unit == UNIT_STORE ? "busy" : "penalty");
    case KEY_BUSY:
        return ini_entry_number(entry, 1, MAX_LATENCY, &timing->busy, error);
    case KEY_PENALTY:
        if (unit != UNIT_BRANCH)
            return error_at(error, EXIT_BAD_INPUT, entry->where, "only [branch] has a penalty");
        return ini_entry_number(entry, 0, MAX_LATENCY, &machine->branch_penalty, error);
    default:
        error_at(error, EXIT_BAD_INPUT, entry->where, "[%s] has no key '%s'",
                 machine->unit_names[unit], entry->key);
        return error_suggest(error, entry->key, unit_keys);
    }
}

bool units_reader_read(UnitsReader *reader, const IniSection *section, Error *error)
{
    Unit unit;
    if (!unit_of_section(reader->machine, section, &unit, error))
        return false;
    const IniEntry *count = ini_section_find(section, "count");
    if (count && ini_section_find(section, "slots"))
        return error_at(error, EXIT_BAD_INPUT, count->where,
                        "[%s] has both 'slots' and 'count'; keep one of them", section->name);
    if (!reader->section_given[unit].file)
        reader->section_given[unit] = section->where;
    for (int i = 0; i < section->entries.count; i++)
        if (!read_entry(reader, unit, &section->entries.items[i], error))
            return false;
    return true;
}

void units_reader_adopt(UnitsReader *reader, Location where)
{
    *reader = (UnitsReader){.machine = reader->machine};
    for (Unit unit = 0; unit < machine_units_end(reader->machine); unit++)
        if (machine_has_unit(reader->machine, unit))
            reader->section_given[unit] = reader->slots_given[unit] = where;
}

bool units_reader_end_layer(UnitsReader *reader, Error *error)
{
    Machine *machine = reader->machine;
    reader->set_in_layer = 0;
    // A base file may leave the machine's slots to the file that names it.
    for (Unit unit = 0; machine->slots > 0 && unit < machine_units_end(machine); unit++) {
        const int count = reader->counts[unit];
        if (count > machine->slots)
            return error_at(error, EXIT_BAD_INPUT, reader->slots_given[unit],
                            "[%s] has a count of %d, but the machine has only %d slot%s",
                            machine->unit_names[unit], count, machine->slots,
                            machine->slots == 1 ? "" : "s");
        if (count > 0)
            machine_place_unit(machine, unit, count);
        reader->counts[unit] = 0;
    }
    return true;
}

static bool check_unit(const UnitsReader *reader, Unit unit, const char *origin,
                       Location width_given, Error *error)
{
    const Machine *machine = reader->machine;
    const char *name = machine->unit_names[unit];
    const SlotSet slots = machine->units[unit].slots;
    const bool is_optional = unit > UNIT_BRANCH;
    if (!reader->section_given[unit].file)
        return is_optional ||
               error_at(error, EXIT_BAD_INPUT, (Location){origin, 0},
                        "there is no [%s] section; add it, with 'slots = 0' or more", name);
    if (slots == 0)
        return error_at(error, EXIT_BAD_INPUT, reader->section_given[unit],
                        "[%s] is in no slot; list some, as in 'slots = 0'", name);
    if (slots >> machine->slots == 0)
        return true;
    const Location given = reader->slots_given[unit];
    const bool is_inherited = given.line && !g_str_equal(given.file, width_given.file);
    error_at(error, EXIT_BAD_INPUT, is_inherited ? width_given : given,
             "[%s] uses slot %d, but the machine's slots are 0 to %d", name,
             g_bit_nth_msf(slots, -1), machine->slots - 1);
    if (is_inherited)
        error_append(error, "; give [%s] its slots or its count too", name);
    return false;
}

bool units_reader_finish(const UnitsReader *reader, const char *origin, Location width_given,
                         Error *error)
{
    for (Unit unit = 0; unit < machine_units_end(reader->machine); unit++)
        if (!check_unit(reader, unit, origin, width_given, error))
            return false;
    return true;
}

static void append_unit(const Machine *machine, Unit unit, GString *text)
{
    const UnitTiming *timing = &machine->units[unit];
    g_string_append_printf(text, "\n[%s%s]\nslots =", unit < BUILTIN_UNITS ? "" : "unit ",
                           machine->unit_names[unit]);
    for (int slot = 0; slot < machine->slots; slot++)
        if (timing->slots >> slot & 1)
            g_string_append_printf(text, " %d", slot);
    g_string_append_c(text, '\n');
    if (unit != UNIT_STORE && unit != UNIT_BRANCH)
        g_string_append_printf(text, "latency = %d\n", timing->latency);
    if (timing->busy > 1)
        g_string_append_printf(text, "busy = %d\n", timing->busy);
    if (unit == UNIT_BRANCH && machine->branch_penalty > 0)
        g_string_append_printf(text, "penalty = %d\n", machine->branch_penalty);
}

void units_append_text(const Machine *machine, GString *text)
{
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        if (machine_has_unit(machine, unit))
            append_unit(machine, unit, text);
}
