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

// Also moves the files of `further`, which is NULL-terminated or NULL.
bool sweep_folder_set_results_aside(const SweepFolder *folder, const char *const *further,
                                    Error *error);

// For a sweep whose runs are not known in advance, and which has `further` files. Unless the folder
// was last claimed with this identity, it is emptied, and that takes `overwrite` if it holds any.
bool sweep_folder_claim(const SweepFolder *folder, const char *identity, const char *const *further,
                        bool overwrite, Error *error);

// No later claim finds its identity.
void sweep_folder_disown(const SweepFolder *folder);

// Refuses to go on without --overwrite. Returns false.
bool sweep_folder_refuse(const SweepFolder *folder, const char *what_it_holds, Error *error);
