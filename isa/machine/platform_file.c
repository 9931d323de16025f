#include "isa/machine/platform_file.h"

#include "isa/machine/memories_file.h"
#include "support/text.h"

#include <stddef.h>
#include <string.h>

enum { MAX_DELAY = 1000000, MIN_MEMORY = 1 << 10 };

typedef struct PlatformKey {
    const char *section;
    const char *name;
    size_t offset;
    int usual;
    int low;
    int high;
    const char *const *choices; // or NULL for a number
} PlatformKey;

static const char *const kind_names[] = {"none", "metal", "arachnoc", NULL};
static const char *const policy_names[] = {"none", "gate", NULL};

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments name members
#define KEY(section, name, ...) {#section, #name, offsetof(Platform, section.name), __VA_ARGS__}

static const PlatformKey keys[] = {
    {"platform", "kind", offsetof(Platform, kind), PLATFORM_NONE, 0, 0, kind_names},
    KEY(mesh, width, 3, 1, MAX_MESH_SIDE, NULL),
    KEY(mesh, height, 3, 1, MAX_MESH_SIDE, NULL),
    KEY(mesh, workers, 0, 0, MAX_MESH_SIDE *MAX_MESH_SIDE - 1, NULL),
    KEY(mesh, master_x, MESH_CENTRE, MESH_CENTRE, MAX_MESH_SIDE - 1, NULL),
    KEY(mesh, master_y, MESH_CENTRE, MESH_CENTRE, MAX_MESH_SIDE - 1, NULL),
    KEY(mesh, link_bytes, 4, 1, 256, NULL),
    KEY(mesh, link_cycles, 1, 0, MAX_DELAY, NULL),
    KEY(mesh, router_cycles, 2, 1, MAX_DELAY, NULL),
    KEY(mesh, packet_bytes, 64, 4, 1 << 16, NULL),
    KEY(node, cores, 8, 1, MAX_NODE_CORES, NULL),
    KEY(node, data_memory, 256 << 10, MIN_MEMORY, MAX_NODE_MEMORY, NULL),
    KEY(node, code_memory, 256 << 10, MIN_MEMORY, MAX_NODE_MEMORY, NULL),
    KEY(node, dispatch_cycles, 4, 0, MAX_DELAY, NULL),
    KEY(node, atomic_cycles, 2, 0, MAX_DELAY, NULL),
    KEY(node, batch, 1, 1, 1024, NULL),
    KEY(node, stacks, 32, 1, MAX_NODE_TASKS, NULL),
    KEY(master, data_memory, 256 << 10, MIN_MEMORY, MAX_NODE_MEMORY, NULL),
    KEY(master, code_memory, 256 << 10, MIN_MEMORY, MAX_NODE_MEMORY, NULL),
    KEY(master, dispatch_cycles, 4, 0, MAX_DELAY, NULL),
    KEY(master, interrupt_cycles, 8, 0, MAX_DELAY, NULL),
    KEY(master, applications, 1, 1, MAX_APPLICATIONS, NULL),
    KEY(power, policy, POWER_ALWAYS_ON, 0, 0, policy_names),
    KEY(power, idle_cycles, 500, 0, INT32_MAX, NULL),
    KEY(power, wake_cycles, 100, 0, MAX_DELAY, NULL),
    KEY(power, heat_limit, 0, 0, INT32_MAX, NULL),
    KEY(power, cooling, 50, 1, 100, NULL),
    KEY(power, hot_node, 0, 0, MAX_MESH_SIDE *MAX_MESH_SIDE - 1, NULL),
};

enum { KEY_COUNT = G_N_ELEMENTS(keys) };
_Static_assert((int)KEY_COUNT <= MAX_PLATFORM_KEYS, "the reader has a place for each key");
_Static_assert(sizeof(Platform) == KEY_COUNT * sizeof(int), "each member is an int with a key");

static int value_of(const Platform *platform, const PlatformKey *key)
{
    int value;
    memcpy(&value, (const char *)platform + key->offset, sizeof value);
    return value;
}

static void set_value(Platform *platform, const PlatformKey *key, int value)
{
    memcpy((char *)platform + key->offset, &value, sizeof value);
}

PlatformReader platform_reader_start(Machine *machine)
{
    for (int i = 0; i < KEY_COUNT; i++)
        set_value(&machine->platform, &keys[i], keys[i].usual);
    return (PlatformReader){.machine = machine};
}

bool platform_reader_takes(const char *section)
{
    for (int i = 0; i < KEY_COUNT; i++)
        if (text_equal(section, keys[i].section))
            return true;
    return false;
}

