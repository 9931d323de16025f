// The packing pass, and the way back from sched/'s words to bundles.
#include "sched/code/clusters.h"
#include "sched/passes/schedule_function.h"
#include "target/backend/URISCPassRunner.h"
#include "target/backend/URISCTargetMachine.h"
#include "target/schedule/URISCCodeBridge.h"
#include "target/schedule/URISCNotes.h"
#include "target/schedule/URISCSchedulePasses.h"
#include "target/schedule/URISCStockPipeliner.h"

#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/IR/DiagnosticInfo.h"

#include <glib.h>

using namespace llvm;
using namespace llvm::URISC;

namespace {

class Exporter {
public:
    Exporter(const ::Function &packed, const Origins &origins, MachineFunction &function)
        : packed(packed), origins(origins), function(function),
          info(*subtargetOf(function).getInstrInfo()),
          layout(packed.layout.items, packed.layout.count), blocks(packed.blocks.count)
    {
    }

    void run()
    {
        for (const int id : layout) {
            const int origin = packed.blocks.items[id].origin;
            blocks[id] =
                origin == NO_ORIGIN ? function.CreateMachineBasicBlock() : origins.blocks[origin];
        }
        SmallVector<MachineInstr *, 0> old_code;
        for (MachineBasicBlock *block : origins.blocks) {
            for (MachineInstr &instruction : make_early_inc_range(*block))
                old_code.push_back(instruction.removeFromParent());
            while (!block->succ_empty())
                block->removeSuccessor(block->succ_begin());
            block->clearLiveIns();
        }
        arrangeBlocks();
        for (const int id : layout)
            fillBlock(id);
        for (MachineInstr *instruction : old_code)
            function.deleteMachineInstr(instruction);
        function.RenumberBlocks();
        for (int loop = 0; loop < packed.loops.count; loop++)
            noteLoop(loop);
        noteTags(packed, origins, blocks);
    }

private:
    void arrangeBlocks()
    {
        SmallPtrSet<const MachineBasicBlock *, 32> used;
        for (const int id : layout) {
            if (packed.blocks.items[id].origin == NO_ORIGIN)
                function.push_back(blocks[id]);
            else
                function.splice(function.end(), blocks[id]);
            used.insert(blocks[id]);
        }
        for (MachineBasicBlock *block : origins.blocks)
            if (!used.contains(block))
                block->eraseFromParent();
    }

    MachineInstr *makeInstruction(const ::Op &op) const
    {
        const auto build = [&](unsigned opcode) {
            return BuildMI(function, DebugLoc(), info.get(opcode));
        };
        if (op.kind == OP_JUMP)
            return build(J).addMBB(blocks[op.target]);
        if (op.kind == OP_COUNTER)
            return build(LOOPADD).addImm(op.counter - 1).addImm(op.immediate);
        const bool vector =
            file_kind(register_file(op.kind == OP_STORE ? op.sources[0] : op.results[0])) ==
            FILE_VECTOR;
        if (op_is_transfer(&op))
            return build(vector ? VXCOPY : XCOPY)
                .addDef(physicalRegister(op.results[0]))
                .addReg(Zero)
                .addImm(register_cluster(op.sources[0]))
                .addImm(register_cluster(op.results[0]));
        if (op.kind == OP_STORE)
            return build(vector ? VSWri : SWri).addReg(Zero).addReg(Zero).addImm(0);
        const unsigned opcode =
            op.kind == OP_LOAD ? (vector ? VLWri : LWri) : (vector ? VADDvi : ADDri);
        return build(opcode).addDef(physicalRegister(op.results[0])).addReg(Zero).addImm(0);
    }

