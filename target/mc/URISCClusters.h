// Clusters in MC. LLVM has one set of registers, and an operation's are those of its slot's
// cluster. An MCInst carries that cluster in its flags, and a copy between clusters names its two
// in operands.
#pragma once

#include "target/mc/URISCMCTargetDesc.h"

#include <string>

namespace llvm::URISC {

// The flags below these are the operation's offset in its word, for the encoder.
constexpr unsigned ClusterFlagsShift = 8;

inline unsigned offsetInWord(const MCInst &operation)
{
    return operation.getFlags() & ((1U << ClusterFlagsShift) - 1);
}

inline int clusterOf(const MCInst &operation)
{
    return int(operation.getFlags() >> ClusterFlagsShift);
}

inline void setCluster(MCInst &operation, int cluster)
{
    operation.setFlags(offsetInWord(operation) | unsigned(cluster) << ClusterFlagsShift);
}

inline bool isClusterCopy(const MCInst &operation)
{
    return operation.getOpcode() == XCOPY || operation.getOpcode() == VXCOPY;
}

enum CopyOperand : unsigned { CopyResult, CopySource, CopyFromCluster, CopyToCluster };

inline int clusterOfOperand(const MCInst &operation, unsigned index)
{
    if (!isClusterCopy(operation) || index > CopySource)
        return clusterOf(operation);
    return int(
        operation.getOperand(index == CopySource ? CopyFromCluster : CopyToCluster).getImm());
}

// Removes a prefix such as "c1." from a register's name, and returns its cluster; 0 if it has none.
int takeClusterPrefix(StringRef &name);

// A register as the assembler has read it.
struct NamedRegister {
    MCRegister reg;
    int cluster;
};

// Gives an operation the clusters of the registers that were read for it, a guard first. Returns
// what is wrong with them, or nothing.
std::string adoptClusters(MCInst &operation, ArrayRef<NamedRegister> registers,
                          const Machine &machine);

// The slots that can reach the operation's registers.
SlotSet slotsInReach(const MCInst &operation, const Machine &machine);

} // namespace llvm::URISC
