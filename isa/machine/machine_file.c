#include "isa/machine/machine_file.h"

#include "isa/machine/memories_file.h"
#include "isa/machine/platform_file.h"
#include "support/file.h"
#include "support/ini_file.h"
#include "support/text.h"

#include <string.h>

enum { DEFAULT_VECTOR_REGISTERS = 16, DEFAULT_CLOCK_MHZ = 100 };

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
} MachineKey;

static const char *const machine_keys[] = {
    "name",   "version",   "slots", "lanes", "registers", "vector_registers",
    "gather", "clock_mhz", "core",  NULL};

typedef enum UnitKey { UNIT_KEY_SLOTS, UNIT_KEY_LATENCY, UNIT_KEY_BUSY, UNIT_KEY_PENALTY } UnitKey;

static const char *const unit_keys[] = {"slots", "latency", "busy", "penalty", NULL};

typedef struct Reader {
    Machine *machine;
    Location slots_given; // for errors that show only when all is read; no file if never given
    Location unit_given[UNIT_COUNT];
    Location unit_slots_given[UNIT_COUNT];
    MemoriesReader memories;
    PlatformReader platform;
    bool is_core; // of another machine
    Error *error;
} Reader;

static bool read_number(Reader *reader, const IniEntry *entry, int low, int high, int *result)
{
    int64_t value;
    if (!text_to_integer(entry->value, low, high, &value))
        return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "%s must be a number from %d to %d, not '%s'", entry->key, low, high,
                        entry->value);
    *result = (int)value;
    return true;
}

static bool read_version(Reader *reader, const IniEntry *entry)
{
    int version = 0;
    if (!read_number(reader, entry, 1, INT32_MAX, &version))
        return false;
    return version <= MACHINE_FORMAT_VERSION ||
           error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                    "format version %d needs a newer Slotwise; this one reads up to %d", version,
                    MACHINE_FORMAT_VERSION);
}

static bool read_lanes(Reader *reader, const IniEntry *entry)
{
    int64_t lanes;
    if (!text_to_integer(entry->value, 1, MAX_LANES, &lanes) || lanes == 2 || (lanes & (lanes - 1)))
        return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "lanes must be 1, 4, 8 or 16, not '%s'", entry->value);
    reader->machine->lanes = (int)lanes;
    return true;
}

static bool read_name(Reader *reader, const IniEntry *entry)
{
    const size_t length = strlen(entry->value);
    if (length == 0 || length >= MACHINE_NAME_SIZE || strpbrk(entry->value, "\r\n"))
        return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "the name must be one line of 1 to %d bytes", MACHINE_NAME_SIZE - 1);
    g_strlcpy(reader->machine->name, entry->value, MACHINE_NAME_SIZE);
    return true;
}

static bool load(const char *name_or_path, Location where, const char *const *settings,
                 Reader reader);

// All but the name and the platform become those of another machine.
static bool read_core(Reader *reader, const IniEntry *entry)
{
    Machine core;
    g_autofree char *folder = g_path_get_dirname(entry->where.file);
    g_autofree char *name = text_find(entry->value, machine_builtin_names) >= 0 ||
                                    g_path_is_absolute(entry->value) || g_str_equal(folder, ".")
                                ? g_strdup(entry->value)
                                : g_build_filename(folder, entry->value, NULL);
    if (reader->is_core)
        return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "this machine has a core of its own, so it cannot be one");
    if (!load(name, entry->where, NULL,
              (Reader){.machine = &core, .is_core = true, .error = reader->error}))
        return false;
    if (machine_is_manycore(&core))
        return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "'%s' is a manycore, so it cannot be a core", entry->value);
    memcpy(core.name, reader->machine->name, sizeof core.name);
    core.platform = reader->machine->platform;
    core.vector_registers = core.lanes > 1 ? core.vector_registers : DEFAULT_VECTOR_REGISTERS;
    *reader->machine = core;
    reader->slots_given = entry->where;
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        reader->unit_given[unit] = reader->unit_slots_given[unit] =
            machine_has_unit(&core, unit) ? entry->where : (Location){0};
    return true;
}

static bool unknown_key(Reader *reader, const char *section, const IniEntry *entry,
                        const char *const *keys)
{
    error_at(reader->error, EXIT_BAD_INPUT, entry->where, "[%s] has no key '%s'", section,
             entry->key);
    return error_suggest(reader->error, entry->key, keys);
}