    // The comparison that a branch makes. There is no `>=`, so that becomes `<=` or `<`, mirrored.
    MachineInstr *makeCondition(const ::Op &op) const
    {
        static constexpr std::pair<unsigned, unsigned> comparisons[] = {
            {BEQrr, SEQrr}, {BEQri, SEQri}, {BNErr, SNErr},   {BNEri, SNEri},
            {BLTrr, SLTrr}, {BLTri, SLTri}, {BLTUrr, SLTUrr}, {BLTUri, SLTUri},
            {BGErr, SLErr}, {BGEri, SLTir}, {BGEUrr, SLEUrr}, {BGEUri, SLTUir}};
        const MachineInstr &branch = *origins.instructions[op.origin];
        const unsigned test =
            op.inverted ? URISCInstrInfo::oppositeBranch(branch.getOpcode()) : branch.getOpcode();
        const auto source = [&](int index) {
            const int reg = op.sources[index];
            return MachineOperand::CreateReg(
                reg == NO_REGISTER ? MCRegister(Zero) : physicalRegister(reg), false);
        };
        const auto build = [&](unsigned opcode) {
            return BuildMI(function, branch.getDebugLoc(), info.get(opcode),
                           physicalRegister(op.results[0]));
        };
        const unsigned opcode =
            find_if(comparisons, [&](const auto &pair) { return pair.first == test; })->second;
        const MachineOperand right = op.source_count > 1 ? source(1) : branch.getOperand(1);
        if (test == BGEUri && right.getImm() == 0)
            return build(LI).addImm(1);
        if (test == BGEri || test == BGEUri)
            return build(opcode).addImm(right.getImm() - 1).add(source(0));
        if (test == BGErr || test == BGEUrr)
            return build(opcode).add(right).add(source(0));
        return build(opcode).add(source(0)).add(right);
    }

    MachineInstr *instantiate(const ::Op &op) const
    {
        MachineInstr *instruction = withoutGuard(op);
        if (op.guard != NO_REGISTER)
            URISCInstrInfo::setGuard(function, *instruction,
                                     {physicalRegister(op.guard), op.guard_negated});
        return instruction;
    }

    MachineInstr *withoutGuard(const ::Op &op) const
    {
        if (op.is_condition)
            return makeCondition(op);
        MachineInstr *instruction =
            op.origin == NO_ORIGIN ? makeInstruction(op)
                                   : function.CloneMachineInstr(origins.instructions[op.origin]);
        if (op.kind == OP_OPAQUE)
            return instruction;
        if (op.memory.gained_condition) {
            instruction->setDesc(
                info.get(URISCInstrInfo::conditionalLoad(instruction->getOpcode())));
            instruction->addOperand(function, MachineOperand::CreateReg(Zero, false));
        }
        int sources = 0;
        int results = op_steps(&op); // LLVM is not told of the new base
        for (MachineOperand &operand : instruction->explicit_operands()) {
            if (operand.isMBB())
                operand.setMBB(blocks[op.target]);
            if (!operand.isReg() || (operand.isDef() && operand.getReg() == Zero))
                continue;
            const int reg = operand.isDef() ? op.results[results++] : op.sources[sources++];
            if (reg != NO_REGISTER)
                operand.setReg(physicalRegister(reg));
        }
        if (const int operand = adjustableOperand(*instruction); operand >= 0)
            instruction->getOperand(operand).setImm(op_steps(&op) ? op.memory.step : op.immediate);
        if (op_steps(&op))
            instruction->setDesc(
                info.get(URISCInstrInfo::steppingAccess(instruction->getOpcode())));
        if (op.memory.gained_speculation)
            instruction->setDesc(
                info.get(URISCInstrInfo::speculativeLoad(instruction->getOpcode())));
        if (op_is_counted_branch(&op))
            instruction->setDesc(info.get(op.inverted ? EXITLOOP : ENDLOOP));
        else if (op.inverted)
            instruction->setDesc(
                info.get(URISCInstrInfo::oppositeBranch(instruction->getOpcode())));
        return instruction;
    }

    // The marks of a word. `rotation` is NULL unless it is the last of a kernel.
    SmallVector<MachineInstr *> marksOf(ArrayRef<::Op> ops, const Rotation *rotation) const
    {
        SmallVector<MachineInstr *> marks;
        for (const ::Op &op : ops)
            if (op_is_counted_branch(&op))
                marks.push_back(instantiate(op));
        if (!rotation)
            return marks;
        const auto add = [&](unsigned opcode, const Ring &ring, RegisterFile file) {
            if (ring.count > 1)
                marks.push_back(
                    BuildMI(function, DebugLoc(), info.get(opcode))
                        .addReg(physicalRegister(register_of(file, ring.numbers[0])))
                        .addReg(physicalRegister(register_of(file, ring.numbers[ring.count - 1]))));
        };
        add(ROTATE, rotation->rings[FILE_SCALAR], FILE_SCALAR);
        add(VROTATE, rotation->rings[FILE_VECTOR], FILE_VECTOR);
        add(STAGES, rotation->stages, FILE_SCALAR);
        return marks;
    }

