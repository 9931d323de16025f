// A machine is read in layers, each over the last: the files that `base` leads to, the farthest
// first; the machine's own file; and the settings. A `core` goes under the rest of its layer. Only
// the finished machine has to make sense, so it is checked at the end.
#include "isa/machine/machine_file.h"

#include "isa/machine/clusters_file.h"
#include "isa/machine/memories_file.h"
#include "isa/machine/operations_file.h"
#include "isa/machine/options_file.h"
#include "isa/machine/platform_file.h"
#include "isa/machine/units_file.h"
#include "support/file.h"
#include "support/ini_file.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_VECTOR_REGISTERS = 16, DEFAULT_CLOCK_MHZ = 100, MAX_BASES = 32 };

#define DEFAULT_NAME "custom"
#define SETTINGS_LOCATION ((Location){"--set", 0})

const char *const machine_builtin_names[] = {
#define MACHINE(name, text) name,
#include "isa/builtin_machines.inc"
#undef MACHINE
    NULL};

static const char *const builtin_texts[] = {
#define MACHINE(name, text) text,
#include "isa/builtin_machines.inc"
#undef MACHINE
};

typedef enum MachineKey {
    KEY_NAME,
    KEY_VERSION,
    KEY_SLOTS,
    KEY_LANES,
    KEY_REGISTERS,
    KEY_VECTOR_REGISTERS,
    KEY_GATHER,
    KEY_CLOCK_MHZ,
    KEY_CORE,
    KEY_BASE,
} MachineKey;

static const char *const machine_keys[] = {
    "name",   "version",   "slots", "lanes", "registers", "vector_registers",
    "gather", "clock_mhz", "core",  "base",  NULL};

// The machine's own file, or one of its bases. Locations point into it until all is read.
typedef struct Layer {
    IniFile file;
    char *identity; // a built-in's name or a file's real path; NULL for bare text
} Layer;

typedef struct MachineReader {
    Machine *machine;
    Layer layers[1 + MAX_BASES]; // the machine's own file, then its base, then that one's
    int layer_count;
    Location clusters_given;
    Location slots_given; // for errors that show only when all is read; no file if never given
    UnitsReader units;
    OperationsReader operations;
    MemoriesReader memories;
    PlatformReader platform;
    bool is_core; // of another machine
    Error *error;
} MachineReader;

static bool read_number(MachineReader *reader, const IniEntry *entry, int low, int high,
                        int *result)
{
    return ini_entry_number(entry, low, high, result, reader->error);
}

static bool read_version(MachineReader *reader, const IniEntry *entry)
{
    int version = 0;
    if (!read_number(reader, entry, 1, INT32_MAX, &version))
        return false;
    return version <= MACHINE_FORMAT_VERSION ||
           error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                    "format version %d needs a newer Slotwise; this one reads up to %d", version,
                    MACHINE_FORMAT_VERSION);
}

static bool read_lanes(MachineReader *reader, const IniEntry *entry)
{
    int64_t lanes;
    if (!text_to_integer(entry->value, 1, MAX_LANES, &lanes) || (lanes & (lanes - 1)))
        return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "lanes must be 1, 2, 4, 8, 16 or 32, not '%s'", entry->value);
    reader->machine->lanes = (int)lanes;
    return true;
}

static bool read_name(MachineReader *reader, const IniEntry *entry)
{
    const size_t length = strlen(entry->value);
    if (length == 0 || length >= MACHINE_NAME_SIZE || strpbrk(entry->value, "\r\n"))
        return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "the name must be one line of 1 to %d bytes", MACHINE_NAME_SIZE - 1);
    g_strlcpy(reader->machine->name, entry->value, MACHINE_NAME_SIZE);
    return true;
}

// What `entry` names: a built-in machine, or a path from the folder of the entry's own file. Free
// it with g_free.
static char *named_machine(const IniEntry *entry)
{
    g_autofree char *folder = g_path_get_dirname(entry->where.file);
    return text_find(entry->value, machine_builtin_names) >= 0 || !*entry->value ||
                   g_path_is_absolute(entry->value) || g_str_equal(folder, ".")
               ? g_strdup(entry->value)
               : g_build_filename(folder, entry->value, NULL);
}

static bool load(const char *name_or_path, Location where, const char *const *settings,
                 MachineReader reader);