static bool read_machine_entry(Reader *reader, const IniEntry *entry)
{
    Machine *machine = reader->machine;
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
        return read_number(reader, entry, 16, MAX_REGISTERS, &machine->registers);
    case KEY_VECTOR_REGISTERS:
        return read_number(reader, entry, 8, MAX_REGISTERS, &machine->vector_registers);
    case KEY_GATHER:
        return text_to_bool(entry->value, &machine->gather) ||
               error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "gather must be yes or no, not '%s'", entry->value);
    case KEY_CLOCK_MHZ:
        return read_number(reader, entry, 1, 100000, &machine->clock_mhz);
    case KEY_CORE:
        return true; // it is read first
    default:
        return unknown_key(reader, "machine", entry, machine_keys);
    }
}

static bool read_slot_set(Reader *reader, const IniEntry *entry, SlotSet *slots)
{
    g_auto(GStrv) items = text_split_list(entry->value);
    *slots = 0;
    for (int i = 0; items[i]; i++) {
        int64_t slot;
        if (!text_to_integer(items[i], 0, MAX_SLOTS - 1, &slot))
            return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                            "'%s' is not a slot; list numbers from 0 to %d, as in 'slots = 2 3'",
                            items[i], MAX_SLOTS - 1);
        *slots |= 1u << slot;
    }
    return true;
}

static bool read_unit_entry(Reader *reader, Unit unit, const IniEntry *entry)
{
    UnitTiming *timing = &reader->machine->units[unit];
    switch (text_find(entry->key, unit_keys)) {
    case UNIT_KEY_SLOTS:
        reader->unit_slots_given[unit] = entry->where;
        return read_slot_set(reader, entry, &timing->slots);
    case UNIT_KEY_LATENCY:
        if (!read_number(reader, entry, 1, MAX_LATENCY, &timing->latency))
            return false;
        return timing->latency == 1 || (unit != UNIT_STORE && unit != UNIT_BRANCH) ||
               error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "a %s always takes effect in the next word; for a cost, use '%s'",
                        unit_names[unit], unit == UNIT_STORE ? "busy" : "penalty");
    case UNIT_KEY_BUSY:
        return read_number(reader, entry, 1, MAX_LATENCY, &timing->busy);
    case UNIT_KEY_PENALTY:
        if (unit != UNIT_BRANCH)
            return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                            "only [branch] has a penalty");
        return read_number(reader, entry, 0, MAX_LATENCY, &reader->machine->branch_penalty);
    default:
        return unknown_key(reader, unit_names[unit], entry, unit_keys);
    }
}

static bool unknown_section(Reader *reader, const IniSection *section)
{
    const char *names[UNIT_COUNT + 10] = {"machine", "memory NAME", "cache",  "mapping", "platform",
                                          "mesh",    "node",        "master", "power"};
    memcpy(names + 9, unit_names, sizeof unit_names);
    error_at(reader->error, EXIT_BAD_INPUT, section->where, "a machine has no section [%s]",
             section->name);
    return error_suggest(reader->error, section->name, names);
}

static bool read_section(Reader *reader, const IniSection *section)
{
    if (memories_reader_takes(&reader->memories, section->name))
        return memories_reader_read(&reader->memories, section, reader->error);
    if (platform_reader_takes(section->name))
        return platform_reader_read(&reader->platform, section, reader->error);
    const int unit = text_find(section->name, unit_names);
    if (unit < 0 && !text_equal(section->name, "machine"))
        return unknown_section(reader, section);
    if (unit >= 0 && !reader->unit_given[unit].file)
        reader->unit_given[unit] = section->where;
    for (int i = 0; i < section->entries.count; i++) {
        const IniEntry *entry = &section->entries.items[i];
        if (!(unit < 0 ? read_machine_entry(reader, entry) : read_unit_entry(reader, unit, entry)))
            return false;
    }
    return true;
}

