#include "bench/views/caption.h"

#include "bench/common/axis_titles.h"
#include "bench/experiment/experiment.h"

#include <string.h>

enum { MAX_NAMED = 3 };

// The values that all the runs share are named too, so that a caption stands on its own.
static void add_constants(const Selection *selection, Filter *constants)
{
    const Dataset *runs = &selection->results->runs;
    for (int facet = 0; facet < runs->facets.count; facet++) {
        const IntArray alone = {&facet, 1, 1};
        const char *column = runs->facets.items[facet].column;
        const char *value = dataset_label(runs, selection->rows.items[0], facet);
        if (*value && !selection_shows(selection, facet) &&
            !facets_include(&selection->contested, facet) && !filter_mentions(constants, column) &&
            rows_count_distinct(runs, &alone, &selection->rows) == 1)
            filter_require(constants, column, value);
    }
}

static char *list_briefly(const Words *items)
{
    const Words first = {items->items, MIN(items->count, MAX_NAMED), 0};
    g_autofree char *list = words_join(&first, ", ");
    return items->count > MAX_NAMED
               ? g_strdup_printf("%s and %d more", list, items->count - MAX_NAMED)
               : g_steal_pointer(&list);
}

static void describe_fixed_parameters(const Selection *selection, GString *text)
{
    const Dataset *runs = &selection->results->runs;
    const IntArray bench = {&(int){AXIS_BENCH}, 1, 1};
    g_auto(IntArray) rows = rows_distinct(runs, &bench, &selection->rows);
    g_auto(Words) items = {0};
    for (int i = 0; i < rows.count; i++) {
        const char *settings = dataset_text(runs, rows.items[i], RUN_FIXED_PARAMS);
        if (*settings)
            words_addf(&items, "%s %s", dataset_label(runs, rows.items[i], AXIS_BENCH), settings);
    }
    g_autofree char *list = list_briefly(&items);
    if (items.count > 0)
        g_string_append_printf(text, " Parameters are set for %s.", list);
}

static void describe_profiles(const Selection *selection, GString *text)
{
    const Dataset *runs = &selection->results->runs;
    for (int facet = 0; facet < runs->facets.count; facet++) {
        if (runs->facets.items[facet].kind != AXIS_PROFILE_USE)
            continue;
        g_auto(Words) profiles = {0};
        for (int i = 0; i < selection->rows.count; i++) {
            const char *value = dataset_label(runs, selection->rows.items[i], facet);
            if (*value && !g_str_equal(value, NO_VALUE))
                words_add_once(&profiles, value);
        }
        g_autofree char *list = list_briefly(&profiles);
        if (profiles.count > 0)
            g_string_append_printf(
                text, " Figures with profile-use %s come from a profile%s.", list,
                words_find(&profiles, SELF_TRAINED) >= 0 ? "; self trains on the measured input"
                                                         : "");
    }
}

static void describe_variants(const Selection *selection, GString *text)
{
    const Dataset *runs = &selection->results->runs;
    g_auto(Words) items = {0};
    for (int i = 0; i < selection->rows.count; i++) {
        const int row = selection->rows.items[i];
        if (!dataset_variant(runs, row).number)
            continue;
        const char *name = dataset_label(runs, row, AXIS_BENCH);
        g_autofree char *item = selection->holds_variants
                                    ? g_strdup_printf("%s (shown at work-group size %s)", name,
                                                      dataset_label(runs, row, AXIS_WG))
                                    : g_strdup(name);
        words_add_once(&items, item);
    }
    g_autofree char *list = list_briefly(&items);
    if (items.count > 0)
        g_string_append_printf(text,
                               " The outputs of %s differ between work-group sizes, and sizes with "
                               "different outputs are not pooled.",
                               list);
}

// The first release kept no outputs. A run that is checked against itself may pass at every size.
static void describe_unrecorded_outputs(const Selection *selection, GString *text)
{
    const Dataset *runs = &selection->results->runs;
    if (runs->variants.count > 0 || !runs->facets.items[AXIS_WG].varies)
        return;
    for (int i = 0; i < selection->rows.count; i++) {
        const char *reference = dataset_text(runs, selection->rows.items[i], RUN_REFERENCE);
        if (strstr(reference, "scalar") || g_str_equal(reference, "none")) {
            g_string_append(text,
                            " This sweep did not record whether all sizes give the same output.");
            return;
        }
    }
}

char *selection_describe(const Selection *selection)
{
    g_auto(Filter) constants = {0};
    for (int i = 0; i < selection->filter.count; i++)
        filter_add(&constants, &selection->filter.items[i]);
    add_constants(selection, &constants);
    GString *text = g_string_new(NULL);
    if (constants.count > 0) {
        g_autofree char *list = filter_describe(&constants);
        g_string_append_printf(text, " Setting: %s.", list);
    }
    const IntArray *contested = &selection->contested;
    for (int i = 0; i < contested->count; i++) {
        g_autofree char *title =
            axis_title(selection->results->runs.facets.items[contested->items[i]].column);
        g_string_append_printf(text, "%s%s%s",
                               i == 0                     ? " Each figure is of the fastest "
                               : i + 1 < contested->count ? ", "
                                                          : " and ",
                               title, i + 1 == contested->count ? "." : "");
    }
    describe_fixed_parameters(selection, text);
    describe_profiles(selection, text);
    describe_variants(selection, text);
    describe_unrecorded_outputs(selection, text);
    return g_string_free(text, FALSE);
}
