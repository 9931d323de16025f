#include "target/mc/URISCClusters.h"

#include "isa/machine/clusters.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

int URISC::takeClusterPrefix(StringRef &name)
{
    if (name.size() < 3 || toLower(name[0]) != 'c' || !isDigit(name[1]) || name[2] != '.')
        return 0;
    const int cluster = name[1] - '0';
    name = name.drop_front(3);
    return cluster;
}

static std::string adoptForCopy(MCInst &copy, ArrayRef<URISC::NamedRegister> registers)
{
    const int from = registers.back().cluster;
    const int to = registers.drop_back().back().cluster;
    const int guard = registers.size() > 2 ? registers.front().cluster : from;
    copy.getOperand(URISC::CopyFromCluster).setImm(from);
    copy.getOperand(URISC::CopyToCluster).setImm(to);
    URISC::setCluster(copy, guard);
    if (from == to)
        return "a copy must go from one cluster to another; within one, use 'mov'";
    return guard == from || guard == to ? "" : "a copy's guard must be in one of its two clusters";
}

std::string URISC::adoptClusters(MCInst &operation, ArrayRef<NamedRegister> registers,
                                 const Machine &machine)
{
    for (const NamedRegister &named : registers)
        if (named.cluster >= machine.clusters)
            return (Twine(machine.name) + " has no cluster " + Twine(named.cluster)).str();
    if (isClusterCopy(operation))
        return adoptForCopy(operation, registers);
    std::optional<int> cluster;
    for (const NamedRegister &named : registers) {
        if (named.reg == Zero)
            continue;
        if (cluster && *cluster != named.cluster)
            return ("an operation cannot name registers of both cluster " + Twine(*cluster) +
                    " and cluster " + Twine(named.cluster) + "; bring the value over with 'xcopy'")
                .str();
        cluster = named.cluster;
    }
    setCluster(operation, cluster.value_or(0));
    return "";
}

SlotSet URISC::slotsInReach(const MCInst &operation, const Machine &machine)
{
    ClusterSet clusters = 0;
    for (const auto &[index, operand] : enumerate(operation)) {
        if (!operand.isReg() || (operand.getReg() == Zero && !isClusterCopy(operation)))
            continue;
        // A copy's guard comes last, and is in the cluster that the copy issues in.
        if (isClusterCopy(operation) && index > CopySource)
            clusters = 0;
        clusters |= cluster_bit(clusterOfOperand(operation, index));
    }
    return clusters ? machine_cluster_slots(&machine, clusters) : ~SlotSet(0);
}
