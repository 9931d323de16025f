#include "target/backend/URISCDefinedOperations.h"
#include "target/ir/hints.h"
#include "target/ir/pragmas.h"
#include "target/schedule/URISCCodeBridge.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineBranchProbabilityInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

#include <glib.h>

using namespace llvm;
using namespace llvm::URISC;

namespace {

constexpr int RedZoneBytes = 4096;

int numberOf(Register reg)
{
    if (reg == Zero || !reg.isPhysical())
        return NO_REGISTER;
    return register_of(isVectorRegister(reg) ? FILE_VECTOR : FILE_SCALAR, int(registerNumber(reg)));
}

// Which of the op's sources an operand is.
int sourceIndex(const MachineInstr &instruction, int operand)
{
    return int(count_if(instruction.explicit_uses(), [&](const MachineOperand &use) {
        return use.isReg() && int(use.getOperandNo()) < operand;
    }));
}

bool hasScope(const MachineMemOperand &access, StringRef name)
{
    const MDNode *scopes = access.getAAInfo().Scope;
    return scopes && any_of(scopes->operands(), [&](const MDOperand &scope) {
               return any_of(cast<MDNode>(scope)->operands(),
                             [&](const MDOperand &field) { return field.equalsStr(name); });
           });
}

// Whether it is at a constant address inside a variable.
bool isInsideVariable(const MachineMemOperand &access, const DataLayout &layout)
{
    const Value *pointer = access.getValue();
    if (!isa_and_present<Constant>(pointer) || !access.getSize().isPrecise())
        return false;
    APInt offset(32, access.getOffset(), true);
    const auto *variable =
        dyn_cast<GlobalVariable>(pointer->stripAndAccumulateConstantOffsets(layout, offset, true));
    const uint64_t bytes = access.getSize().getValue();
    return variable && variable->isStrongDefinitionForLinker() &&
           offset.getZExtValue() + bytes <= layout.getTypeAllocSize(variable->getValueType()) &&
           commonAlignment(variable->getPointerAlignment(layout), offset.getZExtValue()) >= bytes;
}

// An `inbounds` offset cannot leave the object that it starts in.
int bytesBelow(const MachineMemOperand &access, const DataLayout &layout)
{
    if (!access.getValue())
        return 0;
    APInt offset(32, 0);
    access.getValue()->stripAndAccumulateInBoundsConstantOffsets(layout, offset);
    return int(std::clamp<int64_t>(offset.getSExtValue(), 0, INT16_MAX));
}

BranchTest testOf(const MachineInstr &branch)
{
    const unsigned opcode = branch.getOpcode();
    if ((opcode != BEQri && opcode != BNEri) || branch.getOperand(1).getImm() != 0)
        return TEST_OTHER;
    return opcode == BEQri ? TEST_ZERO : TEST_NONZERO;
}

OpMemory describeAccess(const MachineInstr &instruction)
{
    const URISCInstrInfo &info = *subtargetOf(*instruction.getMF()).getInstrInfo();
    OpMemory access = {};
    access.base = access.index = NO_SOURCE;
    const int base = getNamedOperandIdx(instruction.getOpcode(), OpName::base);
    const MachineOperand &after_base = instruction.getOperand(base + 1);
    if (!isGatherOrScatter(instruction.getDesc()) && instruction.getOperand(base).isReg() &&
        (after_base.isImm() || after_base.isReg())) {
        access.base = sourceIndex(instruction, base);
        access.bytes = int(info.accessBytes(instruction));
        if (after_base.isReg()) {
            access.index = access.base + 1;
            access.shift = int(instruction.getOperand(base + 2).getImm());
        }
        access.never_faults =
            after_base.isImm() && instruction.getOperand(base).getReg() == StackPointer;
        access.is_plain = instruction.getDesc().operands()[0].RegClass != VRRegClassID &&
                          getNamedOperandIdx(instruction.getOpcode(), OpName::cond) < 0;
        const Machine &machine = subtargetOf(*instruction.getMF()).machine();
        if (URISCInstrInfo::conditionalLoad(instruction.getOpcode()))
            access.conditional_bits = machine_offset_width(&machine, true);
        if (machine.speculative_loads && URISCInstrInfo::speculativeLoad(instruction.getOpcode()))
            access.speculative_bits = machine_offset_width(&machine, true);
        if (machine.post_increment && URISCInstrInfo::steppingAccess(instruction.getOpcode()))
            access.step_bits = machine_find_form(&machine, "LWrp")->sources[ACCESS_STEP].width;
    }
    if (URISCInstrInfo::isSpeculative(instruction.getOpcode())) {
        access.never_faults = true;
        access.is_plain = false;
    }
    access.ordered = instruction.hasOrderedMemoryRef();
    if (!instruction.hasOneMemOperand())
        return access;
    const MachineMemOperand &memory = **instruction.memoperands_begin();
    const auto *slot = dyn_cast_or_null<FixedStackPseudoSourceValue>(memory.getPseudoValue());
    access.constant = !instruction.mayStore() && memory.isInvariant() && !slot;
    const DataLayout &layout = instruction.getMF()->getDataLayout();
    access.never_faults |= !after_base.isReg() && isInsideVariable(memory, layout);
    access.bytes_below = bytesBelow(memory, layout);
    access.certain = hasScope(memory, CERTAIN_SCOPE);
    access.independent =
        hasScope(memory, INDEPENDENT_SCOPE) ||
        (!slot && instruction.getMF()->getFunction().hasFnAttribute(ASSUME_INDEPENDENT_MARK));
    access.spill =
        slot && instruction.getMF()->getFrameInfo().isSpillSlotObjectIndex(slot->getFrameIndex());
    if (access.spill && slot->getFrameIndex() >= 0)
        access.spill_slot = slot->getFrameIndex() + 1;
    return access;
}

bool isDetour(const MachineBasicBlock &block)
{
    const BasicBlock *source = block.getBasicBlock();
    return source && source->getTerminator()->hasMetadata(DETOUR_METADATA);
}

bool followsHandover(const MachineBasicBlock &block)
{
    return any_of(block.predecessors(), [](const MachineBasicBlock *before) {
        const BasicBlock *source = before->getBasicBlock();
        return source && source->getTerminator()->hasMetadata(HANDOVER_METADATA);
    });
}

// Whether some operand must stay in its register: one that the opcode implies, or that is tied to
// another or must differ from it.
bool hasFixedRegisters(const MachineInstr &instruction)
{
    return any_of(instruction.operands(), [](const MachineOperand &operand) {
        return operand.isReg() && numberOf(operand.getReg()) != NO_REGISTER &&
               (operand.isImplicit() || operand.isTied() || operand.isEarlyClobber());
    });
}

bool namesCounter(const MachineInstr &instruction)
{
    return getNamedOperandIdx(instruction.getOpcode(), OpName::counter) >= 0;
}

OpKind kindOf(const MachineInstr &instruction)
{
    if (namesCounter(instruction))
        return instruction.isBranch() ? OP_BRANCH : OP_COUNTER;
    if (instruction.isInlineAsm() || !unitOf(instruction.getDesc()))
        return OP_OPAQUE;
    if (instruction.isReturn() || instruction.isIndirectBranch())
        return OP_LEAVE;
    if (instruction.isCall())
        return OP_CALL;
    if (instruction.isBranch())
        return instruction.isConditionalBranch() ? OP_BRANCH : OP_JUMP;
    if (unitOf(instruction.getDesc()) == UNIT_BRANCH || hasFixedRegisters(instruction))
        return OP_SYSTEM;
    if (instruction.mayLoadOrStore())
        return instruction.mayStore() ? OP_STORE : OP_LOAD;
    const bool adds = instruction.getOpcode() == ADDri || instruction.getOpcode() == VADDvi;
    if (!adds || !instruction.getOperand(1).isReg() || instruction.getOperand(1).getReg() == Zero ||
        !instruction.getOperand(2).isImm() || instruction.getOperand(0).getReg() == Zero)
        return OP_COMPUTE;
    if (instruction.getOperand(2).getImm() == 0)
        return OP_COPY;
    return instruction.getOpcode() == ADDri ? OP_ADD_IMMEDIATE : OP_COMPUTE;
}

// What the code behind a call, a return or inline assembly reads and writes.
ImplicitRegisters implicitRegisters(const MachineInstr &instruction, OpKind kind,
                                    const RegisterSet &existing)
{
    const MachineFunction &function = *instruction.getMF();
    ImplicitRegisters implicit = {};
    for (const MachineOperand &operand : instruction.operands()) {
        if (operand.isReg() && (operand.isImplicit() || kind == OP_OPAQUE))
            registers_add(operand.isDef() ? &implicit.clobbers : &implicit.reads,
                          numberOf(operand.getReg()));
        if (!operand.isRegMask())
            continue;
        FOR_EACH_REGISTER (reg, &existing)
            if (operand.clobbersPhysReg(physicalRegister(reg)))
                registers_add(&implicit.clobbers, reg);
    }
    if (instruction.isReturn())
        for (const MCPhysReg *kept =
                 function.getSubtarget().getRegisterInfo()->getCalleeSavedRegs(&function);
             *kept; kept++)
            registers_add(&implicit.reads, numberOf(*kept));
    // A naked function is all assembly, and names none of what it reads.
    if (kind == OP_OPAQUE && function.getFunction().hasFnAttribute(Attribute::Naked))
        implicit.reads = existing;
    implicit.reads = registers_common(implicit.reads, existing);
    return implicit;
}

bool addResult(::Op &op, Register result)
{
    const int reg = numberOf(result);
    return reg == NO_REGISTER || op_writes(&op, reg) || op_add_result(&op, reg);
}

// Lists the explicit operands in their order, and after them those that the op itself implies.
// False if the op cannot hold them all.
bool addOperands(const MachineInstr &instruction, ::Op &op)
{
    if (op.kind == OP_OPAQUE)
        return true;
    bool complete = op.kind != OP_BRANCH || !hasFixedRegisters(instruction);
    for (const MachineOperand &operand : instruction.operands())
        if (operand.isReg() && (!operand.isImplicit() || op.kind == OP_SYSTEM))
            complete &= operand.isDef() ? addResult(op, operand.getReg())
                                        : op_add_source(&op, numberOf(operand.getReg()));
    // A system call reads and writes the same registers, whatever its number.
    if (op.kind == OP_SYSTEM && op.unit == UNIT_BRANCH) {
        complete &= addResult(op, R1);
        for (const Register argument : {R1, R2, R3})
            complete &= is_contained(ArrayRef(op.sources, op.source_count), numberOf(argument)) ||
                        op_add_source(&op, numberOf(argument));
    }
    if (instruction.getOpcode() == RETURN)
        complete &= op_add_source(&op, numberOf(LinkRegister));
    if (op.kind == OP_CALL)
        complete &= addResult(op, LinkRegister);
    return complete;
}

DebugLoc firstLocation(const MachineLoop &loop)
{
    if (const MDNode *id = loop.getLoopID())
        for (const MDOperand &field : drop_begin(id->operands()))
            if (auto *location = dyn_cast_or_null<DILocation>(field))
                return location;
    for (const MachineBasicBlock *block : loop.blocks()) {
        for (const MachineInstr &instruction : *block) {
            const DILocation *location = instruction.getDebugLoc();
            while (location && location->getInlinedAt() && location->getInlinedAt()->getLine() > 0)
                location = location->getInlinedAt();
            if (location && location->getLine() > 0 && !instruction.isMetaInstruction())
                return location;
        }
    }
    return {};
}

PipelinePragma pragmaOf(const MachineLoop &loop)
{
    for (const MachineBasicBlock *block : loop.blocks()) {
        const BasicBlock *source = block->getBasicBlock();
        if (!source || !source->getTerminator())
            continue;
        LLVMValueRef branch = wrap(source->getTerminator());
        const bool forbids = pragma_number(branch, LOOP_NO_PIPELINING) != 0;
        const int ii = forbids ? 0 : int(pragma_number(branch, LOOP_INTERVAL));
        if (forbids || ii > 0)
            return {forbids, ii, loop_place(branch)};
    }
    return {};
}

int loopNumberProperty(const MachineLoop &loop, StringRef name, int otherwise)
{
    for (const MachineBasicBlock *block : loop.blocks()) {
        const BasicBlock *source = block->getBasicBlock();
        const Instruction *branch = source ? source->getTerminator() : nullptr;
        MDNode *id = branch ? branch->getMetadata(LLVMContext::MD_loop) : nullptr;
        const MDNode *property = findOptionMDForLoopID(id, name);
        if (property && property->getNumOperands() == 2)
            return int(
                mdconst::extract<ConstantInt>(property->getOperand(1))->getLimitedValue(INT_MAX));
    }
    return otherwise;
}

class Importer {
public:
    Importer(MachineFunction &source, const MachineBlockFrequencyInfo &frequencies,
             Origins &origins)
        : source(source), frequencies(frequencies), origins(origins)
    {
    }

