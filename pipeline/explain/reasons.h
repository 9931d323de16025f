// A loop's cause, and the compiler's decisions about it, in words.
#pragma once

#include "pipeline/explain/answer.h"

// Sets the texts of a loop whose other fields are set.
void loop_give_reasons(LoopAnswer *loop, const ExplainedRun *run);
