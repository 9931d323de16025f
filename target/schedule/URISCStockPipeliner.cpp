// The pipeliner gets the machine's slots, latencies and busy units as a scheduling model that is
// built at run time. It runs before allocation, where LLVM runs it for every target, and the blocks
// that it leaves are packed like those of any other scheduler.
#include "target/schedule/URISCStockPipeliner.h"

#include "target/backend/URISCDefinedOperations.h"
#include "target/schedule/URISCStockFaults.h"
#include "target/schedule/URISCStockIndependence.h"

#include "llvm/CodeGen/MachinePipeliner.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/ValueMap.h"

using namespace llvm;
using namespace llvm::URISC;

namespace {

// Every instruction is of class 0 in TableGen, which resolves to one of the others.
enum SchedulingClass {
    UnresolvedClass,
    FreeClass,
    FirstUnitClass,
    FirstFormClass = FirstUnitClass + MAX_UNITS
};

// An op takes one of each set of slots that contains its unit's set. The unions of the units' sets
// are the ones that can overflow (Hall's theorem).
class SchedulingModel {
protected:
    explicit SchedulingModel(const Machine &machine)
    {
        resources.push_back({"none", 0, 0, 0, nullptr});
        for (const UnitTiming &unit : machine.units)
            addUnions(unit.slots);
        for (const SlotSet slots : slot_sets)
            resources.push_back({"slots", unsigned(slot_set_size(slots)), 0, 0, nullptr});
        classes.resize(FirstUnitClass);
        classes[UnresolvedClass].NumMicroOps = MCSchedClassDesc::VariantNumMicroOps;
        classes[FreeClass].NumWriteLatencyEntries = 1;
        latencies.push_back({0, 0});
        for (const UnitTiming &unit : machine.units)
            addClass(unit);
        for (const OperationForm &form :
             ArrayRef(machine.operations->forms, machine.operations->count))
            addFormClass(form);
        model.IssueWidth = machine.slots;
        model.LoadLatency = machine.units[UNIT_LOAD].latency;
        model.ProcResourceTable = resources.data();
        model.NumProcResourceKinds = resources.size();
        model.SchedClassTable = classes.data();
        model.NumSchedClasses = classes.size();
    }

    SchedulingTables tables() const { return {&processor, uses.data(), latencies.data()}; }

private:
    void addUnions(SlotSet slots)
    {
        if (slots == 0 || is_contained(slot_sets, slots))
            return;
        slot_sets.push_back(slots);
        for (size_t i = 0, count = slot_sets.size(); i < count; i++)
            if (slot_sets[i] & slots)
                addUnions(slot_sets[i] | slots);
    }

    void addClass(const UnitTiming &unit)
    {
        MCSchedClassDesc added = {};
        added.NumMicroOps = 1;
        added.WriteProcResIdx = uses.size();
        for (const auto &[index, slots] : enumerate(slot_sets))
            if (unit.slots && !(unit.slots & ~slots))
                uses.push_back({uint16_t(index + 1), 1, 0});
        if (unit.slots && unit.busy > 1) {
            uses.push_back({uint16_t(resources.size()), uint16_t(unit.busy), 0});
            resources.push_back({"busy", unsigned(slot_set_size(unit.slots)), 0, 0, nullptr});
        }
        added.NumWriteProcResEntries = uses.size() - added.WriteProcResIdx;
        added.WriteLatencyIdx = latencies.size();
        added.NumWriteLatencyEntries = 1;
        latencies.push_back({int16_t(unit.latency), 0});
        classes.push_back(added);
    }

    // That of its unit, but for a latency of its own.
    void addFormClass(const OperationForm &form)
    {
        MCSchedClassDesc added =
            classes[form.unit == UNIT_NONE ? FreeClass : FirstUnitClass + form.unit];
        if (form.latency) {
            added.WriteLatencyIdx = latencies.size();
            latencies.push_back({int16_t(form.latency), 0});
        }
        classes.push_back(added);
    }

