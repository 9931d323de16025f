#include "target/prepare/prepare.h"

#include "target/prepare/conditional_access.h"
#include "target/prepare/lane_masks.h"

void prepare_function(LLVMValueRef function, PrepareStage stage, const CodegenOptions *options,
                      LLVMTargetMachineRef target)
{
    (void)target;
    if (stage == PREPARE_LOOPS) {
        lower_masked_accesses(function, &options->machine);
    } else if (options->machine.lanes > 1) {
        widen_lane_masks(function);
        sink_lane_indices(function);
    }
}
