// The finished runs of a sweep: a file that only grows, by one line for each outcome. A line ends
// in its checksum, so one that a kill or a full disk cut short is passed over, and the rest stand.
// Only the places of the lines are kept in memory. Threads may share a journal.
#pragma once

#include "bench/sweep/job.h"
#include "bench/sweep/outcome.h"

#include <sys/types.h>

typedef struct Journal Journal;

// Creates the file if need be. The caller sees to it that no other process writes it.
Journal *journal_open(const char *path, Error *error);
void journal_close(Journal *journal);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_close)

int journal_count(Journal *journal);

// How many runs belong to none of these families: see RunKey.
int journal_count_outside(Journal *journal, GHashTable *families);

bool journal_has(Journal *journal, const RunKey *key);

// Returns false if the run is not there.
bool journal_read(Journal *journal, const RunKey *key, Outcome *outcome);

bool journal_append(Journal *journal, const RunKey *key, const Outcome *outcome, Error *error);

// Copies the outcomes of another journal, which may still be growing, from `*offset` on, and moves
// `*offset` past them. A missing file has none.
bool journal_absorb(Journal *journal, const char *path, off_t *offset, Error *error);

// Drops the runs whose RunKey.hex is in `dropped`, in the same way as the next.
bool journal_drop(Journal *journal, GHashTable *dropped, Error *error);

// Replaces the file, all or nothing, by one with only the runs whose RunKey.hex is in `kept`.
// Those must be among its runs.
bool journal_keep_only(Journal *journal, GHashTable *kept, Error *error);