    ::Function run(const MachineLoopInfo &loops)
    {
        describeMachine();
        for (MachineBasicBlock &block : source)
            addBlock(block, loops.getLoopFor(&block));
        if (const MachineJumpTableInfo *tables = source.getJumpTableInfo())
            for (const MachineJumpTableEntry &table : tables->getJumpTables())
                for (const MachineBasicBlock *target : table.MBBs)
                    function.blocks.items[ids.lookup(target)].is_entry = true;
        for (int id = 0; id < function.loops.count; id++)
            function.loops.items[id].header = ids.lookup(innermost[id]->getHeader());
        for (MachineBasicBlock &block : source)
            fillBlock(block);
        return function;
    }

private:
    void describeMachine()
    {
        function.machine = subtargetOf(source).machine();
        function.stack_pointer = numberOf(StackPointer);
        function.red_zone = RedZoneBytes;
        function.branch_reach = machine_branch_reach(&function.machine);
        for (const RegisterFile file : {FILE_SCALAR, FILE_VECTOR}) {
            for (int number = 0; number < machine_register_file(&function.machine, file).registers;
                 number++) {
                const MCRegister reg = physicalRegister(register_of(file, number));
                registers_add(source.getRegInfo().isReserved(reg) ? &function.reserved
                                                                  : &function.allocatable,
                              numberOf(reg));
            }
        }
    }

