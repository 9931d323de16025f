// Second versions of innermost loops, behind tests that their stores miss what else they access.
// A *cell* is a place whose address does not change in the loop, such as a global or t[a][b].
//
//     for (i = 0; i < count; i++)          d = dst; n = count;
//         dst[i] = 0;                =>    if (d[0 .. n] covers neither dst nor count)
//                                              for (i = 0; i < n; i++) d[i] = 0;
//                                          else the loop as it was
//
// The functions need loops in simplified LCSSA form, and say whether they changed the function.
#pragma once

#include "target/ir/loop_job.h"

// Loads once the cells that addresses or exits depend on, so that the loop can be analysed at all.
bool hoist_controlling_cells(const LoopJob *job);

// Parts the arrays of a loop whose inner loops will be packed and then unrolled fully. The back end
// could not: it finds no test for a vector that every iteration loads.
bool separate_packed_nests(const LoopJob *job);

// For the loops that no vectorizer has taken. Keeps in a register a cell that is stored to, such as
// a sum. Also parts the arrays of a loop with software arithmetic, whose slow paths will keep the
// back end from doing so.
bool separate_scalar_loops(const LoopJob *job);
