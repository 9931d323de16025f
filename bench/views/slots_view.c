// The use of each slot: the share of the instruction words in which it holds an operation.
#include "bench/views/kinds.h"

#include <math.h>

enum { MAX_SLOTS_SHOWN = 16 };

// NAN if the machine has no such slot.
static double slot_use(const Dataset *runs, int row, int slot)
{
    const char *counts =
        sheet_cell(&runs->sheet, row, dataset_column(runs, run_columns[RUN_SLOT_OPS].name));
    for (int i = 0; i < slot; i++) {
        counts += strcspn(counts, " ");
        counts += strspn(counts, " ");
    }
    if (!g_ascii_isdigit(*counts))
        return NAN;
    return g_ascii_strtod(counts, NULL) /
           dataset_number(runs, row, dataset_column(runs, run_columns[RUN_WORDS].name));
}

static bool make_slot_pivot(const Selection *selection, int slot, Pivot *pivot, Error *error)
{
    g_autofree double *values = g_new(double, selection->rows.count);
    for (int i = 0; i < selection->rows.count; i++)
        values[i] = slot_use(&selection->results->runs, selection->rows.items[i], slot);
    return pivot_make(selection, values, MEAN_ARITHMETIC, pivot, error);
}

// Sets the slots' pivots, of one column each, side by side in the first.
static void merge_pivots(Pivot *pivots, int count)
{
    Pivot merged = {.averaged_in_cells = pivots[0].averaged_in_cells, .mean = pivots[0].mean};
    for (int line = 0; line < pivots[0].lines.count; line++) {
        ARRAY_PUSH(&merged.lines, pivots[0].lines.items[line]);
        for (int slot = 0; slot < count; slot++)
            ARRAY_PUSH(&merged.values, pivot_value(&pivots[slot], line, 0));
    }
    for (int slot = 0; slot < count; slot++) {
        ARRAY_PUSH(&merged.columns, pivots[0].lines.items[0].row);
        if (slot > 0)
            pivot_free(&pivots[slot]);
    }
    pivot_free(&pivots[0]);
    pivots[0] = merged;
}

bool view_make_slots(const Results *results, const ViewRequest *request, View *view, Error *error)
{
    g_auto(Selection) selection = {0};
    if (!selection_make(results, request, 1, &selection, error))
        return false;
    if (selection.series.count > 0)
        return error_at(error, EXIT_BAD_INPUT, view_request_location(request, VIEW_SERIES),
                        "in this kind of view the slots are the series; use x instead");

    Pivot pivots[MAX_SLOTS_SHOWN];
    g_auto(Table) series = {0};
    for (int slot = 0; slot < MAX_SLOTS_SHOWN; slot++) {
        if (!make_slot_pivot(&selection, slot, &pivots[slot], error) ||
            pivots[slot].lines.count != pivots[0].lines.count) {
            pivot_free(&pivots[slot]);
            break;
        }
        words_addf(&series.header, "slot %d", slot);
    }
    if (series.header.count == 0)
        return false;
    merge_pivots(pivots, series.header.count);
    view_fill(view, &selection, pivots, &series, CELL_PERCENT, CHART_BARS);
    view->chart.y_label = g_strdup("Words that use the slot (%)");
    view->caption = view_caption(
        "Share of the instruction words in which each slot holds an operation", &selection, pivots);
    pivot_free(pivots);
    return true;
}
