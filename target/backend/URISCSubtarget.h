// The target as one machine file makes it.
#pragma once

#include "target/backend/URISCFrameLowering.h"
#include "target/backend/URISCISelLowering.h"
#include "target/backend/URISCInstrInfo.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/SelectionDAGTargetInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

namespace llvm {

// A scheduling model. Only LLVM's own pipeliner needs one: sched/ reads the machine itself.
struct SchedulingTables {
    const SubtargetSubTypeKV *processor;
    const MCWriteProcResEntry *resources;
    const MCWriteLatencyEntry *latencies;
};

class URISCSubtarget : public TargetSubtargetInfo {
public:
    // `cpu` is the machine's text, which is how the assembler of inline assembly learns of it.
    URISCSubtarget(const TargetMachine &target, StringRef cpu, SchedulingTables tables = {});

    const Machine &machine() const { return description; }

    const URISCInstrInfo *getInstrInfo() const override { return &instructions; }
    const URISCRegisterInfo *getRegisterInfo() const override { return &registers; }
    const URISCFrameLowering *getFrameLowering() const override { return &frames; }
    const URISCTargetLowering *getTargetLowering() const override { return &lowering; }
    const SelectionDAGTargetInfo *getSelectionDAGInfo() const override { return &nodes; }

    unsigned getHwMode(HwModeType = HwMode_Default) const override { return modeOf(description); }
    void initLibcallLoweringInfo(LibcallLoweringInfo &info) const override;
    bool useAA() const override { return true; }
    bool enableJoinGlobalCopies() const override { return true; }

private:
    struct NodeInfo : SelectionDAGTargetInfo {
        bool isTargetMemoryOpcode(unsigned opcode) const override
        {
            return opcode >= URISCISD::LOAD_IF;
        }
    };

    // The order of Registers.td.
    static unsigned modeOf(const Machine &machine)
    {
        return machine.lanes > 4 ? Log2_32(machine.lanes) - 1 : machine.lanes == 2;
    }

    const Machine description;
    URISCRegisterInfo registers;
    URISCInstrInfo instructions;
    URISCFrameLowering frames;
    URISCTargetLowering lowering;
    NodeInfo nodes;
};

namespace URISC {

// One record of the `.slotwise.loops` section.
struct LoopNote {
    std::string text;
    MCSymbol *steady = nullptr;
    SmallVector<MCSymbol *, 4> ranges; // start, end, start...; a null end is the function's
};

// One record of the `.slotwise.tags` section.
struct TagRun {
    MCSymbol *start = nullptr;
    std::string text;
};

} // namespace URISC

struct URISCFunctionInfo : MachineFunctionInfo {
    URISCFunctionInfo(const Function &, const TargetSubtargetInfo *) {}

    int variadic_slot = 0; // the frame index of the first variadic argument
    SmallVector<URISC::LoopNote, 0> loop_notes;
    SmallVector<URISC::TagRun, 0> tag_runs;
    DenseMap<const MachineInstr *, std::string> word_comments; // for assembly text
};

inline const URISCSubtarget &subtargetOf(const MachineFunction &function)
{
    return function.getSubtarget<URISCSubtarget>();
}

} // namespace llvm
