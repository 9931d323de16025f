// What a search leaves beside the files of its sweep.
#pragma once

#include "bench/explore/machine_space.h"
#include "bench/explore/search.h"

#define SEARCH_FILE "search.ini"
#define FRONT_FILE "front.csv"
#define FRONT_FOLDER "front"
#define TRIED_FILE "tried.csv"
#define TRIED_FOLDER "tried"
#define FRONT_VIEW "front"
#define DESIGN_NAME "m%d" // by the order in which they were tried, from 1

extern const char *const goal_names[GOAL_COUNT + 1]; // their figures, and then NULL

typedef struct Findings {
    const MachineSpace *space;
    const Search *search;
    const Experiment *experiment;
    bool is_weighted;
} Findings;

// The machine file of a design that was tried. Free it with g_free.
char *findings_machine_text(const MachineSpace *space, const Search *search, int index,
                            Error *error);

// Writes the two tables, the front's machine files and its figure, and prints the front. An error
// of EXIT_FAILED if no machine is on it.
bool findings_write(const Findings *findings, const char *folder, Error *error);