// All but the name and the platform become those of another machine.
static bool read_core(MachineReader *reader, const IniEntry *entry)
{
    Machine core;
    g_autofree char *name = named_machine(entry);
    if (reader->is_core)
        return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "this machine has a core of its own, so it cannot be one");
    if (!load(name, entry->where, NULL,
              (MachineReader){.machine = &core, .is_core = true, .error = reader->error}))
        return false;
    if (machine_is_manycore(&core))
        return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "'%s' is a manycore, so it cannot be a core", entry->value);
    memcpy(core.name, reader->machine->name, sizeof core.name);
    core.platform = reader->machine->platform;
    core.vector_registers = core.lanes > 1 ? core.vector_registers : DEFAULT_VECTOR_REGISTERS;
    *reader->machine = core;
    reader->slots_given = reader->clusters_given = entry->where;
    units_reader_adopt(&reader->units, entry->where);
    operations_reader_adopt(&reader->operations, entry->where);
    return true;
}

static bool unknown_key(MachineReader *reader, const IniEntry *entry)
{
    const char *keys[KEY_BASE + 1 + OPTION_COUNT + 1];
    memcpy(keys, machine_keys, (KEY_BASE + 1) * sizeof *keys);
    memcpy(keys + KEY_BASE + 1, machine_option_names, sizeof machine_option_names);
    error_at(reader->error, EXIT_BAD_INPUT, entry->where, "[machine] has no key '%s'", entry->key);
    return error_suggest(reader->error, entry->key, keys);
}

static bool read_machine_entry(MachineReader *reader, const IniEntry *entry)
{
    Machine *machine = reader->machine;
    const int option = text_find(entry->key, machine_option_names);
    if (option == OPTION_CLUSTERS)
        reader->clusters_given = entry->where;
    if (option >= 0)
        return machine_option_read(machine, (MachineOption)option, entry, reader->error);
    switch (text_find(entry->key, machine_keys)) {
    case KEY_NAME:
        return read_name(reader, entry);
    case KEY_VERSION:
        return read_version(reader, entry);
    case KEY_SLOTS:
        reader->slots_given = entry->where;
        return read_number(reader, entry, 1, MAX_SLOTS, &machine->slots);
    case KEY_LANES:
        return read_lanes(reader, entry);
    case KEY_REGISTERS:
        return read_number(reader, entry, 16, MAX_SCALAR_REGISTERS, &machine->registers);
    case KEY_VECTOR_REGISTERS:
        return read_number(reader, entry, 8, MAX_VECTOR_REGISTERS, &machine->vector_registers);
    case KEY_GATHER:
        return text_to_bool(entry->value, &machine->gather) ||
               error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "gather must be yes or no, not '%s'", entry->value);
    case KEY_CLOCK_MHZ:
        return read_number(reader, entry, 1, 100000, &machine->clock_mhz);
    case KEY_CORE:
    case KEY_BASE:
        return true; // they are read first
    default:
        return unknown_key(reader, entry);
    }
}

static bool unknown_section(MachineReader *reader, const IniSection *section)
{
    enum { FIXED = 11 };
    const char *names[FIXED + MAX_UNITS + 1] = {
        "machine",  "unit NAME", "operation NAME", "memory NAME", "cache", "mapping",
        "platform", "mesh",      "node",           "master",      "power"};
    machine_list_units(reader->machine, names + FIXED);
    error_at(reader->error, EXIT_BAD_INPUT, section->where, "a machine has no section [%s]",
             section->name);
    return error_suggest(reader->error, section->name, names);
}

static bool read_section(MachineReader *reader, const IniSection *section)
{
    if (memories_reader_takes(&reader->memories, section->name))
        return memories_reader_read(&reader->memories, section, reader->error);
    if (platform_reader_takes(section->name))
        return platform_reader_read(&reader->platform, section, reader->error);
    if (units_reader_takes(&reader->units, section->name))
        return units_reader_read(&reader->units, section, reader->error);
    if (!text_equal(section->name, "machine"))
        return operations_reader_takes(&reader->operations, section->name)
                   ? operations_reader_read(&reader->operations, section, reader->error)
                   : unknown_section(reader, section);
    for (int i = 0; i < section->entries.count; i++)
        if (!read_machine_entry(reader, &section->entries.items[i]))
            return false;
    return true;
}

static bool read_sections(MachineReader *reader, const IniFile *file)
{
    for (int i = 0; i < file->sections.count; i++) {
        const IniSection *section = &file->sections.items[i];
        for (int j = 0; j < i; j++)
            if (text_equal(section->name, file->sections.items[j].name))
                return error_at(reader->error, EXIT_BAD_INPUT, section->where,
                                "[%s] already stands on line %d; merge the two", section->name,
                                file->sections.items[j].where.line);
        if (!read_section(reader, section))
            return false;
    }
    return true;
}

