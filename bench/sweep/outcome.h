// What came of one job: the cells of its rows, and what is needed to tell whether they still hold.
#pragma once

#include "bench/common/columns.h"
#include "bench/common/words.h"

#include <jansson.h>

// Any string may be NULL, for an empty cell.
typedef struct Outcome {
    Check check;
    char *stamp;                    // see stamp.h; an outcome without one is never reused
    char *output_digest;            // of what a C program printed
    char *chosen[FIXED_AXIS_COUNT]; // the values that `slotwise run` says it used
    char *cells[RUN_COLUMN_COUNT];
    char *further_figures; // see further_figures.h
    Words sources;         // the files that the user named, and the code that they include
    Words data_files;      // the other files of the user's that it read
    Words warnings;
    Words loop_cells; // LOOP_COLUMN_COUNT to a loop
} Outcome;

// Takes the figures from the JSON of --stats. Returns false if it is not such JSON.
bool outcome_read_stats(Outcome *outcome, const json_t *stats);

// Drops the figures, so that a wrong result can never show as a speedup.
void outcome_reject(Outcome *outcome, Check check, const char *reason);

// One line with no line end: the verdict, and then NAME=VALUE fields, with tabs between. Decoding
// passes over other fields, so an outcome of journal format 1 is a verdict with no stamp.
void outcome_encode(const Outcome *outcome, GString *line);
bool outcome_decode(const char *line, Outcome *outcome);

void outcome_free(Outcome *outcome);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_free)
