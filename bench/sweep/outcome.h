// What came of one job: the cells of its rows, and what is needed to tell whether they still hold.
#pragma once

#include "bench/common/words.h"
#include "bench/data/columns.h"

#include <jansson.h>

// Any string may be NULL, for an empty cell.
typedef struct Outcome {
    Check check;
    char *stamp; // see stamp.h; an outcome without one is never reused
    char *output_digest;
    char *chosen[FIXED_AXIS_COUNT]; // the values that `slotwise run` says it used
    char *cells[RUN_COLUMN_COUNT];
    Words inputs;
    Words loop_cells; // LOOP_COLUMN_COUNT to a loop
} Outcome;

// Takes the figures from the JSON of --stats. Returns false if it is not such JSON.
bool outcome_read_stats(Outcome *outcome, const json_t *stats);

// Drops the figures, so that a wrong result can never show as a speedup.
void outcome_reject(Outcome *outcome, Check check, const char *reason);

// One line of tab-separated fields, with no line end.
void outcome_encode(const Outcome *outcome, GString *line);
bool outcome_decode(const char *line, Outcome *outcome);

void outcome_free(Outcome *outcome);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_free)
