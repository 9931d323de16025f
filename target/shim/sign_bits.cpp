#include "target/shim/sign_bits.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>

int shim_sign_bits(LLVMModuleRef module, LLVMValueRef value)
{
    return int(
        llvm::ComputeNumSignBits(llvm::unwrap(value), llvm::unwrap(module)->getDataLayout()));
}
