// The text of `slotwise explain`.
#pragma once

#include "pipeline/explain/answer.h"

// The division of the cycles, and the hot loops with their causes. Where the detail is to follow,
// what that says of a loop's schedule is left out.
void explain_answer(const Answer *answer, bool detail_follows, GString *text);

// For each kernel, the compiler's remarks under their source lines; and each loop that ran, with
// its bounds and its words.
void explain_detail(const ExplainedRun *run, GString *text);