    SmallVector<SlotSet> slot_sets;
    SmallVector<MCProcResourceDesc, 0> resources;
    SmallVector<MCSchedClassDesc, 0> classes;
    SmallVector<MCWriteProcResEntry, 0> uses;
    SmallVector<MCWriteLatencyEntry, 0> latencies;
    MCSchedModel model = MCSchedModel::Default;
    const SubtargetSubTypeKV processor = {"machine", {{}}, {{}}, &model};
};

// By the IR block, which a steady state inherits from its loop. An entry goes with its block.
using StockSchedules = ValueMap<const BasicBlock *, StockSchedule>;

// Whatever the branch reads stays in the first stage, so each prologue block can end with a copy of
// the branch, and no trip count is needed.
class LoopControl : public TargetInstrInfo::PipelinerLoopInfo {
public:
    LoopControl(const MachineBasicBlock &loop, ArrayRef<MachineOperand> leaving,
                ArrayRef<const MachineInstr *> control, StockSchedules &schedules,
                const MachineInstr *&parallel_counter)
        : source(loop.getBasicBlock()), leaving(leaving), control(control), schedules(schedules),
          parallel_counter(parallel_counter)
    {
    }

    ~LoopControl() override { parallel_counter = nullptr; }

    bool shouldIgnoreForPipelining(const MachineInstr *instruction) const override
    {
        return is_contained(control, instruction);
    }

    bool shouldUseSchedule(SwingSchedulerDAG &graph, SMSchedule &schedule) override
    {
        // The checks and the expansion that follow need the true addresses.
        parallel_counter = nullptr;
        if (hasLatePhi(graph, schedule) || !keepsMemoryOrder(graph, schedule))
            return false;
        schedules[source] = {schedule.getInitiationInterval(),
                             int(schedule.getMaxStageCount()) + 1};
        return true;
    }

    std::optional<bool>
    createTripCountGreaterCondition(int, MachineBasicBlock &,
                                    SmallVectorImpl<MachineOperand> &condition) override
    {
        condition.assign(leaving);
        return std::nullopt;
    }

    void adjustTripCount(int) override {}
    void setPreheader(MachineBasicBlock *) override {}

private:
    const BasicBlock *const source;
    const SmallVector<MachineOperand, 3> leaving;
    const SmallVector<const MachineInstr *, 2> control;
    StockSchedules &schedules;
    const MachineInstr *&parallel_counter;
};

class PipelinerInstrInfo : public URISCInstrInfo {
public:
    PipelinerInstrInfo(const URISCSubtarget &subtarget, StockTrials &trials)
        : URISCInstrInfo(subtarget, *subtarget.URISCSubtarget::getRegisterInfo()), trials(trials)
    {
    }

    std::unique_ptr<PipelinerLoopInfo>
    analyzeLoopForPipelining(MachineBasicBlock *loop) const override
    {
        MachineBasicBlock *taken = nullptr;
        MachineBasicBlock *otherwise = nullptr;
        SmallVector<MachineOperand, 3> leaving;
        if (analyzeBranch(*loop, taken, otherwise, leaving, false) || leaving.empty() ||
            taken == otherwise || any_of(*loop, isObstacle))
            return nullptr;
        if (taken == loop)
            reverseBranchCondition(leaving);
        SmallVector<const MachineInstr *, 2> control;
        for (const MachineOperand &operand : leaving)
            if (operand.isReg() && operand.getReg().isVirtual())
                control.push_back(loop->getParent()->getRegInfo().getVRegDef(operand.getReg()));
        if (any_of(control, [&](const MachineInstr *definer) {
                return definer->isPHI() && definer->getParent() == loop;
            }))
            return nullptr;
        const int ii = loop->getBasicBlock() ? trials.requestFor(*loop->getBasicBlock())
                                             : StockTrials::NoPipelining;
        if (ii == StockTrials::NoPipelining)
            return nullptr;
        // Only the pipeliner's first call starts the work on a loop. Its expander calls again.
        if (!trials.pipeliner->LI.LoopPipelinerInfo && ii != StockTrials::NoIndependence)
            parallel_counter = findParallelCounter(*loop);
        // The pipeliner has just read the loop's pragma, and a pragma's II goes first.
        if (trials.pipeliner->II_setByPragma == 0 && ii > 0)
            trials.pipeliner->II_setByPragma = ii;
        return std::make_unique<LoopControl>(*loop, leaving, control, schedules, parallel_counter);
    }