// "section.key=value", where the section is [machine] if left out.
static bool read_setting(MachineReader *reader, const char *setting)
{
    const Location where = SETTINGS_LOCATION;
    g_auto(GStrv) sides = g_strsplit(setting, "=", 2);
    if (g_strv_length(sides) != 2)
        return error_at(reader->error, EXIT_BAD_INPUT, where,
                        "'%s' must be KEY=VALUE, as in mul.latency=2", setting);
    char machine_section[] = "machine";
    char *path = g_strstrip(sides[0]);
    char *dot = strrchr(path, '.');
    if (dot)
        *dot = '\0';
    IniEntry entry = {dot ? dot + 1 : path, g_strstrip(sides[1]), where};
    const IniSection section = {dot ? path : machine_section, where, {&entry, 1, 1}};
    return read_section(reader, &section);
}

// The last value that the settings give a key of [machine], or NULL. Free it with g_free.
static char *value_in_settings(const char *const *settings, const char *key)
{
    g_autofree char *in_full = g_strconcat("machine.", key, NULL);
    char *value = NULL;
    for (int i = 0; settings && settings[i]; i++) {
        g_auto(GStrv) sides = g_strsplit(settings[i], "=", 2);
        if (g_strv_length(sides) == 2 &&
            (text_equal(g_strstrip(sides[0]), key) || text_equal(sides[0], in_full))) {
            g_free(value);
            value = g_strdup(g_strstrip(sides[1]));
        }
    }
    return value;
}

static const IniEntry *entry_in_file(const IniFile *file, const char *key)
{
    for (int i = 0; i < file->sections.count; i++)
        if (text_equal(file->sections.items[i].name, "machine"))
            return ini_section_find(&file->sections.items[i], key);
    return NULL;
}

static bool read_layer(MachineReader *reader, const IniFile *file)
{
    const IniEntry *core = entry_in_file(file, "core");
    g_strlcpy(reader->machine->name, DEFAULT_NAME, MACHINE_NAME_SIZE);
    return (!core || read_core(reader, core)) && read_sections(reader, file) &&
           units_reader_end_layer(&reader->units, reader->error);
}

// The units that the settings leave alone follow a change of width, unless they were already wrong.
static void scale_units(MachineReader *reader, int old_slots, int old_clusters)
{
    Machine *machine = reader->machine;
    UnitSet units = 0;
    for (Unit unit = 0; old_slots > 0 && unit < machine_units_end(machine); unit++)
        if (machine_has_unit(machine, unit) && machine->units[unit].slots >> old_slots == 0)
            units |= 1u << unit;
    units &= ~reader->units.set_in_layer;
    if (units != 0)
        machine_scale_units(machine, old_slots, old_clusters, units);
}

static bool read_settings(MachineReader *reader, const char *const *settings)
{
    g_autofree char *core = value_in_settings(settings, "core");
    if (core && !read_core(reader, &(IniEntry){.value = core, .where = SETTINGS_LOCATION}))
        return false;
    const int old_slots = reader->machine->slots;
    const int old_clusters = reader->machine->clusters;
    for (int i = 0; settings && settings[i]; i++)
        if (!read_setting(reader, settings[i]))
            return false;
    scale_units(reader, old_slots, old_clusters);
    return units_reader_end_layer(&reader->units, reader->error);
}

// Takes `identity`.
static bool add_layer(MachineReader *reader, const char *origin, const char *text, char *identity)
{
    Layer *layer = &reader->layers[reader->layer_count];
    if (!ini_file_parse(origin, text, &layer->file, reader->error)) {
        g_free(identity);
        return false;
    }
    layer->identity = identity;
    reader->layer_count++;
    return true;
}

static bool add_named_layer(MachineReader *reader, const char *name_or_path, Location where)
{
    Error *error = reader->error;
    const int builtin = text_find(name_or_path, machine_builtin_names);
    if (builtin < 0 && !g_file_test(name_or_path, G_FILE_TEST_EXISTS)) {
        error_at(error, EXIT_BAD_INPUT, where, "'%s' is neither a built-in machine nor a file",
                 name_or_path);
        return error_suggest(error, name_or_path, machine_builtin_names);
    }
    g_autofree char *identity =
        builtin >= 0 ? g_strdup(machine_builtin_names[builtin]) : realpath(name_or_path, NULL);
    for (int i = 0; identity && i < reader->layer_count; i++)
        if (g_strcmp0(identity, reader->layers[i].identity) == 0)
            return error_at(error, EXIT_BAD_INPUT, where,
                            "the bases go in a circle: '%s' would start from itself", name_or_path);
    if (reader->layer_count > MAX_BASES)
        return error_at(error, EXIT_BAD_INPUT, where, "a machine goes back at most %d bases",
                        MAX_BASES);
    g_autofree char *text = builtin >= 0 ? g_strdup(builtin_texts[builtin])
                                         : file_read_text(name_or_path, INI_MAX_FILE_SIZE, error);
    return text && add_layer(reader, name_or_path, text, g_steal_pointer(&identity));
}

