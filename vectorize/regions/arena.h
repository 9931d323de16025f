// Storage with a share for each work-item of a group. Each field is an array over the work-items,
// so that neighbouring lanes have neighbouring addresses.
#pragma once

#include "vectorize/kernel/compilation.h"

typedef struct ArenaSize {
    int64_t bytes; // for each work-item
    int alignment;
} ArenaSize;

// An arena as one work-item's code sees it.
typedef struct Arena {
    ArenaSize *size;
    LLVMValueRef base;
    LLVMValueRef item; // the work-item's number in its group
    LLVMValueRef item_count;
} Arena;

// The builder must stay in the function's entry block while fields are added.
Arena arena_open(const Compilation *compilation, LLVMBuilderRef builder, LLVMValueRef base,
                 ArenaSize *size);

// Adds `bytes` to each share, and returns the address of this work-item's part. The parts of
// neighbouring work-items start `stride` bytes apart.
LLVMValueRef arena_add_field(const Arena *arena, LLVMBuilderRef builder, int64_t bytes,
                             int64_t stride, int alignment);

// Moves the private variables whose contents may live across a barrier into the arena.
void arena_take_variables(Compilation *compilation, const Arena *arena, LLVMBuilderRef builder,
                          const ValueArray *barriers);