    int loopNumber(const MachineLoop *loop)
    {
        if (!loop || !loop->isInnermost())
            return NO_LOOP;
        if (const auto *known = find(innermost, loop); known != innermost.end())
            return int(known - innermost.begin());
        innermost.push_back(loop);
        ::Loop added = {};
        const std::string name = source.getName().str();
        const DebugLoc where = firstLocation(*loop);
        added.record.id = g_strdup_printf("%s.%d", name.c_str(), int(innermost.size()));
        added.record.function = g_strdup(name.c_str());
        added.record.file = g_strdup(where ? where->getFilename().str().c_str() : "");
        added.record.line = where ? int(where.getLine()) : 0;
        added.record.items = loopNumberProperty(*loop, LOOP_ITEMS, 1);
        added.expected_trips = loopNumberProperty(*loop, LOOP_EXPECTED_TRIPS, 0);
        added.pragma = pragmaOf(*loop);
        added.trial_tag = loopNumberProperty(*loop, LOOP_TRIAL_TAG, 0);
        ARRAY_PUSH(&function.loops, added);
        return function.loops.count - 1;
    }

    void addBlock(MachineBasicBlock &block, const MachineLoop *loop)
    {
        const int id = function_add_block(
            &function, frequencies.getBlockFreqRelativeToEntryBlock(&block), loopNumber(loop));
        ids[&block] = function.blocks.items[id].origin = id;
        function.blocks.items[id].is_entry =
            block.hasAddressTaken() || block.isInlineAsmBrIndirectTarget();
        function.blocks.items[id].is_detour = isDetour(block);
        function.blocks.items[id].follows_handover = followsHandover(block);
        origins.blocks.push_back(&block);
    }

