// The sum of launches. It takes them as JSON records, since under `slotwise exec` they come from
// other processes.
#pragma once

#include "pipeline/measure/figures_json.h"

enum { MAX_LAUNCHES_LISTED = 100000 };

typedef struct FigureTotals {
    Machine machine;
    SimFigures total;
    SimFigures in_kernel;
    Account account;
    json_int_t launch_count;
    json_int_t code_size;
    json_t *launches;
    json_t *loops;
    json_t *loops_by_code; // the same objects, in a list for each piece of code
} FigureTotals;

FigureTotals *figure_totals_new(const Machine *machine);
void figure_totals_free(FigureTotals *totals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FigureTotals, figure_totals_free)

// Takes over the record.
void figure_totals_add(FigureTotals *totals, json_t *record);

// The summed loops of the code with this id, in the order of its records; NULL if it never ran.
const json_t *figure_totals_loops_of(const FigureTotals *totals, const char *code_id);

// The whole object of --stats, with a `check` of "none".
json_t *figure_totals_to_json(const FigureTotals *totals);
