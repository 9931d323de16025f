// From a masked access of packed bytes (target/ir/packed_access.h) to `lwp` or `swp`.
#pragma once

#include "isa/machine/machine.h"

#include "llvm/CodeGen/SelectionDAG.h"

namespace llvm::URISC {

// Before types are legalized, which would give each byte a lane. Null if the access is another.
SDValue combinePackedAccess(MaskedLoadStoreSDNode *access, const Machine &machine,
                            SelectionDAG &dag);

} // namespace llvm::URISC
