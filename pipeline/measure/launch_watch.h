// Serves launch_calls.h for a whole program on a core, and gathers that program's figures.
#pragma once

#include "pipeline/measure/totals.h"

typedef struct LaunchWatch {
    SimPlatform platform;
    const Core *core; // set it before the program runs
    FigureTotals *launches;
    char *kernel; // NULL between launches
    LaunchBlock block;
    SimFigures total_before;
    SimFigures kernel_before;
} LaunchWatch;

LaunchWatch launch_watch_start(const Machine *machine);
void launch_watch_clear(LaunchWatch *watch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LaunchWatch, launch_watch_clear)

// The figures of the whole program. If it launched kernels, `host` holds those of all the rest.
json_t *launch_watch_figures(const LaunchWatch *watch);