    int continueBlock(int id)
    {
        const int next = function_add_block(&function, function.blocks.items[id].frequency,
                                            function.blocks.items[id].loop);
        function.blocks.items[id].next = next;
        ARRAY_PUSH(&function.layout, next);
        return next;
    }

    void addOp(MachineInstr &instruction, ::Op op, int id)
    {
        const MachineBasicBlock *parent = instruction.getParent();
        ::Block &block = function.blocks.items[id];
        op.origin = int(origins.instructions.size());
        op.loop = block.loop;
        origins.instructions.push_back(&instruction);
        if (!addOperands(instruction, op))
            source.getFunction().getContext().emitError(
                "in '" + source.getName() + "', the scheduler cannot describe the operands of '" +
                op.name + "': it takes " + Twine(int(MAX_SOURCES)) + " sources and " +
                Twine(int(MAX_RESULTS)) + " results, and no fixed register in a branch");
        if (op.kind >= OP_CALL) {
            const ImplicitRegisters implicit = implicitRegisters(
                instruction, op.kind, registers_union(function.allocatable, function.reserved));
            op.implicit = function_keep_implicit(&function, &implicit);
        }
        if (op.kind == OP_BRANCH) {
            const MachineBasicBlock *target =
                instruction.getOperand(instruction.getNumExplicitOperands() - 1).getMBB();
            op.target = ids.lookup(target);
            op.probability =
                double(frequencies.getMBPI()->getEdgeProbability(parent, target).getNumerator()) /
                BranchProbability::getDenominator();
        }
        if (instruction.isIndirectBranch() || instruction.getOpcode() == TargetOpcode::INLINEASM_BR)
            for (const MachineBasicBlock *target : parent->successors())
                ARRAY_PUSH(&block.indirect_targets, ids.lookup(target));
        ARRAY_PUSH(&block.ops, op);
        if (op.kind == OP_OPAQUE) {
            const unsigned bytes =
                subtargetOf(source).getInstrInfo()->getInstSizeInBytes(instruction);
            block.packed = true;
            block.words = 1 + int(bytes) / machine_word_bytes(&function.machine);
        }
    }

