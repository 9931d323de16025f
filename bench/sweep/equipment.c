#include "bench/sweep/equipment.h"

#include "isa/machine/machine_file.h"
#include "support/ini_file.h"

// The one setting that is an option of the compiler, and no key of the machine.
#define SUB_GROUP_SETTING "sub-group-size="

static bool is_equipment(const char *section)
{
    static const char *const names[] = {"fpu", "div", "cache", "mapping", NULL};
    return g_strv_contains(names, section) || g_str_has_prefix(section, "memory ");
}

static void add_section(const IniSection *section, Words *settings)
{
    g_autofree char *name = g_strdelimit(g_strdup(section->name), " ", '.');
    for (int i = 0; i < section->entries.count; i++) {
        const IniEntry *entry = &section->entries.items[i];
        if (g_str_equal(entry->key, "slots") || g_str_equal(entry->key, "count"))
            words_addf(settings, "%s.slots=0", name);
        else
            words_addf(settings, "%s.%s=%s", name, entry->key, entry->value);
    }
}

// The machine's own text has every key spelt one way, so equal machines give equal settings.
Words equipment_of(const char *name, Words *changes, bool with_sub_groups)
{
    Words settings = {0};
    Machine machine;
    Error ignored;
    if (!machine_load(name, words_vector(changes), &machine, &ignored))
        return settings;
    g_autofree char *text = machine_to_text(&machine);
    IniFile file;
    if (!ini_file_parse(name, text, &file, &ignored))
        return settings;
    for (int i = 0; i < file.sections.count; i++)
        if (is_equipment(file.sections.items[i].name))
            add_section(&file.sections.items[i], &settings);
    ini_file_free(&file);
    if (with_sub_groups && machine.lanes > 1)
        words_addf(&settings, SUB_GROUP_SETTING "%d", machine.lanes);
    return settings;
}

void equipment_add_options(const Words *settings, Words *options)
{
    for (int i = 0; i < settings->count; i++)
        words_addf(options, "--%s%s",
                   g_str_has_prefix(settings->items[i], SUB_GROUP_SETTING) ? "" : "set=",
                   settings->items[i]);
}
