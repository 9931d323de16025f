// LLVM's own function passes, run from C.
#pragma once

#include <llvm-c/TargetMachine.h>

// `passes` is written as for `opt -passes=`. `target` supplies the cost model, and may be NULL.
void ir_run_passes(LLVMValueRef function, const char *passes, LLVMTargetMachineRef target);

// Takes vector values and accesses apart into their elements.
void ir_scalarize(LLVMValueRef function);