    void fillBlock(MachineBasicBlock &block)
    {
        int id = ids.lookup(&block);
        ARRAY_PUSH(&function.layout, id);
        const MachineBasicBlock *next = block.getNextNode();
        if (next && !block.isSuccessor(next))
            next = nullptr;
        for (MachineInstr &instruction : block) {
            if (instruction.isMetaInstruction())
                continue;
            const ::Op op = describeInstruction(instruction);
            if (op.kind == OP_JUMP) {
                next = instruction.getOperand(0).getMBB();
                break;
            }
            const ::Block &current = function.blocks.items[id];
            if (block_terminator(&current) || (op.kind == OP_OPAQUE && current.ops.count > 0))
                id = continueBlock(id);
            addOp(instruction, op, id);
            if (op.kind == OP_LEAVE)
                return;
        }
        ::Block &last = function.blocks.items[id];
        const ::Op *branch = block_terminator(&last);
        last.next = next ? ids.lookup(next) : branch ? branch->target : NO_BLOCK;
    }

    MachineFunction &source;
    const MachineBlockFrequencyInfo &frequencies;
    Origins &origins;
    ::Function function = {};
    DenseMap<const MachineBasicBlock *, int> ids;
    SmallVector<const MachineLoop *> innermost;
};

} // namespace

// The steps of a loop's pointers are wrapped in a vector, to hide them from LLVM's strength
// reduction (protect_inductions), which hides their objects too.
SmallVector<const Value *, 2> URISC::objectsBehind(const Value *pointer)
{
    using namespace PatternMatch;
    SmallVector<const Value *, 2> objects;
    SmallVector<const Value *, 4> pending = {pointer};
    SmallPtrSet<const Value *, 4> seen;
    while (!pending.empty()) {
        SmallVector<const Value *, 4> found;
        getUnderlyingObjects(pending.pop_back_val(), found, nullptr, /*MaxLookup=*/0);
        for (const Value *object : found) {
            const Value *step = nullptr;
            if (!seen.insert(object).second)
                continue;
            if (match(object,
                      m_ExtractElt(m_InsertElt(m_Value(), m_Value(step), m_Zero()), m_Zero())))
                pending.push_back(step);
            else
                objects.push_back(object);
        }
    }
    return objects;
}

