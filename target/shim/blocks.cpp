#include "target/shim/blocks.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

void shim_merge_into_predecessor(LLVMBasicBlockRef block)
{
    llvm::MergeBlockIntoPredecessor(llvm::unwrap(block));
}
