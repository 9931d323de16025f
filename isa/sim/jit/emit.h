// Writing regions as LLVM IR.
//
// A region's function takes the core, its memory and the fuel: the cycles left until the limit. The
// core's registers are host values inside it. A register is stored back after the last write before
// the region may be left. Faults and the cycle limit end the run, so their exits store nothing.
#pragma once

#include "isa/sim/jit/region.h"

#include <llvm-c/Core.h>

#define NATIVE_ENTRY_FUNCTION "enter"

// The C face of host code.
typedef BlockExit *NativeEntry(const NativeCode *code, Simulator *core, uint8_t *memory,
                               int64_t fuel);

// A block that many places jump to with one value.
typedef struct SharedBlock {
    LLVMBasicBlockRef block;
    LLVMValueRef value;
} SharedBlock;

typedef ARRAY(BlockExit *) ExitArray;

typedef struct HostEmitter {
    Simulator *core;
    bool has_buffers;               // if not, only the program's image can be accessed
    const NativeCode **native_code; // by place, for indirect jumps with nothing in flight
    ExitArray *counted_exits;       // the owners of the core's native_counts
    GHashTable *functions;          // from each entry block in this module

    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMBuilderRef prologue;
    LLVMTypeRef byte, scalar, wide, pointer, vector, region_type;

    const HostRegion *region;
    LLVMValueRef function;
    LLVMValueRef core_base;
    LLVMValueRef memory;
    LLVMValueRef fuel;                        // a variable
    LLVMValueRef registers[REGISTER_INDEXES]; // variables, made when first used
    SharedBlock access_fault;                 // takes the BlockStep
    SharedBlock after_fault;                  // takes NULL, to return
    SharedBlock rare_exit;                    // takes the BlockExit
    SharedBlock to_engine;                    // takes the BlockExit
} HostEmitter;

// emit_region.c. Region n of the module becomes the function named by emit_region_name(first + n).
void emit_module(HostEmitter *emitter, const HostRegionArray *regions, int first);
char *emit_region_name(int number);

// emit_compute.c
LLVMValueRef emit_compute(HostEmitter *emitter, const Operation *operation);
LLVMValueRef emit_mask_bits(HostEmitter *emitter, LLVMValueRef conditions);

// emit_meaning.c
LLVMValueRef emit_meaning(HostEmitter *emitter, const Operation *operation);
LLVMValueRef emit_condition(HostEmitter *emitter, const Operation *branch); // an i1

// emit_marks.c. `control` is the word's as emit_region.c has it, and is returned as the marks leave
// it.
void emit_counter_operation(HostEmitter *emitter, const Operation *operation);
LLVMValueRef emit_marks(HostEmitter *emitter, const WordMarks *marks, LLVMValueRef control);

// emit_access.c. The results of the word's loads go to `results`, by slot.
void emit_accesses(HostEmitter *emitter, const BlockStep *step, LLVMValueRef *results);
void emit_access_fault(HostEmitter *emitter);
void emit_update_image_bounds(Simulator *core);

// emit_values.c
LLVMValueRef emit_scalar(const HostEmitter *emitter, uint32_t value);
LLVMValueRef emit_wide(const HostEmitter *emitter, uint64_t value);
LLVMValueRef emit_host_address(const HostEmitter *emitter, uintptr_t address);
LLVMValueRef emit_offset(HostEmitter *emitter, LLVMValueRef base, LLVMValueRef bytes);
LLVMValueRef emit_core_field(HostEmitter *emitter, const void *field); // its address
LLVMValueRef emit_load(HostEmitter *emitter, LLVMTypeRef type, LLVMValueRef address);
LLVMValueRef emit_constant_load(HostEmitter *emitter, LLVMTypeRef type, LLVMValueRef address);
void emit_store(HostEmitter *emitter, LLVMValueRef value, LLVMValueRef address);
void emit_add_to_counter(HostEmitter *emitter, LLVMValueRef address, LLVMValueRef amount);
LLVMValueRef emit_splat(HostEmitter *emitter, LLVMValueRef value);
LLVMValueRef emit_intrinsic(HostEmitter *emitter, const char *name, LLVMValueRef *arguments,
                            int count);
LLVMValueRef emit_rotate_right(HostEmitter *emitter, LLVMValueRef value, int bits);
LLVMValueRef emit_read(HostEmitter *emitter, Operand operand);
LLVMValueRef emit_guard(HostEmitter *emitter, const Operation *operation); // of i1; NULL if none
void emit_write(HostEmitter *emitter, Operand operand, LLVMValueRef value);
void emit_store_registers(HostEmitter *emitter, RegisterBits registers);
LLVMValueRef emit_stop_cycles(HostEmitter *emitter); // at which the fuel runs out
void emit_store_cycles(HostEmitter *emitter);
LLVMBasicBlockRef emit_new_block(const HostEmitter *emitter);
void emit_branch(HostEmitter *emitter, LLVMValueRef condition, LLVMBasicBlockRef yes,
                 LLVMBasicBlockRef no, uint64_t yes_count, uint64_t no_count);

// Goes on in a new block if `condition` holds, as it nearly always does, and else at `otherwise`.
void emit_require(HostEmitter *emitter, LLVMValueRef condition, LLVMBasicBlockRef otherwise);

// Notes that the current block hands `value` to `shared`, and returns the block to branch to.
LLVMBasicBlockRef emit_hand_over(HostEmitter *emitter, SharedBlock *shared, LLVMValueRef value);