int URISC::adjustableOperand(const MachineInstr &instruction)
{
    const int base = instruction.getOpcode() == ADDri ? 1
                     : instruction.isInlineAsm()      ? -1
                                                      : URISCInstrInfo::baseOperand(instruction);
    return base >= 0 && instruction.getOperand(base + 1).isImm() ? base + 1 : -1;
}

::Op URISC::describeInstruction(const MachineInstr &instruction)
{
    ::Op op =
        op_create(kindOf(instruction), unitOf(instruction.getDesc()).value_or(UNIT_ALU), NO_LOOP);
    op.name =
        subtargetOf(*instruction.getMF()).getInstrInfo()->getName(instruction.getOpcode()).data();
    if (const OperationForm *form = definedFormOf(instruction)) {
        op.name = form->mnemonic;
        op.unit = form->unit;
        op.latency = form->latency;
    }
    if (op_is_access(&op))
        op.memory = describeAccess(instruction);
    if (op.kind == OP_BRANCH) {
        op.unit = UNIT_BRANCH;
        op.test = testOf(instruction);
        op.inverted = instruction.getOpcode() == EXITLOOP;
    }
    if (namesCounter(instruction))
        op.counter = int(instruction.getOperand(0).getImm()) + 1;
    if (const int operand = adjustableOperand(instruction); operand >= 0) {
        op.immediate = int(instruction.getOperand(operand).getImm());
        op.immediate_bits = int(URISCInstrInfo::offsetWidth(instruction));
    }
    return op;
}

::Function URISC::importFunction(MachineFunction &function, const MachineLoopInfo &loops,
                                 const MachineBlockFrequencyInfo &frequencies, Origins &origins)
{
    return Importer(function, frequencies, origins).run(loops);
}

// A noalias scope that is declared inside an innermost loop holds for one iteration only.
MemoryOracle::MemoryOracle(const MachineFunction &function, const Origins &origins,
                           AAResults *analysis)
    : function(function), origins(origins)
{
    may_alias = [](AliasOracle *base, int first_origin, int second_origin, bool same_iteration) {
        return static_cast<MemoryOracle *>(base)->mayAlias(first_origin, second_origin,
                                                           same_iteration);
    };
    if (!analysis)
        return;
    batch.emplace(*analysis);
    batch_across.emplace(*analysis);
    batch_across->enableCrossIterationMode();
    std::optional<LoopInfo> loops;
    for (const BasicBlock &block : function.getFunction()) {
        for (const Instruction &instruction : block) {
            const auto *declaration = dyn_cast<NoAliasScopeDeclInst>(&instruction);
            if (!declaration)
                continue;
            if (!loops)
                loops.emplace(DominatorTree(const_cast<llvm::Function &>(function.getFunction())));
            if (const llvm::Loop *loop = loops->getLoopFor(&block); loop && loop->isInnermost())
                fleeting_scopes.insert(cast<MDNode>(declaration->getScopeList()->getOperand(0)));
        }
    }
}

MemoryOracle::Summary MemoryOracle::summarize(int origin)
{
    if (summaries.size() < origins.instructions.size())
        summaries.resize(origins.instructions.size());
    Summary &summary = summaries[origin];
    const MachineMemOperand &access = **origins.instructions[origin]->memoperands_begin();
    if (summary.base || !access.getValue())
        return summary;
    summary.base = GetPointerBaseWithConstantOffset(access.getValue(), summary.offset,
                                                    function.getDataLayout());
    summary.offset += access.getOffset();
    const auto [kind, is_new] = kinds.try_emplace(
        {getUnderlyingObject(summary.base, /*MaxLookup=*/0), access.getAAInfo()}, kinds.size());
    if (is_new)
        kinds_meet.emplace_back(kinds.size());
    summary.kind = kind->second;
    return summary;
}

