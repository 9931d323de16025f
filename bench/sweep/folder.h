// A sweep's output folder. It is locked while the sweep runs, and results that are replaced move
// to previous/N, so nothing is ever overwritten.
#pragma once

#include "bench/sweep/journal.h"

typedef struct SweepFolder {
    const char *name; // as the user gave it
    char *path;       // absolute
    char *state;      // the hidden folder with the journal
    char *scratch;
    int lock;
    Journal *journal;
} SweepFolder;

// Without `overwrite`, refuses a folder with results that no journal accounts for. Close the folder
// whether this succeeds or not.
bool sweep_folder_open(SweepFolder *folder, const char *name, bool overwrite, Error *error);
void sweep_folder_close(SweepFolder *folder);

// Whether results.csv was changed after the sweep last wrote it.
bool sweep_folder_was_edited(const SweepFolder *folder);

bool sweep_folder_set_results_aside(const SweepFolder *folder, Error *error);

// Refuses to go on without --overwrite. Returns false.
bool sweep_folder_refuse(const SweepFolder *folder, const char *what_it_holds, Error *error);