static bool read_sections(Reader *reader, const IniFile *file)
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
static bool read_setting(Reader *reader, const char *setting)
{
    const Location where = {"--set", 0};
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

// NULL unless the setting names the core. Free it with g_free.
static char *core_in_setting(const char *setting)
{
    g_auto(GStrv) sides = g_strsplit(setting, "=", 2);
    const bool names_core =
        g_strv_length(sides) == 2 &&
        (text_equal(g_strstrip(sides[0]), "core") || text_equal(sides[0], "machine.core"));
    return names_core ? g_strdup(g_strstrip(sides[1])) : NULL;
}

// A core goes under the rest of the file, or of the settings, wherever it is named.
static bool read_all(Reader *reader, const IniFile *file, const char *const *settings)
{
    bool ok = true;
    for (int i = 0; ok && i < file->sections.count; i++) {
        const IniEntry *core = ini_section_find(&file->sections.items[i], "core");
        if (core && text_equal(file->sections.items[i].name, "machine"))
            ok = read_core(reader, core);
    }
    ok = ok && read_sections(reader, file);
    for (int i = 0; ok && settings && settings[i]; i++) {
        g_autofree char *core = core_in_setting(settings[i]);
        ok = !core || read_core(reader, &(IniEntry){.value = core, .where = {"--set", 0}});
    }
    for (int i = 0; ok && settings && settings[i]; i++)
        ok = read_setting(reader, settings[i]);
    return ok;
}

static bool check_unit(Reader *reader, Unit unit, const char *origin)
{
    const Machine *machine = reader->machine;
    const SlotSet slots = machine->units[unit].slots;
    const bool optional = unit == UNIT_DIV || unit == UNIT_FPU;
    if (!reader->unit_given[unit].file)
        return optional || error_at(reader->error, EXIT_BAD_INPUT, (Location){origin, 0},
                                    "there is no [%s] section; add it, with 'slots = 0' or more",
                                    unit_names[unit]);
    if (slots == 0)
        return error_at(reader->error, EXIT_BAD_INPUT, reader->unit_given[unit],
                        "[%s] is in no slot; list some, as in 'slots = 0'", unit_names[unit]);
    if (slots >> machine->slots == 0)
        return true;
    // Only a setting has no line.
    const bool was_narrowed = !reader->slots_given.line && reader->unit_slots_given[unit].line;
    error_at(reader->error, EXIT_BAD_INPUT,
             was_narrowed ? reader->slots_given : reader->unit_slots_given[unit],
             "[%s] uses slot %d, but the machine's slots are 0 to %d", unit_names[unit],
             g_bit_nth_msf(slots, -1), machine->slots - 1);
    if (was_narrowed)
        error_append(reader->error, "; set %s.slots too", unit_names[unit]);
    return false;
}

static bool finish(Reader *reader, const char *origin)
{
    if (!reader->slots_given.file)
        return error_at(reader->error, EXIT_BAD_INPUT, (Location){origin, 0},
                        "[machine] does not say how many slots there are; add 'slots = N'");
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        if (!check_unit(reader, unit, origin))
            return false;
    if (reader->machine->lanes == 1) {
        reader->machine->vector_registers = 0;
        reader->machine->gather = false;
    }
    return memories_reader_finish(&reader->memories, reader->error) &&
           platform_reader_finish(&reader->platform, reader->error);
}

static bool parse(const char *origin, const char *text, const char *const *settings, Reader reader)
{
    Machine *machine = reader.machine;
    *machine = (Machine){.name = "custom",
                         .lanes = 1,
                         .registers = MAX_REGISTERS,
                         .vector_registers = DEFAULT_VECTOR_REGISTERS,
                         .clock_mhz = DEFAULT_CLOCK_MHZ};
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        machine->units[unit] = (UnitTiming){.latency = 1, .busy = 1};

    IniFile file;
    if (!ini_file_parse(origin, text, &file, reader.error))
        return false;
    reader.memories.system = &machine->memory;
    reader.platform = platform_reader_start(machine);
    const bool ok = read_all(&reader, &file, settings) && finish(&reader, origin);
    memories_reader_clear(&reader.memories);
    ini_file_free(&file);
    return ok;
}

static bool load(const char *name_or_path, Location where, const char *const *settings,
                 Reader reader)
{
    Error *error = reader.error;
    const int builtin = text_find(name_or_path, machine_builtin_names);
    if (builtin >= 0)
        return parse(name_or_path, builtin_texts[builtin], settings, reader);
    if (!g_file_test(name_or_path, G_FILE_TEST_EXISTS)) {
        error_at(error, EXIT_BAD_INPUT, where, "'%s' is neither a built-in machine nor a file",
                 name_or_path);
        return error_suggest(error, name_or_path, machine_builtin_names);
    }
    g_autofree char *text = file_read_text(name_or_path, INI_MAX_FILE_SIZE, error);
    return text && parse(name_or_path, text, settings, reader);
}

bool machine_parse(const char *origin, const char *text, const char *const *settings,
                   Machine *machine, Error *error)
{
    return parse(origin, text, settings, (Reader){.machine = machine, .error = error});
}

bool machine_load(const char *name_or_path, const char *const *settings, Machine *machine,
                  Error *error)
{
    return load(name_or_path, (Location){"--machine", 0}, settings,
                (Reader){.machine = machine, .error = error});
}

static void append_unit(GString *text, const Machine *machine, Unit unit)
{
    const UnitTiming *timing = &machine->units[unit];
    g_string_append_printf(text, "\n[%s]\nslots =", unit_names[unit]);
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
    g_string_append_printf(text, "clock_mhz = %d\n", machine->clock_mhz);
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        if (machine_has_unit(machine, unit))
            append_unit(text, machine, unit);
    memories_append_text(&machine->memory, text);
    platform_append_text(&machine->platform, text);
    return g_string_free(text, FALSE);
}
