#include "bench/compare/comparison.h"

#include "bench/common/figure_names.h"

#include <math.h>

enum { MAX_VALUES_NAMED = 4 };

typedef struct Totals {
    int runs;
    double log_old, log_new, best, worst;
} Totals;

static const Facet *facet_named(const Dataset *dataset, const char *column)
{
    const int facet = dataset_facet(dataset, column);
    return facet < 0 ? NULL : &dataset->facets.items[facet];
}

// An empty value only says that the axis does not apply to some benchmark.
static bool share_a_value(const Facet *before, const Facet *after)
{
    for (int i = 0; before && after && i < before->values.count; i++)
        if ((*before->values.items[i] || before->values.count + after->values.count == 2) &&
            words_find(&after->values, before->values.items[i]) >= 0)
            return true;
    return false;
}

static char *describe_values(const Facet *facet)
{
    if (!facet)
        return g_strdup("unset");
    return facet->values.count > MAX_VALUES_NAMED
               ? g_strdup_printf("%d values", facet->values.count)
               : words_join(&facet->values, ",");
}

static Words choose_join(Comparison *comparison)
{
    g_auto(Words) columns = {0};
    for (int i = 0; i < comparison->before->facets.count; i++)
        words_add_once(&columns, comparison->before->facets.items[i].column);
    for (int i = 0; i < comparison->after->facets.count; i++)
        words_add_once(&columns, comparison->after->facets.items[i].column);

    Words joined = {0};
    for (int i = 0; i < columns.count; i++) {
        const Facet *before = facet_named(comparison->before, columns.items[i]);
        const Facet *after = facet_named(comparison->after, columns.items[i]);
        if (i == AXIS_BENCH || share_a_value(before, after)) {
            words_add(&joined, columns.items[i]);
            continue;
        }
        g_autofree char *old_values = describe_values(before);
        g_autofree char *new_values = describe_values(after);
        words_addf(&comparison->changes, "%s %s -> %s%s", axis_short_name(columns.items[i]),
                   old_values, new_values,
                   before && before->varies ? " (against the fastest of the former)" : "");
    }
    return joined;
}

static double value_of(const Dataset *dataset, int row, const char *figure)
{
    if (!check_has_figures(dataset_check(dataset, row)))
        return NAN;
    return dataset_number(dataset, row, dataset_column(dataset, figure));
}

static int count_unmatched(const Dataset *dataset, const Filter *filter, const RowIndex *others)
{
    g_auto(IntArray) rows = filter_measured_rows(filter, dataset);
    int count = 0;
    for (int i = 0; i < rows.count; i++)
        count += row_index_find(others, dataset, rows.items[i]) < 0;
    return count;
}

// Where the group size is what changed, a run is set against the fastest of the former sizes. That
// is no partner if those sizes differ in their outputs.
static bool is_fair_partner(const Dataset *before, int row, const Words *joined)
{
    return words_find(joined, axis_names[AXIS_WG]) >= 0 || !dataset_variant(before, row).number;
}

static void note_fixed_parameters(Comparison *comparison, const Pair *pair)
{
    const char *name = run_columns[RUN_FIXED_PARAMS].name;
    if (dataset_column(comparison->before, name) < 0 || dataset_column(comparison->after, name) < 0)
        return;
    const char *was = dataset_text(comparison->before, pair->before, RUN_FIXED_PARAMS);
    const char *is = dataset_text(comparison->after, pair->after, RUN_FIXED_PARAMS);
    if (g_str_equal(was, is))
        return;
    g_autofree char *change = g_strdup_printf(
        "parameters of %s %s -> %s", dataset_label(comparison->after, pair->after, AXIS_BENCH),
        *was ? was : "unset", *is ? is : "unset");
    words_add_once(&comparison->changes, change);
}

bool comparison_make(const Dataset *before, const Dataset *after, const Filter *filter,
                     const char *figure, Comparison *comparison, Error *error)
{
    *comparison = (Comparison){.before = before, .after = after, .figure = figure};
    g_auto(Words) joined = choose_join(comparison);
    g_auto(IntArray) old_rows = filter_rows(&(Filter){0}, before);
    g_auto(IntArray) new_rows = filter_rows(filter, after);
    g_auto(RowIndex) old_index = row_index_new(before, &joined, &old_rows);
    g_auto(RowIndex) new_index = row_index_new(after, &joined, &new_rows);
    comparison->only_before = count_unmatched(before, filter, &new_index);
    comparison->only_after = count_unmatched(after, filter, &old_index);
    for (int i = 0; i < new_rows.count; i++) {
        const int row = new_rows.items[i], partner = row_index_find(&old_index, after, row);
        if (partner < 0)
            continue;
        if (!is_fair_partner(before, partner, &joined)) {
            comparison->unlike++;
            continue;
        }
        const Pair pair = {partner, row, value_of(before, partner, figure),
                           value_of(after, row, figure)};
        note_fixed_parameters(comparison, &pair);
        if (!isnan(pair.old_value) || !isnan(pair.new_value))
            ARRAY_PUSH(&comparison->pairs, pair);
    }
    if (comparison->pairs.count == 0 && comparison->unlike > 0)
        return error_at(error, EXIT_BAD_INPUT, (Location){before->sheet.path, 0},
                        "its group sizes differ in their outputs, and %s has none of them",
                        after->sheet.path);
    return comparison->pairs.count > 0 ||
           error_set(error, EXIT_BAD_INPUT, "%s and %s have no run in common that has %s",
                     before->sheet.path, after->sheet.path, figure);
}

