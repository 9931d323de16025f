// From the call of a defined operation (target/ir/operation_calls.h) to DEFINED or VDEFINED.
#pragma once

#include "target/backend/URISCSubtarget.h"

namespace llvm::URISC {

// One node for each register of the result. Returns the chain.
SDValue lowerOperationCall(const Machine &machine, TargetLowering::CallLoweringInfo &call,
                           SmallVectorImpl<SDValue> &results);

// Takes the form that reads the most splats straight from their scalar registers.
void selectDefinedOperation(const Machine &machine, SDNode *node, SelectionDAG &dag);

// NULL for any other instruction.
const OperationForm *definedFormOf(const MachineInstr &instruction);

} // namespace llvm::URISC
