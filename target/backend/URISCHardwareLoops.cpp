// Hardware loops, on machine code. target/prepare/hardware_loops.h has given each counted loop a
// counter that runs down to zero. Here, where every call is known, the hardware takes it over:
//
//     loop: left = phi n, fewer                  loop 0, n
//           ...                            loop: ...
//           fewer = add left, -1                 endloop 0, loop
//           bne fewer, 0, loop
//
// A loop takes the lowest counter that no loop inside it has. No counter is live across a call, so
// none is ever saved, and recursion and longjmp need no care. A branch out of a loop leaves its
// counter with a value that nothing reads.
#include "target/backend/URISCHardwareLoops.h"

#include "target/backend/URISCPassRunner.h"
#include "target/backend/URISCTargetMachine.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::URISC;

namespace {

constexpr unsigned CountBits = 18; // of `loop` with an immediate

struct Countdown {
    MachineInstr *phi;
    MachineInstr *step;
    MachineInstr *branch;
};

// Inline assembly may call, or use the counters itself.
bool mayCall(const MachineLoop &loop)
{
    return any_of(loop.blocks(), [](const MachineBasicBlock *block) {
        return any_of(*block, [](const MachineInstr &instruction) {
            return instruction.isCall() || instruction.isInlineAsm() ||
                   instruction.getOpcode() == SYS;
        });
    });
}

class HardwareLoopsPass : public MachineFunctionPass {
public:
    static inline char ID;
    explicit HardwareLoopsPass(URISCTargetMachine &target) : MachineFunctionPass(ID), target(target)
    {
    }

    StringRef getPassName() const override { return "uRISC hardware loops"; }

    void getAnalysisUsage(AnalysisUsage &usage) const override
    {
        usage.addRequired<MachineLoopInfoWrapperPass>();
        MachineFunctionPass::getAnalysisUsage(usage);
    }

    bool runOnMachineFunction(MachineFunction &function) override
    {
        return PASS_RUN(target.runner(), PASS_LOOP_COUNTERS, machineSubject(function),
                        subtargetOf(function).machine().hardware_loops > 0 &&
                            !skipFunction(function.getFunction()) && convertAll(function));
    }

private:
    bool convertAll(MachineFunction &function)
    {
        registers = &function.getRegInfo();
        subtarget = &subtargetOf(function);
        int counters = 0;
        for (MachineLoop *loop : getAnalysis<MachineLoopInfoWrapperPass>().getLI())
            counters += convertNest(*loop);
        return counters > 0;
    }

    // Returns how many counters the loop and those inside it take.
    int convertNest(MachineLoop &loop)
    {
        int taken = 0;
        for (MachineLoop *inner : loop)
            taken = std::max(taken, convertNest(*inner));
        if (taken == subtarget->machine().hardware_loops || mayCall(loop))
            return taken;
        const std::optional<Countdown> countdown = findCountdown(loop);
        if (!countdown || !giveEntriesBlocks(loop))
            return taken;
        convert(loop, *countdown, taken);
        return taken + 1;
    }

    // Looks through copies. NULL for a physical register.
    MachineInstr *definerOf(const MachineOperand &operand) const
    {
        if (!operand.isReg() || !operand.getReg().isVirtual())
            return nullptr;
        MachineInstr *definer = registers->getVRegDef(operand.getReg());
        return definer && definer->isFullCopy() ? definerOf(definer->getOperand(1)) : definer;
    }

