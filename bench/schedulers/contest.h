// Every scheduler on the same programs, and on the dependence graphs of their loops.
#pragma once

#include "bench/common/words.h"
#include "support/error.h"

#include <jansson.h>

// Both always take part: the first gives the graphs, and the second their optimum.
#define GRAPH_SOURCE "list"
#define OPTIMUM_SOURCE "exact"

typedef struct Entrant {
    const char *scheduler;
    json_t *runs;    // the figures of each subject
    json_t *answers; // of `slotwise sched` for each graph; NULL if it takes no graphs
    double seconds;  // of CPU, to compile and simulate all subjects
} Entrant;

// The first loop that had a graph; later ones with the same graph are left out.
typedef struct ContestLoop {
    int subject;
    char *id;
    char *graph; // its path
} ContestLoop;

typedef struct Contest {
    const char *folder;
    Words machine_options;
    Words subjects; // built-in benchmarks, launch files and C files
    ARRAY(Entrant) entrants;
    ARRAY(ContestLoop) loops;
} Contest;

// Fails if any run does, or if two schedulers make a program print different things.
bool contest_run(Contest *contest, Error *error);

const Entrant *contest_entrant(const Contest *contest, const char *scheduler); // or NULL
// The loop's figures in an entrant's run, or NULL.
const json_t *contest_loop_figures(const Entrant *entrant, const ContestLoop *loop);

void contest_free(Contest *contest);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contest, contest_free)