    // Marks go into the bundle, so that no label or directive comes between them and their word.
    void addWord(MachineBasicBlock &block, ArrayRef<::Op> ops, const Rotation *rotation) const
    {
        const SmallVector<MachineInstr *> marks = marksOf(ops, rotation);
        if (ops.empty() && marks.empty()) {
            BuildMI(&block, DebugLoc(), info.get(NOP));
            return;
        }
        if (packed.machine.slots == 1 && marks.empty()) {
            block.push_back(instantiate(ops[0]));
            return;
        }
        MIBundleBuilder bundle(block, block.end());
        bundle.append(BuildMI(function, DebugLoc(), info.get(TargetOpcode::BUNDLE)));
        int slot = 0;
        for (const ::Op &op : ops) {
            if (op_is_counted_branch(&op))
                continue;
            for (; slot < op.slot; slot++)
                bundle.append(BuildMI(function, DebugLoc(), info.get(NOP)));
            bundle.append(instantiate(op));
            slot++;
        }
        for (MachineInstr *mark : marks)
            bundle.append(mark);
    }

    void fillBlock(int id) const
    {
        const ::Block &block = packed.blocks.items[id];
        ArrayRef<::Op> ops(block.ops.items, block.ops.count);
        if (!ops.empty() && ops[0].kind == OP_OPAQUE) {
            blocks[id]->push_back(instantiate(ops[0]));
        } else {
            for (int word = 0; word < block.words; word++) {
                const ArrayRef<::Op> own =
                    ops.take_while([&](const ::Op &op) { return op.word == word; });
                addWord(*blocks[id], own, word == block.words - 1 ? block.rotation : nullptr);
                ops = ops.drop_front(own.size());
            }
        }
        IntArray successors = {};
        block_successors(&block, &successors);
        for (const int successor : ArrayRef(successors.items, successors.count)) {
            if (!blocks[id]->isSuccessor(blocks[successor]))
                blocks[id]->addSuccessorWithoutProb(blocks[successor]);
            if (successor != block.next ||
                count(ArrayRef(successors.items, successors.count), successor) > 1)
                blocks[successor]->setLabelMustBeEmitted();
        }
        ARRAY_FREE(&successors);
    }

    MCSymbol *labelOf(int id) const
    {
        blocks[id]->setLabelMustBeEmitted();
        return blocks[id]->getSymbol();
    }

    void noteLoop(int loop) const
    {
        g_autofree char *text = loop_record_text(&packed.loops.items[loop].record);
        LoopNote note = {text, labelOf(packed.loops.items[loop].steady), {}};
        for (const int id : layout)
            if ((packed.blocks.items[id].loop == loop) != (note.ranges.size() % 2 == 1))
                note.ranges.push_back(labelOf(id));
        if (note.ranges.size() % 2 == 1)
            note.ranges.push_back(nullptr);
        function.getInfo<URISCFunctionInfo>()->loop_notes.push_back(std::move(note));
    }

    const ::Function &packed;
    const Origins &origins;
    MachineFunction &function;
    const URISCInstrInfo &info;
    const ArrayRef<int> layout;
    SmallVector<MachineBasicBlock *, 0> blocks;
};

class InstructionPrinter : public OperandPrinter {
public:
    explicit InstructionPrinter(const Origins &origins) : OperandPrinter{print}, origins(origins) {}

private:
    static char *print(const OperandPrinter *base, int origin)
    {
        const MachineInstr &instruction =
            *static_cast<const InstructionPrinter *>(base)->origins.instructions[origin];
        std::string text;
        raw_string_ostream out(text);
        for (const MachineOperand &operand : instruction.explicit_operands())
            if (!operand.isReg() && !operand.isMBB() &&
                int(operand.getOperandNo()) != adjustableOperand(instruction))
                out << ' ' << operand;
        return g_strdup(text.c_str());
    }

    const Origins &origins;
};

class PackingPass : public MachineFunctionPass {
public:
    static inline char ID;
    explicit PackingPass(URISCTargetMachine &target) : MachineFunctionPass(ID), target(target) {}
    ~PackingPass() override
    {
        scheduler_close(&scheduler);
        assigner_close(&assigner);
    }

    StringRef getPassName() const override { return "uRISC scheduling and packing"; }

    void getAnalysisUsage(AnalysisUsage &usage) const override
    {
        usage.addRequired<MachineLoopInfoWrapperPass>();
        usage.addRequired<MachineBlockFrequencyInfoWrapperPass>();
        usage.addRequired<AAResultsWrapperPass>();
        MachineFunctionPass::getAnalysisUsage(usage);
    }