static bool read_value(const PlatformKey *key, const IniEntry *entry, int64_t *value, Error *error)
{
    if (key->choices) {
        *value = text_find(entry->value, key->choices);
        if (*value >= 0)
            return true;
        error_at(error, EXIT_BAD_INPUT, entry->where, "there is no %s '%s'", key->name,
                 entry->value);
        return error_suggest(error, entry->value, key->choices);
    }
    if (key->high != MAX_NODE_MEMORY)
        return text_to_integer(entry->value, key->low, key->high, value) ||
               error_at(error, EXIT_BAD_INPUT, entry->where,
                        "%s must be a number from %d to %d, not '%s'", key->name, key->low,
                        key->high, entry->value);
    uint32_t size;
    if (!memories_read_size(entry, MAX_NODE_MEMORY, &size, error))
        return false;
    *value = size;
    return size >= MIN_MEMORY || error_at(error, EXIT_BAD_INPUT, entry->where,
                                          "%s must be at least 1K, not %u bytes", key->name, size);
}

static bool read_entry(PlatformReader *reader, const char *section, const IniEntry *entry,
                       Error *error)
{
    const char *names[KEY_COUNT + 1] = {0};
    for (int i = 0, count = 0; i < KEY_COUNT; i++) {
        if (!text_equal(section, keys[i].section))
            continue;
        names[count++] = keys[i].name;
        if (!text_equal(entry->key, keys[i].name))
            continue;
        int64_t value;
        if (!read_value(&keys[i], entry, &value, error))
            return false;
        set_value(&reader->machine->platform, &keys[i], (int)value);
        reader->given[i] = entry->where;
        return true;
    }
    error_at(error, EXIT_BAD_INPUT, entry->where, "[%s] has no key '%s'", section, entry->key);
    return error_suggest(error, entry->key, names);
}

bool platform_reader_read(PlatformReader *reader, const IniSection *section, Error *error)
{
    for (int i = 0; i < section->entries.count; i++)
        if (!read_entry(reader, section->name, &section->entries.items[i], error))
            return false;
    return true;
}

// Where a member was given, or else where the platform was.
static Location place_of(const PlatformReader *reader, const int *member)
{
    const size_t offset = (const char *)member - (const char *)&reader->machine->platform;
    for (int i = 0; i < KEY_COUNT; i++)
        if (keys[i].offset == offset && reader->given[i].file)
            return reader->given[i];
    return reader->given[0];
}

static bool check_single_core(const PlatformReader *reader, Error *error)
{
    for (int i = 1; i < KEY_COUNT && !reader->given[0].file; i++)
        if (reader->given[i].file)
            return error_at(error, EXIT_BAD_INPUT, reader->given[i],
                            "only a manycore has %s.%s; use metal or arachnoc, or set "
                            "platform.kind to one of them",
                            keys[i].section, keys[i].name);
    return true;
}

bool platform_reader_finish(PlatformReader *reader, Error *error)
{
    const Platform *platform = &reader->machine->platform;
    const MeshShape *mesh = &platform->mesh;
    if (platform->kind == PLATFORM_NONE)
        return check_single_core(reader, error);
    const int room = mesh->width * mesh->height - 1;
    if (room < MAX(mesh->workers, 1))
        return error_at(error, EXIT_BAD_INPUT,
                        place_of(reader, mesh->workers ? &mesh->workers : &mesh->width),
                        "a mesh of %d x %d has room for the master and %d workers, not %d",
                        mesh->width, mesh->height, room, MAX(mesh->workers, 1));
    if (mesh->master_x >= mesh->width || mesh->master_y >= mesh->height)
        return error_at(
            error, EXIT_BAD_INPUT,
            place_of(reader, mesh->master_x >= mesh->width ? &mesh->master_x : &mesh->master_y),
            "the master is outside the mesh of %d x %d, whose places start at 0", mesh->width,
            mesh->height);
    if (platform->power.hot_node > platform_workers(platform))
        return error_at(error, EXIT_BAD_INPUT, place_of(reader, &platform->power.hot_node),
                        "there is no node %d; the workers are 1 to %d", platform->power.hot_node,
                        platform_workers(platform));
    return reader->machine->memory.count == 0 ||
           error_at(error, EXIT_BAD_INPUT, reader->given[0],
                    "a manycore's cores use their node's memory, which never stalls; leave out "
                    "the [memory] sections");
}

void platform_append_text(const Platform *platform, GString *text)
{
    for (int i = 0; i < KEY_COUNT && platform->kind != PLATFORM_NONE; i++) {
        const PlatformKey *key = &keys[i];
        if (i == 0 || strcmp(key->section, key[-1].section) != 0)
            g_string_append_printf(text, "\n[%s]\n", key->section);
        if (key->choices)
            g_string_append_printf(text, "%s = %s\n", key->name,
                                   key->choices[value_of(platform, key)]);
        else
            g_string_append_printf(text, "%s = %d\n", key->name, value_of(platform, key));
    }
}
