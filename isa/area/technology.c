#include "isa/area/technology.h"

#include "support/file.h"
#include "support/ini_file.h"
#include "support/text.h"

#include <stddef.h>

// No product of a coefficient and a count can then overflow.
static const double largest_coefficient = 1e9;

static const char *const operator_names[OPERATOR_COUNT] = {
    "logic_gate",       "adder",         "equality",       "selector", "shifter",
    "leading_zeros",    "population",    "multiplier",     "divider",  "float_adder",
    "float_multiplier", "float_divider", "float_converter"};

typedef enum Section { SECTION_AREA, SECTION_DELAY, SECTION_ENERGY } Section;

static const char *const section_names[] = {"area", "delay", "energy", NULL};

typedef struct Key {
    Section section;
    const char *name;
    size_t offset;
} Key;

#define AREA(name) {SECTION_AREA, #name, offsetof(Technology, area.name)}
#define DELAY(name) {SECTION_DELAY, #name, offsetof(Technology, delay.name)}
#define ENERGY(name) {SECTION_ENERGY, #name, offsetof(Technology, energy.name)}

static const Key other_keys[] = {
    AREA(steering),       AREA(flip_flop),     AREA(choice),      AREA(register_bit),
    AREA(read_port),      AREA(write_port),    AREA(bypass),      AREA(aligner),
    AREA(decoder),        AREA(address_unit),  AREA(sequencer),   AREA(loop_counter),
    DELAY(carry_save),    DELAY(cycle),        ENERGY(gate),      ENERGY(register_access),
    ENERGY(fetched_byte), ENERGY(memory_byte), ENERGY(dram_byte), ENERGY(gate_leakage)};

enum { MAX_KEYS = OPERATOR_COUNT + G_N_ELEMENTS(other_keys) };

typedef struct SectionKeys {
    const char *names[MAX_KEYS + 1];
    double *values[MAX_KEYS];
} SectionKeys;

static SectionKeys keys_of(Section section, Technology *technology)
{
    SectionKeys keys = {0};
    int count = 0;
    for (; section != SECTION_ENERGY && count < OPERATOR_COUNT; count++) {
        keys.names[count] = operator_names[count];
        keys.values[count] = section == SECTION_AREA ? &technology->area.operators[count]
                                                     : &technology->delay.operators[count];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(other_keys); i++)
        if (other_keys[i].section == section) {
            keys.names[count] = other_keys[i].name;
            keys.values[count++] = G_STRUCT_MEMBER_P(technology, other_keys[i].offset);
        }
    return keys;
}

// Areas and delays are divided by, so only an energy may be zero.
static bool read_entry(Section section, const IniEntry *entry, Technology *technology, Error *error)
{
    const SectionKeys keys = keys_of(section, technology);
    const int key = text_find(entry->key, keys.names);
    if (key < 0) {
        error_at(error, EXIT_BAD_INPUT, entry->where, "[%s] has no key '%s'",
                 section_names[section], entry->key);
        return error_suggest(error, entry->key, keys.names);
    }
    char *end;
    const double value = g_ascii_strtod(entry->value, &end);
    const double least = section == SECTION_ENERGY ? 0 : 1 / largest_coefficient;
    if (end == entry->value || *end || !(value >= least && value <= largest_coefficient))
        return error_at(error, EXIT_BAD_INPUT, entry->where,
                        "%s must be a number such as 2.5, from %g to %g, not '%s'", entry->key,
                        least, largest_coefficient, entry->value);
    *keys.values[key] = value;
    return true;
}

static bool read_section(const IniSection *section, Technology *technology, Error *error)
{
    const int index = text_find(section->name, section_names);
    if (index < 0) {
        error_at(error, EXIT_BAD_INPUT, section->where, "a technology has no section [%s]",
                 section->name);
        return error_suggest(error, section->name, section_names);
    }
    for (int i = 0; i < section->entries.count; i++)
        if (!read_entry((Section)index, &section->entries.items[i], technology, error))
            return false;
    return true;
}

static bool read_over(const char *origin, const char *text, Technology *technology, Error *error)
{
    IniFile file;
    if (!ini_file_parse(origin, text, &file, error))
        return false;
    bool ok = true;
    for (int i = 0; ok && i < file.sections.count; i++)
        ok = read_section(&file.sections.items[i], technology, error);
    ini_file_free(&file);
    return ok;
}

Technology technology_default(void)
{
    static const char text[] =
#include "isa/default_technology.inc"
        ;
    Technology technology = {0};
    Error error;
    if (!read_over("technology.ini", text, &technology, &error))
        g_error("%s", error.message);
    return technology;
}

bool technology_parse(const char *origin, const char *text, Technology *technology, Error *error)
{
    *technology = technology_default();
    return read_over(origin, text, technology, error);
}

bool technology_load(const char *path, Technology *technology, Error *error)
{
    g_autofree char *text = path ? file_read_text(path, INI_MAX_FILE_SIZE, error) : g_strdup("");
    return text && technology_parse(path ? path : "", text, technology, error);
}
