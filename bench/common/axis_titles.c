#include "bench/common/axis_titles.h"

#include "bench/common/columns.h"
#include "support/text.h"

#include <glib.h>
#include <string.h>

typedef enum Wording {
    AS_VALUE,  // "cache size 2K"
    AS_COUNT,  // "8 lanes"
    AS_SWITCH, // "with predication"
    AS_PLACES, // "input in dram"
} Wording;

typedef struct Title {
    const char *key;
    const char *title;
    Wording wording;
} Title;

static const Title key_titles[] = {
    {"slots", "slots", AS_COUNT},
    {"lanes", "lanes", AS_COUNT},
    {"registers", "registers", AS_COUNT},
    {"vector_registers", "vector registers", AS_COUNT},
    {"clusters", "clusters", AS_COUNT},
    {"hardware_loops", "hardware loops", AS_COUNT},
    {"gather", "gather and scatter", AS_SWITCH},
    {"mac", "multiply-accumulate", AS_SWITCH},
    {"saturate", "saturation", AS_SWITCH},
    {"packed", "packed lanes", AS_SWITCH},
    {"post_increment", "post-increment", AS_SWITCH},
    {"predication", "predication", AS_SWITCH},
    {"speculative_loads", "speculative loads", AS_SWITCH},
    {"rotating_registers", "rotating registers", AS_SWITCH},
    {"stop_bits", "stop bits", AS_SWITCH},
    {"clock_mhz", "clock in MHz", AS_VALUE},
    {"mapping.variables", "memories of the variables", AS_PLACES},
    {"mapping.types", "memories of the types", AS_PLACES},
    {"mapping.spaces", "memories of the address spaces", AS_PLACES},
    {"mesh.workers", "worker nodes", AS_COUNT},
    {"node.cores", "cores per node", AS_VALUE},
};

static const char *const fixed_titles[AXIS_SET] = {
    [AXIS_BENCH] = "benchmark",        [AXIS_MACHINE] = "machine",
    [AXIS_WG] = "work-group size",     [AXIS_METHOD] = "method",
    [AXIS_SCHED] = "scheduler",        [AXIS_PRESET] = "preset",
    [AXIS_OPT] = "optimization level", [AXIS_DISABLE] = "disabled pass",
    [AXIS_PROFILE_USE] = "profile",    [AXIS_COST_MODEL] = "cost model",
    [AXIS_CHOICES] = "choices",        [AXIS_PASS_PLUGIN] = "pass plug-in",
    [AXIS_TECHNOLOGY] = "technology",  [AXIS_ASSIGN] = "cluster assignment",
};

char *title_capitalized(char *text)
{
    text[0] = g_ascii_toupper(text[0]);
    return text;
}

char *machine_part_title(const char *name)
{
    static const char *const units[] = {"alu", "mul", "load", "store", "branch",
                                        "div", "fpu", "copy", NULL};
    static const char *const titles[] = {"ALU",         "multiplier", "load unit", "store unit",
                                         "branch unit", "divider",    "FPU",       "copy unit"};
    const int unit = text_find(name, units);
    return g_strdelimit(g_strdup(unit >= 0 ? titles[unit] : name), "_.", ' ');
}

static char *key_title(const char *key, Wording *wording)
{
    key += g_str_has_prefix(key, "machine.") ? strlen("machine.") : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(key_titles); i++)
        if (text_equal(key, key_titles[i].key)) {
            *wording = key_titles[i].wording;
            return g_strdup(key_titles[i].title);
        }
    const char *dot = strrchr(key, '.');
    if (!dot)
        return machine_part_title(key);
    g_autofree char *section = g_strndup(key, dot - key);
    const char *name = strrchr(section, '.') ? strrchr(section, '.') + 1 : section;
    if (g_str_equal(section, "operation")) {
        *wording = AS_SWITCH;
        return g_strconcat("operation ", dot + 1, NULL);
    }
    g_autofree char *part = machine_part_title(name);
    g_autofree char *rest = g_strdelimit(g_strdup(dot + 1), "_", ' ');
    *wording = g_str_equal(rest, "count") ? AS_COUNT : AS_VALUE;
    return *wording == AS_COUNT ? g_strconcat(part, "s", NULL) : g_strjoin(" ", part, rest, NULL);
}

static char *title_of(const char *column, Wording *wording)
{
    AxisKind kind;
    *wording = AS_VALUE;
    if (!axis_of_column(column, &kind))
        return g_strdup(column);
    if (kind < AXIS_SET)
        return g_strdup(fixed_titles[kind]);
    return kind == AXIS_SET ? key_title(axis_short_name(column), wording)
                            : g_strdelimit(g_strdup(axis_short_name(column)), "_-", ' ');
}

char *axis_title(const char *column)
{
    Wording wording;
    return title_of(column, &wording);
}

static char *describe_places(const char *value)
{
    g_autofree char *spaced = g_strdelimit(g_strdup(value), "-", ' ');
    g_auto(GStrv) rules = text_split_list(spaced);
    g_autofree char *list = g_strjoinv(", ", rules);
    GString *text = g_string_new(list);
    if (g_string_replace(text, ":", " in ", 0) == 0)
        g_string_append(text, " mapping");
    return g_string_free(text, FALSE);
}

char *axis_phrase(const char *column, const char *value)
{
    Wording wording;
    g_autofree char *title = title_of(column, &wording);
    bool is_on;
    if (g_str_equal(column, axis_names[AXIS_DISABLE]))
        return g_str_equal(value, "none") ? g_strdup("all passes")
                                          : g_strconcat("without ", value, NULL);
    if (wording == AS_SWITCH && text_to_bool(value, &is_on))
        return g_strconcat(is_on ? "with " : "without ", title, NULL);
    if (wording == AS_PLACES)
        return describe_places(value);
    if (wording != AS_COUNT)
        return g_strjoin(" ", title, value, NULL);
    return g_strdup_printf("%s %.*s", value, (int)strlen(title) - g_str_equal(value, "1"), title);
}