    // These two let the pipeliner tell accesses of different iterations apart by their offsets.
    bool getMemOperandsWithOffsetWidth(const MachineInstr &access,
                                       SmallVectorImpl<const MachineOperand *> &bases,
                                       int64_t &offset, bool &scalable, LocationSize &width,
                                       const TargetRegisterInfo *) const override
    {
        if (parallel_counter && access.mayLoadOrStore()) {
            bases.push_back(&parallel_counter->getOperand(1));
            offset = 0;
            scalable = false;
            width = LocationSize::precise(1);
            return true;
        }
        const int base = baseOperand(access);
        if (base < 0 || !access.getOperand(base + 1).isImm())
            return false;
        bases.push_back(&access.getOperand(base));
        offset = access.getOperand(base + 1).getImm();
        scalable = false;
        width = LocationSize::precise(accessBytes(access));
        return true;
    }

    bool getIncrementValue(const MachineInstr &instruction, int &step) const override
    {
        if (instruction.getOpcode() != ADDri || !instruction.getOperand(2).isImm())
            return false;
        step = &instruction == parallel_counter ? PretendedStep
                                                : int(instruction.getOperand(2).getImm());
        return true;
    }

    mutable StockSchedules schedules;
    StockTrials &trials;

private:
    mutable const MachineInstr *parallel_counter = nullptr; // see URISCStockIndependence.h

    // LLVM's expander loses the values of such a ring. Its own test misses one that has copies.
    static bool startsRingOfCopies(const MachineInstr &phi)
    {
        const MachineBasicBlock *loop = phi.getParent();
        SmallPtrSet<const MachineInstr *, 8> seen;
        for (const MachineInstr *link = &phi;
             link && link->getParent() == loop && (link->isPHI() || link->isCopy());) {
            if (!seen.insert(link).second)
                return true;
            const bool second_is_carried = link->isPHI() && link->getOperand(2).getMBB() != loop;
            const Register source = link->getOperand(second_is_carried ? 3 : 1).getReg();
            link = source.isVirtual() ? phi.getMF()->getRegInfo().getVRegDef(source) : nullptr;
        }
        return false;
    }

    static bool isObstacle(const MachineInstr &instruction)
    {
        return instruction.isCall() || instruction.isInlineAsm() ||
               instruction.hasUnmodeledSideEffects() ||
               (instruction.isPHI() && startsRingOfCopies(instruction));
    }
};

class PipelinerSubtarget : private SchedulingModel, public URISCSubtarget {
public:
    PipelinerSubtarget(const TargetMachine &target, StringRef cpu, StockTrials &trials)
        : SchedulingModel(machineOfCPU(cpu)), URISCSubtarget(target, cpu, tables()),
          with_loops(*this, trials)
    {
    }

    const PipelinerInstrInfo *getInstrInfo() const override { return &with_loops; }
    bool useDFAforSMS() const override { return false; }
    // The window scheduler would need a hardware loop.
    bool enableWindowScheduler() const override { return false; }
    void getSMSMutations(std::vector<std::unique_ptr<ScheduleDAGMutation>> &changes) const override
    {
        changes.push_back(createAccessSeparation());
    }

    unsigned resolveSchedClass(unsigned, const MachineInstr *instruction,
                               const TargetSchedModel *) const override
    {
        if (isDefinedOpcode(instruction->getOpcode()))
            return FirstFormClass + unsigned(instruction->getOperand(1).getImm());
        const std::optional<Unit> unit = unitOf(instruction->getDesc());
        return unit ? FirstUnitClass + unsigned(*unit) : unsigned(FreeClass);
    }

private:
    PipelinerInstrInfo with_loops;
};

} // namespace

std::unique_ptr<URISCSubtarget> URISC::createStockPipelinerSubtarget(const TargetMachine &target,
                                                                     StringRef cpu,
                                                                     StockTrials &trials)
{
    return std::make_unique<PipelinerSubtarget>(target, cpu, trials);
}

std::optional<StockSchedule> URISC::stockScheduleOf(const MachineBasicBlock &steady)
{
    const StockSchedules &schedules =
        steady.getParent()->getSubtarget<PipelinerSubtarget>().getInstrInfo()->schedules;
    const auto found = schedules.find(steady.getBasicBlock());
    if (found == schedules.end() || found->second.stages == 1)
        return std::nullopt;
    return found->second;
}

StockTrials &URISC::stockTrialsOf(const MachineFunction &function)
{
    return function.getSubtarget<PipelinerSubtarget>().getInstrInfo()->trials;
}
