#pragma once

namespace llvm {

class FunctionPass;

namespace URISC {

// Before allocation, in SSA form: reorders straight code so that it needs fewer spills and copies.
FunctionPass *createReorderPass();

} // namespace URISC
} // namespace llvm
