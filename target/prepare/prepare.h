// The back end's work on IR: shaping loops for the machine, and leaving only forms that select
// well.
#pragma once

#include "target/codegen/codegen.h"

C_LINKAGE_BEGIN

typedef enum PrepareStage {
    PREPARE_LOOPS,     // before LLVM's strength reduction
    PREPARE_SELECTION, // last before selection
} PrepareStage;

void prepare_function(LLVMValueRef function, PrepareStage stage, const CodegenOptions *options,
                      LLVMTargetMachineRef target);

C_LINKAGE_END
