// The graph and schedule that a loop's diagrams are drawn from, tied to the words that run.
#pragma once

#include "pipeline/page/words.h"
#include "sched/records/loop_record.h"

enum { NO_CLOSING_OP = -1 };

typedef struct LoopSchedule {
    Graph graph;
    Schedule schedule; // an op is in word (time - start) modulo ii of the words that repeat
    int start;
    int closing; // the branch in the last of those words
    // A loop that has no modulo schedule is read from its words, from its header to its last branch
    // back. Its graph then has only the flow of values through registers.
    bool is_from_words;
    bool repeats; // false if those words do not branch back themselves
} LoopSchedule;

LoopSchedule loop_schedule_find(const Program *program, const LoopRecord *record);
void loop_schedule_free(LoopSchedule *loop);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LoopSchedule, loop_schedule_free)
