// With `packed`, a register holds two or four narrow elements in each lane. The vectorizers, and C
// with vector types, write ordinary IR on long vectors, in which every element would take a lane.
// This pass rewrites it on whole registers, with each operation as narrow as its result allows:
//
//     a = zext (load <16 x i8>) to <16 x i32>            a = load <4 x i32>
//     b = zext (load <16 x i8>) to <16 x i32>      =>    b = load <4 x i32>
//     store trunc((a + b + 1) >> 1)                      store avgru8(a, b)
//
// Which layout suits a web (columns.h) depends on all that it does, so each is built and priced,
// with its dot products, and the cheapest is kept, if it beats the code as it was. The widths come
// from forward ranges and backward demands, as in Stephenson, Babb and Amarasinghe, "Bitwidth
// Analysis with Application to Silicon Compilation", PLDI 2000.
#pragma once

#include "support/pass_runner.h"
#include "target/cost/model.h"

#include <llvm-c/Types.h>

C_LINKAGE_BEGIN

// Runs the pass, if it is wanted and the machine has `packed`. Returns whether the function
// changed, and is then worth these of LLVM's passes.
bool pack_lanes(LLVMValueRef function, const Machine *machine, PassRunner *runner, bool is_wanted);
#define PACKING_CLEAN_UP "instsimplify,early-cse,adce,loop-mssa(licm)"

// How many of the narrowest elements that a block loads or stores fit a lane: 1, 2 or 4. A
// vectorizer then also tries that many times the machine's lanes. It is 1 without `packed`.
int packed_density(LLVMBasicBlockRef block, const Machine *machine, const PassRunner *runner);

// Whether a loop of that many trips takes so few steps that they are unrolled fully.
static inline bool is_few_packed_steps(int64_t trips, int width)
{
    enum { MOST_STEPS = 8 };
    return trips > 0 && trips % width == 0 && trips / width <= MOST_STEPS;
}

C_LINKAGE_END
