// One loop as the page's script takes it: its figures, operations, dependences and lifetimes.
#pragma once

#include "pipeline/page/loop_schedule.h"

#include <jansson.h>

// NULL if its graph cannot be laid out.
json_t *loop_data(const Program *program, const LoopRecord *record, Error *error);
