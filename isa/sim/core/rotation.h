// What a word's marks do to the registers, for the interpreters. Hardware renames registers to
// rotate them; here their contents move instead, so nothing else has to know.
#pragma once

#include "isa/sim/core/core.h"

// Whether the end of a loop jumps.
static inline bool core_count_down(Simulator *core, const Operation *loop_end)
{
    const bool is_over = --core->counters[operation_counter(loop_end)] == 0;
    return is_over == (loop_end->form->action == ACTION_EXIT_LOOP);
}

void core_rotate(Simulator *core, const WordMarks *marks);

// `starts_iteration` is what the word's branch would have done. Returns whether it is taken.
bool core_shift_stages(Simulator *core, const Ring *stages, bool starts_iteration);
