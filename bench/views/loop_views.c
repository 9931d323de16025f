// Views of loops.csv: how near the schedulers come to each loop's lower bound on the initiation
// interval, and how much of that is their own work.
#include "bench/views/kinds.h"

#include "support/text.h"

#include <math.h>

typedef struct Loops {
    const Dataset *dataset;
    int columns[LOOP_COLUMN_COUNT];
    Filter filter;
    IntArray facets; // by which the loops are grouped
    IntArray rows;
    IntArray groups; // a row of each
} Loops;

typedef struct Summary {
    int loops, pipelined, at_bound, proved, spilling;
    int answered, repaired; // the pipelined loops with a raw answer, and with a repair
    double log_ratio, raw_log_ratio, raw_max_live;
    double max_live, code_words; // NAN if the folder has no such column
} Summary;

static void loops_free(Loops *loops)
{
    filter_free(&loops->filter);
    ARRAY_FREE(&loops->facets);
    ARRAY_FREE(&loops->rows);
    ARRAY_FREE(&loops->groups);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loops, loops_free)

static double figure(const Loops *loops, int row, LoopColumn column)
{
    return dataset_number(loops->dataset, row, loops->columns[column]);
}

// The bound before any spill, where the row has it; a scheduler's own spills would raise the
// others.
static double bound_of(const Loops *loops, int row)
{
    if (figure(loops, row, LOOP_SOURCE_MII) > 0)
        return figure(loops, row, LOOP_SOURCE_MII);
    return fmax(figure(loops, row, LOOP_RES_MII), figure(loops, row, LOOP_REC_MII));
}

static bool is_pipelined(const Loops *loops, int row)
{
    return figure(loops, row, LOOP_II) > 0 && bound_of(loops, row) > 0;
}

static bool select_loops(const Results *results, const ViewRequest *request, ViewKey key,
                         const char *usual_axes, Loops *loops, Error *error)
{
    const Dataset *dataset = loops->dataset = &results->loops;
    for (LoopColumn column = 0; column < LOOP_COLUMN_COUNT; column++)
        loops->columns[column] = dataset_column(dataset, loop_columns[column].name);
    if (!filter_parse(request->values[VIEW_WHERE], view_request_location(request, VIEW_WHERE),
                      results, &loops->filter, error))
        return false;
    loops->rows = filter_rows(&loops->filter, dataset);
    bool has_pipelined = false;
    for (int i = 0; !has_pipelined && i < loops->rows.count; i++)
        has_pipelined = is_pipelined(loops, loops->rows.items[i]);
    if (!has_pipelined)
        return error_at(error, EXIT_FAILED, (Location){results->folder, 0},
                        "its " LOOPS_FILE " has no pipelined loop to show");

    g_auto(GStrv) names = text_split_list(request->values[key] ? request->values[key] : usual_axes);
    for (char **name = names; *name; name++) {
        int facet;
        if (!dataset_find_facet(dataset, *name, view_request_location(request, key), &facet, error))
            return false;
        ARRAY_PUSH(&loops->facets, facet);
    }
    rows_sort(dataset, &loops->facets, &loops->rows);
    loops->groups = rows_distinct(dataset, &loops->facets, &loops->rows);
    return true;
}

static char *caption_for(const Loops *loops, const char *subject)
{
    g_autofree char *conditions = filter_describe(&loops->filter);
    return g_strdup_printf("%s%s%s%s", subject, *conditions ? " Setting: " : "", conditions,
                           *conditions ? "." : "");
}

bool view_make_ii(const Results *results, const ViewRequest *request, View *view, Error *error)
{
    g_auto(Loops) loops = {0};
    if (!select_loops(results, request, VIEW_SERIES, "sched", &loops, error))
        return false;
    Chart *chart = &view->chart;
    *chart = (Chart){.kind = CHART_POINTS,
                     .guide = GUIDE_DIAGONAL,
                     .may_be_logarithmic = true,
                     .x_label = g_strdup("Lower bound on the II"),
                     .y_label = g_strdup("Initiation interval (II)")};
    g_autoptr(GHashTable) drawn = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0, last = -1; i < loops.rows.count; i++) {
        const int row = loops.rows.items[i];
        if (!is_pipelined(&loops, row))
            continue;
        if (last < 0 || rows_compare(loops.dataset, &loops.facets, last, row) != 0)
            ARRAY_PUSH(&chart->series,
                       facets_label(loops.dataset, &loops.facets, row, LABEL_PHRASES));
        last = row;
        const Point point = {chart->series.count - 1, bound_of(&loops, row),
                             figure(&loops, row, LOOP_II)};
        if (g_hash_table_add(drawn, g_strdup_printf("%d %g %g", point.series, point.x, point.y)))
            ARRAY_PUSH(&chart->points, point);
    }
    view->caption =
        caption_for(&loops, "The initiation interval of each pipelined loop against its "
                            "lower bound. On the diagonal, the bound is reached.");
    return chart->series.count <= MAX_CHART_SERIES ||
           error_at(error, EXIT_FAILED, view_request_location(request, VIEW_SERIES),
                    "a figure holds at most %d series; narrow it with --where", MAX_CHART_SERIES);
}