bool MemoryOracle::mayAlias(int first_origin, int second_origin, bool same_iteration)
{
    const MachineInstr &first = *origins.instructions[first_origin];
    const MachineInstr &second = *origins.instructions[second_origin];
    if (!batch || !first.hasOneMemOperand() || !second.hasOneMemOperand())
        return true;
    BatchAAResults *within = &*batch;
    const MachineMemOperand &a = **first.memoperands_begin();
    const MachineMemOperand &b = **second.memoperands_begin();
    const bool is_exact = same_iteration && !isGatherOrScatter(first.getDesc()) &&
                          !isGatherOrScatter(second.getDesc());
    const Summary one = summarize(first_origin);
    const Summary other = summarize(second_origin);
    if (!one.base || !other.base)
        return is_exact ? first.mayAlias(within, second, true) : mayAliasAcrossIterations(a, b);
    if (is_exact && one.base == other.base && a.getSize().isPrecise() && b.getSize().isPrecise() &&
        (one.offset + int64_t(a.getSize().getValue()) <= other.offset ||
         other.offset + int64_t(b.getSize().getValue()) <= one.offset))
        return false;
    std::optional<bool> &meet =
        kinds_meet[std::max(one.kind, other.kind)][std::min(one.kind, other.kind)];
    if (!meet)
        meet = !areInSeparateObjects(a, b) && mayAliasAcrossIterations(a, b);
    return *meet && (!is_exact || first.mayAlias(within, second, true));
}

// LLVM's alias analysis loses track of the pointers that an unrolled loop steps, and with them of
// `restrict`. So this asks about the objects that the pointers start from.
bool MemoryOracle::areInSeparateObjects(const MachineMemOperand &first,
                                        const MachineMemOperand &second)
{
    for (const Value *pointer : {first.getValue(), second.getValue()})
        if (const auto [known, is_new] = objects.try_emplace(pointer); is_new)
            known->second = objectsBehind(pointer);
    const auto &others = objects[second.getValue()];
    if (function.getFunction().hasFnAttribute(ASSUME_DISTINCT_MARK))
        return none_of(objects[first.getValue()],
                       [&](const Value *one) { return is_contained(others, one); });
    return all_of(objects[first.getValue()], [&](const Value *one) {
        return all_of(others, [&](const Value *other) {
            return batch_across->isNoAlias(MemoryLocation::getBeforeOrAfter(one),
                                           MemoryLocation::getBeforeOrAfter(other));
        });
    });
}

AAMDNodes MemoryOracle::lastingMetadata(const MachineMemOperand &access)
{
    AAMDNodes nodes = access.getAAInfo();
    if (!nodes.NoAlias || fleeting_scopes.empty())
        return nodes;
    MDNode *&lasting = lasting_lists[nodes.NoAlias];
    if (!lasting) {
        SmallVector<Metadata *> scopes;
        for (const MDOperand &scope : nodes.NoAlias->operands())
            if (!fleeting_scopes.contains(cast<MDNode>(scope)))
                scopes.push_back(scope);
        lasting = MDNode::get(nodes.NoAlias->getContext(), scopes);
    }
    nodes.NoAlias = lasting;
    return nodes;
}

bool MemoryOracle::mayAliasAcrossIterations(const MachineMemOperand &first,
                                            const MachineMemOperand &second)
{
    const auto is_private_to_back_end = [&](const MachineMemOperand &access) {
        return access.getPseudoValue() &&
               !access.getPseudoValue()->mayAlias(&function.getFrameInfo());
    };
    if (is_private_to_back_end(first) != is_private_to_back_end(second))
        return false;
    if (!batch_across || !first.getValue() || !second.getValue())
        return true;
    return !batch_across->isNoAlias(
        MemoryLocation::getBeforeOrAfter(first.getValue(), lastingMetadata(first)),
        MemoryLocation::getBeforeOrAfter(second.getValue(), lastingMetadata(second)));
}
