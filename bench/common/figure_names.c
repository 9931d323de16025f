#include "bench/common/figure_names.h"

#include "bench/common/axis_titles.h"
#include "support/text.h"

#include <string.h>

typedef struct KnownFigure {
    const char *name;
    const char *title;
    bool is_better_higher;
} KnownFigure;

static const KnownFigure known_figures[] = {
    {"cycles", "Cycles", false},
    {"words", "Instruction words", false},
    {"ops", "Operations", false},
    {"occupancy", "Slot occupancy", true},
    {"kernel_occupancy", "Slot occupancy in the kernel", true},
    {"code_size", "Code size in bytes", false},
    {"cluster_copies", "Copies between clusters", false},
    {"area", "Estimated area in thousands of gates", false},
    {"energy_nj", "Estimated energy in nJ", false},
    {"lane_use", "Lanes that do useful work", true},
    {"kernel_words", "Instruction words in the kernel", false},
    {"kernel_ops", "Operations in the kernel", false},
    {"vector_ops", "Vector operations", false},
    {"taken_branches", "Taken branches", false},
    {"branch_stalls", "Cycles stalled by branches", false},
    {"memory_stalls", "Cycles stalled by memory", false},
    {"memory_bytes", "Bytes moved by the memories", false},
    {"cache_hits", "Cache hits", true},
    {"cache_misses", "Cache misses", false},
    {"fetched_bytes", "Bytes of code fetched", false},
    {"accessed_bytes", "Bytes loaded and stored", false},
    {"register_accesses", "Scalar register accesses", false},
    {"vector_register_accesses", "Vector register accesses", false},
    {"masked_lanes", "Lanes of masked accesses", false},
    {"active_lanes", "Active lanes of masked accesses", false},
    {"launch_count", "Kernel launches", false},
    {"compute_share", "Workers' cycles that compute", true},
    {"transfer_share", "Workers' cycles in transfer", false},
    {"barrier_share", "Workers' cycles at barriers", false},
    {"idle_share", "Workers' cycles that are idle", false},
    {"master_share", "Cycles in which the master computes", true},
    {"off_cycles", "Node-cycles switched off", false},
    {"interrupts", "Interrupts", false},
    {"flits", "Flits sent", false},
};

// The objects of --stats. Words go before and after the name of the member.
typedef struct FigureGroup {
    const char *prefix;
    const char *before, *after;
} FigureGroup;

static const FigureGroup groups[] = {
    {"operations.", "Executed ", " operations"},
    {"unit_ops.", "Operations of the ", ""},
    {"division.", "Cycles counted as ", ""},
    {"slot_ops.", "Operations in slot ", ""},
    {"area_parts.", "Estimated area of the ", " in thousands of gates"},
    {"energy_parts.", "Estimated energy of the ", " in nJ"},
};

static const KnownFigure *find_known(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known_figures); i++)
        if (text_equal(name, known_figures[i].name))
            return &known_figures[i];
    return NULL;
}

static const char *last_part(const char *name)
{
    return strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
}

static char *title_within(const char *figure, const char *place)
{
    g_autofree char *title = figure_title(figure);
    return g_strconcat(title, " in ", place, NULL);
}

char *figure_title(const char *name)
{
    if (find_known(name))
        return g_strdup(find_known(name)->title);
    for (const FigureGroup *group = groups; group < groups + G_N_ELEMENTS(groups); group++)
        if (g_str_has_prefix(name, group->prefix)) {
            const char *member = name + strlen(group->prefix);
            g_autofree char *words =
                group == groups ? g_strdup(member) : machine_part_title(member);
            return g_strconcat(group->before, words, group->after, NULL);
        }
    g_auto(GStrv) parts = g_strsplit(name, ".", 2);
    if (g_str_has_prefix(name, "region."))
        return title_within(parts[1], "the marked region");
    if (g_str_has_prefix(name, "host."))
        return title_within(parts[1], "the host's code");
    if (g_str_has_prefix(name, "memories.") && strchr(parts[1], '.')) {
        *strrchr(parts[1], '.') = '\0';
        return title_within(last_part(name), parts[1]);
    }
    return title_capitalized(g_strdelimit(g_strdup(name), "._", ' '));
}

bool figure_is_known(const char *name)
{
    return find_known(name) != NULL;
}

Words figure_known_names(void)
{
    Words names = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(known_figures); i++)
        words_add(&names, known_figures[i].name);
    return names;
}

ColumnType figure_type(const char *name)
{
    AxisKind axis;
    if (axis_of_column(name, &axis) || text_equal(name, FORMAT_COLUMN))
        return COLUMN_TEXT;
    for (RunColumn column = 0; column < RUN_COLUMN_COUNT; column++)
        if (text_equal(name, run_columns[column].name))
            return run_columns[column].type;
    if (g_str_has_suffix(name, "occupancy") || g_str_has_suffix(name, "lane_use"))
        return COLUMN_FRACTION;
    return strstr(name, "area_parts.") || strstr(name, "energy_") ? COLUMN_REAL : COLUMN_COUNT;
}

bool figure_is_better_higher(const char *name)
{
    const KnownFigure *known = find_known(last_part(name));
    return known && known->is_better_higher;
}
