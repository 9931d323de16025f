// Machine IR as sched/'s functions, and back.
#pragma once

#include "sched/code/function.h"
#include "target/backend/URISCSubtarget.h"

#include "llvm/Analysis/AliasAnalysis.h"

namespace llvm {

class MachineBlockFrequencyInfo;
class MachineLoopInfo;

namespace URISC {

// What an op's or block's `origin` stands for.
struct Origins {
    SmallVector<MachineInstr *, 0> instructions;
    SmallVector<MachineBasicBlock *, 0> blocks;
    SmallVector<OpPurpose, 0> purposes; // of the instructions; see URISCNotes.h
};

// What a pointer may be an offset from.
SmallVector<const Value *, 2> objectsBehind(const Value *pointer);

// Answers sched/'s questions from the instructions' memory operands.
class MemoryOracle : public AliasOracle {
public:
    // Without `analysis`, any two accesses may alias.
    MemoryOracle(const MachineFunction &function, const Origins &origins, AAResults *analysis);

private:
    // A long block asks about every pair of its accesses, so what can be is worked out once.
    struct Summary {
        const Value *base = nullptr; // that the access is at a constant offset from
        int64_t offset = 0;
        int kind = -1; // shared by the accesses with one underlying pointer and the same metadata
    };
    Summary summarize(int origin);
    bool mayAlias(int first_origin, int second_origin, bool same_iteration);
    bool areInSeparateObjects(const MachineMemOperand &first, const MachineMemOperand &second);
    bool mayAliasAcrossIterations(const MachineMemOperand &first, const MachineMemOperand &second);
    AAMDNodes lastingMetadata(const MachineMemOperand &access);

    const MachineFunction &function;
    const Origins &origins;
    std::optional<BatchAAResults> batch;
    std::optional<BatchAAResults> batch_across; // in which one name may be two values
    SmallPtrSet<const MDNode *, 8> fleeting_scopes;
    DenseMap<const MDNode *, MDNode *> lasting_lists;
    DenseMap<const Value *, SmallVector<const Value *, 2>> objects; // that a pointer may be in
    SmallVector<Summary, 0> summaries;                              // by origin
    DenseMap<std::pair<const Value *, AAMDNodes>, int> kinds;
    SmallVector<SmallVector<std::optional<bool>, 0>, 0> kinds_meet; // by the higher, then the lower
};

// The index of the immediate that Op::immediate stands for, or -1.
int adjustableOperand(const MachineInstr &instruction);

// Describes one instruction, but for its registers, its origin and where it leads.
::Op describeInstruction(const MachineInstr &instruction);

::Function importFunction(MachineFunction &function, const MachineLoopInfo &loops,
                          const MachineBlockFrequencyInfo &frequencies, Origins &origins);

// Replaces the function's code with the packed blocks, and notes its loops for the printer.
void exportFunction(const ::Function &packed, const Origins &origins, MachineFunction &function);

inline MCRegister physicalRegister(int reg)
{
    return (file_kind(register_file(reg)) == FILE_VECTOR ? V0 : R0) + register_number(reg);
}

} // namespace URISC
} // namespace llvm
