// All that the page shows of one run, as the JSON that its script reads (browser/model.js).
#pragma once

#include "pipeline/explain/explained_run.h"
#include "support/ir_listings.h"

typedef struct PageRun {
    const ExplainedRun *explained;
    const char *subject;   // the benchmark's or the file's name
    const char *options;   // those that chose the code, as typed
    const json_t *figures; // as --stats writes them, for the method and the check; or NULL
    const IrListings *listings;
} PageRun;

// NULL on failure.
json_t *run_data(const PageRun *run, Error *error);
