// Which memory an instruction touches, and which accesses can overlap by OpenCL's rules: the
// address spaces are separate, and so are local variables, local arguments and restrict pointers.
#pragma once

#include "target/shim/shim.h"
#include "vectorize/kernel/compilation.h"

typedef enum MemorySpace {
    MEMORY_PRIVATE,
    MEMORY_GLOBAL,
    MEMORY_LOCAL,
    MEMORY_CONSTANT,
    MEMORY_UNKNOWN, // any of them
} MemorySpace;

typedef struct MemoryEffect {
    LLVMValueRef instruction;
    LLVMValueRef pointer; // NULL for a call that may touch anything
    LLVMValueRef object;  // what the pointer is an offset from
    MemorySpace memory;
    bool writes;
    bool plain; // neither atomic, volatile nor an unknown call
} MemoryEffect;

typedef ARRAY(MemoryEffect) MemoryEffectArray;

enum { MAX_ACCESSES = 2 };

MemorySpace memory_of_type(LLVMTypeRef pointer_type);

// Marks a parameter or an instruction as pointing at memory that nothing else points at.
void object_mark_distinct(LLVMValueRef object);
// Marks an instruction as the load of a kernel's argument.
void object_mark_argument(LLVMValueRef instruction);
bool object_is_distinct(LLVMValueRef object);
// Whether it is a variable or an argument, rather than a pointer of unknown origin.
bool object_is_known(LLVMValueRef object);

// Returns how many accesses the instruction makes. A barrier makes none.
int accesses_of(LLVMValueRef instruction, MemoryEffect accesses[MAX_ACCESSES]);
// Whether it is an atomic or volatile read, which may see what another work-item is doing.
bool access_reads_shared(LLVMValueRef instruction);
bool accesses_may_overlap(const MemoryEffect *left, const MemoryEffect *right);

// The accesses that can come before or after an instruction with no barrier in between. The search
// backwards also ends at the top of `stop`, which may be NULL.
MemoryEffectArray accesses_before(LLVMValueRef instruction, LLVMBasicBlockRef stop);
MemoryEffectArray accesses_after(LLVMValueRef instruction);
// A loop's accesses, those of its header first. None if it has a barrier, a fence or an access that
// is not plain, by which other work-items could come to see or change the same memory.
MemoryEffectArray accesses_in_plain_loop(const IrLoop *loop);

// Whether it is a plain load of memory that the same work-item cannot have written since the last
// barrier, or since the top of `stop`.
bool access_is_fresh_load(LLVMValueRef instruction, LLVMBasicBlockRef stop);

// Adds to an access's lists of the alias scopes that it is in, and that it does not overlap.
void access_add_scopes(LLVMValueRef instruction, LLVMMetadataRef inside, LLVMMetadataRef apart);

// Writes the rules into the function as alias scopes, and takes all alias scopes out again.
Transform accesses_separate;
void accesses_forget_scopes(LLVMValueRef function);