static double change_of(const Pair *pair)
{
    return pair->new_value == pair->old_value ? 0 : pair->new_value / pair->old_value - 1;
}

double comparison_loss(const Comparison *comparison, const Pair *pair)
{
    if (isnan(pair->new_value) || isnan(pair->old_value))
        return isnan(pair->new_value) ? INFINITY : -INFINITY;
    return figure_is_better_higher(comparison->figure) ? -change_of(pair) : change_of(pair);
}

static void add_pair(Totals *totals, const Pair *pair)
{
    const double change = change_of(pair);
    if (isnan(change))
        return;
    totals->best = totals->runs ? fmin(totals->best, change) : change;
    totals->worst = totals->runs ? fmax(totals->worst, change) : change;
    totals->log_old += log(pair->old_value);
    totals->log_new += log(pair->new_value);
    totals->runs++;
}

static void add_totals(Table *table, const char *name, const Totals *totals, CellStyle style)
{
    table_add_text(table, name);
    table_add_number(table, totals->runs, CELL_COUNT);
    table_add_number(table, exp(totals->log_old / totals->runs), style);
    table_add_number(table, exp(totals->log_new / totals->runs), style);
    table_add_number(table, exp((totals->log_new - totals->log_old) / totals->runs) - 1,
                     CELL_CHANGE);
    table_add_number(table, totals->best, CELL_CHANGE);
    table_add_number(table, totals->worst, CELL_CHANGE);
}

Table comparison_by_benchmark(const Comparison *comparison)
{
    const Facet *bench = &comparison->after->facets.items[AXIS_BENCH];
    g_autofree Totals *totals = g_new0(Totals, bench->values.count);
    Totals all = {0};
    for (int i = 0; i < comparison->pairs.count; i++) {
        const Pair *pair = &comparison->pairs.items[i];
        add_pair(&totals[bench->codes.items[pair->after]], pair);
        add_pair(&all, pair);
    }
    Table table = {0};
    words_add_vector(&table.header, (char *[]){"bench", "runs", "before", "after", "change",
                                               "lowest", "highest", NULL});
    for (int code = 0; code < bench->values.count; code++)
        if (totals[code].runs > 0)
            add_totals(&table, bench->values.items[code], &totals[code],
                       figure_style(comparison->figure));
    if (table_row_count(&table) > 1) {
        table_mark_summary(&table);
        add_totals(&table, "geomean", &all, figure_style(comparison->figure));
    }
    return table;
}

// The losses come first, as they are what a threshold is about.
static int compare_by_loss(gconstpointer left, gconstpointer right, gpointer context)
{
    const double first = comparison_loss(context, left), second = comparison_loss(context, right);
    if ((first > 0) != (second > 0))
        return first > 0 ? -1 : 1;
    return (fabs(first) < fabs(second)) - (fabs(first) > fabs(second));
}

static void add_run(Table *table, const Comparison *comparison, const IntArray *facets,
                    const Pair *pair)
{
    for (int i = 0; i < facets->count; i++)
        table_add_text(table, dataset_label(comparison->after, pair->after, facets->items[i]));
    table_add_number(table, pair->old_value, figure_style(comparison->figure));
    table_add_number(table, pair->new_value, figure_style(comparison->figure));
    table_add_number(table, change_of(pair), CELL_CHANGE);
    const Check was = dataset_check(comparison->before, pair->before);
    const Check is = dataset_check(comparison->after, pair->after);
    g_autofree char *note = g_strjoin(" -> ", check_names[was], check_names[is], NULL);
    table_add_text(table, was == is ? check_names[is] : note);
}

Table comparison_by_run(const Comparison *comparison, int limit)
{
    const Dataset *after = comparison->after;
    Table table = {0};
    g_auto(IntArray) facets = {0};
    for (int i = 0; i < after->facets.count; i++)
        if (i == AXIS_BENCH || after->facets.items[i].varies) {
            ARRAY_PUSH(&facets, i);
            words_add(&table.header, axis_short_name(after->facets.items[i].column));
        }
    words_add_vector(&table.header, (char *[]){"before", "after", "change", "check", NULL});

    const int count = comparison->pairs.count;
    g_autofree Pair *pairs = g_memdup2(comparison->pairs.items, count * sizeof(Pair));
    if (count > limit)
        g_qsort_with_data(pairs, count, sizeof(Pair), compare_by_loss, (gpointer)comparison);
    for (int i = 0; i < MIN(count, limit); i++)
        if (count <= limit || comparison_loss(comparison, &pairs[i]) != 0)
            add_run(&table, comparison, &facets, &pairs[i]);
    return table;
}

void comparison_free(Comparison *comparison)
{
    words_free(&comparison->changes);
    ARRAY_FREE(&comparison->pairs);
}