    bool runOnMachineFunction(MachineFunction &function) override
    {
        return PASS_RUN(target.runner(), PASS_PACK, machineSubject(function), pack(function));
    }

private:
    bool pack(MachineFunction &function)
    {
        ::Error error;
        if (!scheduler.name && !(scheduler_open(target.options().scheduler, &scheduler, &error) &&
                                 assigner_open(target.options().assigner, &assigner, &error)))
            return report(function, error);
        for (MachineBasicBlock &block : function)
            for (MachineInstr &instruction : make_early_inc_range(block))
                subtargetOf(function).getInstrInfo()->expandPostRAPseudo(instruction);

        Origins origins;
        MemoryOracle oracle(function, origins, &getAnalysis<AAResultsWrapperPass>().getAAResults());
        ::Function code =
            importFunction(function, getAnalysis<MachineLoopInfoWrapperPass>().getLI(),
                           getAnalysis<MachineBlockFrequencyInfoWrapperPass>().getMBFI(), origins);
        describeOrigins(code, origins, getAnalysis<MachineLoopInfoWrapperPass>().getLI());
        code.oracle = &oracle;
        const std::string name = function.getName().str();
        const InstructionPrinter printer(origins);
        code.name = name.c_str();
        code.printer = &printer;
        code.runner = target.runner();
        if (scheduler.kind == SCHEDULER_LLVM)
            noteStockSchedules(code, origins);
        Scheduler chosen = scheduler;
        const ScheduleOptions options = optionsFor(function, chosen);
        if (schedule_function(&code, &options, &error)) {
            if (scheduler.kind == SCHEDULER_LLVM)
                reviewStockLoops(code, origins, stockTrialsOf(function));
            nameRecurringAccesses(code, origins);
            exportFunction(code, origins, function);
        } else {
            report(function, error);
        }
        if (LoopCosts *costs = target.options().loop_costs)
            reportCosts(code, origins, *costs);
        function_free(&code);
        return true;
    }

    static void reportCosts(const ::Function &code, const Origins &origins, LoopCosts &costs)
    {
        costs.ops += int(origins.instructions.size());
        for (const ::Loop &loop : ArrayRef(code.loops.items, code.loops.count))
            if (loop.trial_tag > 0 && loop.cycles > 0)
                ARRAY_PUSH(&costs.loops, LoopCost{loop.trial_tag, loop.cycles / loop.record.items});
    }

    static void noteStockSchedules(::Function &code, const Origins &origins)
    {
        for (::Loop &loop : MutableArrayRef(code.loops.items, code.loops.count)) {
            if (const auto schedule = stockScheduleOf(*origins.blocks[loop.header])) {
                loop.foreign_ii = schedule->ii;
                loop.record.stages = schedule->stages;
            }
        }
    }

    static void reviewStockLoops(::Function &code, const Origins &origins, StockTrials &trials)
    {
        for (::Loop &loop : MutableArrayRef(code.loops.items, code.loops.count))
            if (const BasicBlock *header = origins.blocks[loop.header]->getBasicBlock())
                trials.review(*header, loop.record);
    }

    // `auto` follows the optimization level; a scheduler that is named is taken at its word.
    ScheduleOptions optionsFor(const MachineFunction &function, Scheduler &chosen) const
    {
        ScheduleOptions options = {};
        options.scheduler = &chosen;
        options.assigner = &assigner;
        options.optimizes =
            !skipFunction(function.getFunction()) && target.options().level != OPT_NONE;
        options.for_size = function.getFunction().hasOptSize();
        const bool automatic = chosen.kind == SCHEDULER_AUTO;
        if (automatic &&
            (target.options().level == OPT_NONE || function.getFunction().hasOptNone()))
            chosen.kind = SCHEDULER_NONE;
        if (automatic &&
            (target.options().level == OPT_SIZE || function.getFunction().hasOptSize()))
            options.no_pipelining = "the code is optimized for size";
        return options;
    }

    static bool report(const MachineFunction &function, const ::Error &error)
    {
        const StringRef culprit(error.message, error.origin_length);
        function.getFunction().getContext().emitError(
            "scheduler '" + culprit + "', in '" + function.getName() + "': " + error_cause(&error));
        return false;
    }

    URISCTargetMachine &target;
    Scheduler scheduler = {};
    Assigner assigner = {};
};

} // namespace

void URISC::exportFunction(const ::Function &packed, const Origins &origins,
                           MachineFunction &function)
{
    Exporter(packed, origins, function).run();
    // LLVM's verifier takes a bundle's instructions one after another, and knows no word's rules.
    function.getProperties().resetTracksLiveness().setFailsVerification();
}

FunctionPass *URISC::createPackingPass(URISCTargetMachine &target)
{
    return new PackingPass(target);
}