static void count_loop(const Loops *loops, int row, Summary *summary)
{
    summary->loops++;
    summary->spilling += figure(loops, row, LOOP_SPILLS) > 0;
    if (!is_pipelined(loops, row))
        return;
    bool proved = false;
    text_to_bool(sheet_cell(&loops->dataset->sheet, row, loops->columns[LOOP_OPTIMAL]), &proved);
    summary->pipelined++;
    summary->proved += proved;
    summary->max_live += figure(loops, row, LOOP_MAX_LIVE);
    summary->code_words += figure(loops, row, LOOP_CODE_WORDS);
    summary->at_bound += figure(loops, row, LOOP_II) <= bound_of(loops, row);
    summary->log_ratio += log(figure(loops, row, LOOP_II) / bound_of(loops, row));
    if (!(figure(loops, row, LOOP_RAW_II) > 0))
        return;
    summary->answered++;
    summary->repaired +=
        *sheet_cell(&loops->dataset->sheet, row, loops->columns[LOOP_REPAIRS]) != '\0';
    summary->raw_log_ratio += log(figure(loops, row, LOOP_RAW_II) / bound_of(loops, row));
    summary->raw_max_live += fmax(0, figure(loops, row, LOOP_RAW_MAX_LIVE));
}

static void add_summary(Table *table, const Summary *summary)
{
    const double pipelined = summary->pipelined ? summary->pipelined : NAN;
    table_add_number(table, summary->loops, CELL_COUNT);
    table_add_number(table, summary->pipelined, CELL_COUNT);
    table_add_number(table, summary->at_bound / pipelined, CELL_PERCENT);
    table_add_number(table, summary->proved / pipelined, CELL_PERCENT);
    table_add_number(table, exp(summary->log_ratio / pipelined), CELL_RATIO);
    table_add_number(table, summary->spilling, CELL_COUNT);
    const double answered = summary->answered ? summary->answered : NAN;
    table_add_number(table, exp(summary->raw_log_ratio / answered), CELL_RATIO);
    table_add_number(table, summary->raw_max_live / answered, CELL_RATIO);
    table_add_number(table, summary->repaired / answered, CELL_PERCENT);
    table_add_number(table, summary->max_live / pipelined, CELL_RATIO);
    table_add_number(table, summary->code_words, CELL_COUNT);
}

bool view_make_loops(const Results *results, const ViewRequest *request, View *view, Error *error)
{
    g_auto(Loops) loops = {0};
    if (!select_loops(results, request, VIEW_X, "machine sched", &loops, error))
        return false;
    const Dataset *dataset = loops.dataset;
    g_autofree Summary *summaries = g_new0(Summary, loops.groups.count);
    for (int i = 0; i < loops.rows.count; i++)
        count_loop(
            &loops, loops.rows.items[i],
            &summaries[rows_find(dataset, &loops.facets, &loops.groups, loops.rows.items[i])]);

    Table *table = &view->table;
    facets_add_columns(dataset, &loops.facets, table);
    words_add_vector(&table->header,
                     (char *[]){"loops", "pipelined", "at bound", "proved optimal", "II / bound",
                                "with spills", "raw II / bound", "raw MaxLive", "repaired",
                                "MaxLive", "code words", NULL});
    for (int group = 0; group < loops.groups.count; group++) {
        for (int i = 0; i < loops.facets.count; i++)
            table_add_text(
                table, dataset_label(dataset, loops.groups.items[group], loops.facets.items[i]));
        add_summary(table, &summaries[group]);
    }
    view->caption = caption_for(
        &loops, "The innermost loops of all the runs. The shares, the means and the words are of "
                "the pipelined ones. The bound is that before any spill, and a raw "
                "figure is the scheduler's own answer, before any repair.");
    return true;
}
