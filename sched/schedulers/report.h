// A scheduler's answer for a graph on its own, as `slotwise sched` prints it.
#pragma once

#include "sched/graph/graph.h"
#include "sched/schedulers/scheduler.h"

#include <jansson.h>

typedef struct GraphReport {
    Schedule schedule;
    json_t *json;
} GraphReport;

// Both fail if the scheduler returns an invalid schedule. Either way, free the report.
bool report_loop(const Scheduler *scheduler, const Graph *graph, GraphReport *report, Error *error);
bool report_block(const Scheduler *scheduler, const Graph *graph, GraphReport *report,
                  Error *error);
void report_free(GraphReport *report);