// A base in the settings replaces that of the machine's own file.
static bool add_bases(MachineReader *reader, const char *const *settings)
{
    g_autofree char *set_base = value_in_settings(settings, "base");
    const IniEntry setting = {.value = set_base, .where = SETTINGS_LOCATION};
    const IniEntry *base = set_base ? &setting : entry_in_file(&reader->layers[0].file, "base");
    while (base) {
        g_autofree char *name = named_machine(base);
        if (!add_named_layer(reader, name, base->where))
            return false;
        base = entry_in_file(&reader->layers[reader->layer_count - 1].file, "base");
    }
    return true;
}

static bool finish(MachineReader *reader)
{
    const char *origin = reader->layers[0].file.path;
    if (!reader->slots_given.file)
        return error_at(reader->error, EXIT_BAD_INPUT, (Location){origin, 0},
                        "[machine] does not say how many slots there are; add 'slots = N'");
    if (reader->machine->lanes == 1) {
        reader->machine->vector_registers = 0;
        reader->machine->gather = false;
    }
    clusters_provide_copies(&reader->units);
    return units_reader_finish(&reader->units, origin, reader->slots_given, reader->error) &&
           clusters_check(&reader->units, reader->clusters_given, reader->error) &&
           operations_reader_finish(&reader->operations, reader->error) &&
           memories_reader_finish(&reader->memories, reader->error) &&
           platform_reader_finish(&reader->platform, reader->error);
}

// The reader has the machine's own file as its one layer.
static bool read_machine(MachineReader *reader, const char *const *settings)
{
    Machine *machine = reader->machine;
    *machine = (Machine){.lanes = 1,
                         .registers = NARROW_REGISTERS,
                         .vector_registers = DEFAULT_VECTOR_REGISTERS,
                         .clusters = 1,
                         .clock_mhz = DEFAULT_CLOCK_MHZ};
    reader->units = units_reader_start(machine);
    reader->operations.machine = reader->memories.machine = machine;
    reader->platform = platform_reader_start(machine);
    bool ok = add_bases(reader, settings);
    for (int i = reader->layer_count - 1; ok && i >= 0; i--)
        ok = read_layer(reader, &reader->layers[i].file);
    ok = ok && read_settings(reader, settings) && finish(reader);

    operations_reader_clear(&reader->operations);
    memories_reader_clear(&reader->memories);
    for (int i = 0; i < reader->layer_count; i++) {
        ini_file_free(&reader->layers[i].file);
        g_free(reader->layers[i].identity);
    }
    return ok;
}

static bool load(const char *name_or_path, Location where, const char *const *settings,
                 MachineReader reader)
{
    return add_named_layer(&reader, name_or_path, where) && read_machine(&reader, settings);
}

bool machine_parse(const char *origin, const char *text, const char *const *settings,
                   Machine *machine, Error *error)
{
    MachineReader reader = {.machine = machine, .error = error};
    return add_layer(&reader, origin, text, NULL) && read_machine(&reader, settings);
}

bool machine_load(const char *name_or_path, const char *const *settings, Machine *machine,
                  Error *error)
{
    return load(name_or_path, (Location){"--machine", 0}, settings,
                (MachineReader){.machine = machine, .error = error});
}

char *machine_to_text(const Machine *machine)
{
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "[machine]\nversion = %d\n", MACHINE_FORMAT_VERSION);
    ini_append_entry(text, "name", machine->name);
    g_string_append_printf(text, "slots = %d\nlanes = %d\nregisters = %d\n", machine->slots,
                           machine->lanes, machine->registers);
    if (machine->lanes > 1)
        g_string_append_printf(text, "vector_registers = %d\n", machine->vector_registers);
    if (machine->gather)
        g_string_append(text, "gather = yes\n");
    machine_options_append_text(machine, text);
    g_string_append_printf(text, "clock_mhz = %d\n", machine->clock_mhz);
    units_append_text(machine, text);
    operations_append_text(machine, text);
    memories_append_text(&machine->memory, text);
    platform_append_text(&machine->platform, text);
    return g_string_free(text, FALSE);
}
