// What the code that builds a launcher shares: the place it is building at, and the values that
// the next region function will be called with.
#pragma once

#include "target/ir/pointer_map.h"
#include "vectorize/kernel/work_item.h"

// A loop over work-items or groups, of which the body is being built.
typedef struct OpenLoop {
    LLVMValueRef counter;
    LLVMBasicBlockRef header;
} OpenLoop;

typedef struct LoopFacts {
    LLVMMetadataRef independent; // the access group that carries no dependence, or NULL
    int items;                   // work-items in each iteration
    bool over_items;             // rather than over groups
    int forced_width;            // for LLVM's loop vectorizer, or 0
    int usual_length;            // the work-items that it usually covers in all, or 0
    int expected_trips;          // 0 if nothing is known
    bool interior;               // it leaves out the edges of a row
    int trial_tag;               // see LOOP_TRIAL_TAG; 0 for none
} LoopFacts;

typedef struct Emitter {
    Compilation *compilation;
    LLVMBuilderRef builder;
    LLVMValueRef function;
    LLVMValueRef block; // the LaunchBlock
    ValueArray arguments;
    PointerSet arenas;
    LLVMMetadataRef between_groups; // the access group of the loop over groups, or NULL
    BlockArray item_loops;          // their headers, inner loops first
} Emitter;

LLVMValueRef *emitter_query(Emitter *emitter, Query query, int dimension);
LLVMValueRef emitter_group_items(Emitter *emitter);
LLVMValueRef emitter_field_address(const Emitter *emitter, int offset);
// Loads an element of one of the launch block's arrays, which is at least `low` and below `end`.
LLVMValueRef emitter_load_field(const Emitter *emitter, int offset, int dimension, int low,
                                int end);

void emitter_load_group_range(const Emitter *emitter, int dimension, LLVMValueRef *begin,
                              LLVMValueRef *end);

// An alloca in the entry block.
LLVMValueRef emitter_add_variable(const Emitter *emitter, LLVMTypeRef type, const char *name);

// New code belongs to the line of the first thing that `function` does; NULL is the kernel's own.
void emitter_take_line(const Emitter *emitter, LLVMValueRef function);

// Calls a function with the current arguments and `mask`, if that is not NULL, and inlines it. The
// code lies in the blocks from `*first`, if asked for, up to the builder's new, empty block.
LLVMValueRef emitter_inline(Emitter *emitter, LLVMValueRef function, LLVMValueRef mask,
                            LLVMBasicBlockRef *first);

// Starts code that runs only if a condition holds. Pass the result to emitter_end_if.
LLVMBasicBlockRef emitter_begin_if(const Emitter *emitter, LLVMValueRef condition);
void emitter_end_if(const Emitter *emitter, LLVMBasicBlockRef after);

// The body runs at least once, and again while `counter + step PREDICATE end`.
OpenLoop emitter_begin_loop(const Emitter *emitter, LLVMValueRef begin, const char *name);
void emitter_end_loop(Emitter *emitter, OpenLoop loop, int step, LLVMIntPredicate predicate,
                      LLVMValueRef end, LoopFacts facts);

// These fold constants, and promise that ids do not wrap.
LLVMValueRef emitter_add(const Emitter *emitter, LLVMValueRef left, LLVMValueRef right);
LLVMValueRef emitter_multiply(const Emitter *emitter, LLVMValueRef left, LLVMValueRef right);
LLVMValueRef emitter_min(const Emitter *emitter, LLVMValueRef left, LLVMValueRef right);
LLVMValueRef emitter_max(const Emitter *emitter, LLVMValueRef left, LLVMValueRef right);