    std::optional<Countdown> findCountdown(const MachineLoop &loop) const
    {
        MachineBasicBlock *latch = loop.getLoopLatch();
        if (!latch || !loop.isLoopExiting(latch) || latch->getFirstTerminator() == latch->end())
            return std::nullopt;
        MachineInstr &branch = *latch->getFirstTerminator();
        if ((branch.getOpcode() != BNEri && branch.getOpcode() != BEQri) ||
            branch.getOperand(1).getImm() != 0 ||
            (branch.getOperand(2).getMBB() == loop.getHeader()) != (branch.getOpcode() == BNEri))
            return std::nullopt;
        MachineInstr *step = definerOf(branch.getOperand(0));
        if (!step || step->getOpcode() != ADDri || !step->getOperand(2).isImm() ||
            step->getOperand(2).getImm() != -1)
            return std::nullopt;
        MachineInstr *phi = definerOf(step->getOperand(1));
        if (!phi || !phi->isPHI() || phi->getParent() != loop.getHeader())
            return std::nullopt;
        for (unsigned i = 1; i < phi->getNumOperands(); i += 2)
            if (phi->getOperand(i + 1).getMBB() == latch && definerOf(phi->getOperand(i)) != step)
                return std::nullopt;
        return Countdown{phi, step, &branch};
    }

    // A counter must not be set on the way to another loop, or before the end of one.
    bool giveEntriesBlocks(const MachineLoop &loop)
    {
        MachineBasicBlock *header = loop.getHeader();
        return all_of(to_vector(header->predecessors()), [&](MachineBasicBlock *before) {
            return loop.contains(before) || before->succ_size() == 1 ||
                   before->SplitCriticalEdge(header, *this);
        });
    }

    void setCounter(MachineBasicBlock &block, int counter, const MachineOperand &trips,
                    const DebugLoc &where) const
    {
        const auto build = [&](unsigned opcode) {
            return BuildMI(block, block.getFirstTerminator(), where,
                           subtarget->getInstrInfo()->get(opcode))
                .addImm(counter);
        };
        const MachineInstr *definer = definerOf(trips);
        if (definer && definer->getOpcode() == LI && definer->getOperand(1).isImm() &&
            isUIntN(CountBits, definer->getOperand(1).getImm())) {
            build(LOOPi).add(definer->getOperand(1));
        } else {
            build(LOOPr).addReg(trips.getReg());
            registers->clearKillFlags(trips.getReg());
        }
    }

    void convert(const MachineLoop &loop, const Countdown &countdown, int counter) const
    {
        MachineInstr &phi = *countdown.phi;
        MachineInstr &branch = *countdown.branch;
        for (unsigned i = 1; i < phi.getNumOperands(); i += 2)
            if (MachineBasicBlock *before = phi.getOperand(i + 1).getMBB(); !loop.contains(before))
                setCounter(*before, counter, phi.getOperand(i), branch.getDebugLoc());
        BuildMI(*branch.getParent(), branch, branch.getDebugLoc(),
                subtarget->getInstrInfo()->get(branch.getOpcode() == BNEri ? ENDLOOP : EXITLOOP))
            .addImm(counter)
            .add(branch.getOperand(2));
        branch.eraseFromParent();
        eraseIfUnread(countdown);
    }

    // The phi, its step and their copies keep each other alive. A constant that the phi started
    // from is left to dead code elimination.
    void eraseIfUnread(const Countdown &countdown) const
    {
        SmallSetVector<MachineInstr *, 4> cycle;
        cycle.insert(countdown.phi);
        for (size_t i = 0; i < cycle.size(); i++) {
            for (MachineInstr &user :
                 registers->use_nodbg_instructions(cycle[i]->getOperand(0).getReg())) {
                const bool is_copy = user.isFullCopy() && user.getOperand(0).getReg().isVirtual();
                if (&user != countdown.phi && &user != countdown.step && !is_copy)
                    return;
                cycle.insert(&user);
            }
        }
        for (MachineInstr *dead : cycle) {
            registers->markUsesInDebugValueAsUndef(dead->getOperand(0).getReg());
            dead->eraseFromParent();
        }
    }

    URISCTargetMachine &target;
    MachineRegisterInfo *registers = nullptr;
    const URISCSubtarget *subtarget = nullptr;
};

} // namespace

FunctionPass *URISC::createHardwareLoopsPass(URISCTargetMachine &target)
{
    return new HardwareLoopsPass(target);
}
