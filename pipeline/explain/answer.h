// The answer to "where did the cycles go, and why?", apart from how it is shown.
#pragma once

#include "pipeline/explain/explained_run.h"
#include "pipeline/measure/cause.h"

// The texts are phrases with no capital and no full stop.
typedef struct LoopAnswer {
    const char *id; // as in --stats
    const ExplainedCode *code;
    const LoopRecord *record;
    Account account;
    uint64_t cycles; // its own and those of its calls
    Cause cause;
    char *reason;         // the cause in words, with its figures
    char *accesses;       // the two that close its recurrence through memory; or NULL
    char *not_pipelined;  // why; NULL if it is pipelined
    char *not_vectorized; // why; NULL if it ran vector operations, or the machine has no lanes
} LoopAnswer;

// A source line whose vector operations left lanes idle.
typedef struct IdleLine {
    Location where;
    uint64_t lanes;
    uint64_t idle;
} IdleLine;

// The cycles of a function that are in none of its innermost loops.
typedef struct StraightCode {
    const char *function;
    uint64_t cycles;
} StraightCode;

// Its lists have the largest first. It points into the run.
typedef struct Answer {
    const ExplainedRun *run;
    Division division;       // adds up to the cycles of the run's account
    ARRAY(LoopAnswer) loops; // those that ran
    ARRAY(IdleLine) idle_lines;
    ARRAY(StraightCode) straight_code;
} Answer;

Answer answer_find(const ExplainedRun *run);
void answer_free(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_free)
