#include "target/schedule/URISCNotes.h"

#include "target/ir/markers.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

#include <glib.h>

using namespace llvm;
using namespace llvm::URISC;

namespace {

// How many instructions of a loop write each register.
using WriteCounts = DenseMap<Register, int>;

WriteCounts countWrites(const MachineLoop &loop)
{
    WriteCounts writes;
    for (const MachineBasicBlock *block : loop.blocks())
        for (const MachineInstr &instruction : *block)
            for (const MachineOperand &result : instruction.all_defs())
                writes[result.getReg()]++;
    return writes;
}

// Whether it adds a loop invariant to a register that nothing else in the loop writes.
bool stepsInduction(const MachineInstr &instruction, const WriteCounts &writes)
{
    if (!is_contained({ADDri, ADDrr, VADDvi}, instruction.getOpcode()))
        return false;
    const Register result = instruction.getOperand(0).getReg();
    const auto is_result = [&](int index) {
        const MachineOperand &source = instruction.getOperand(index);
        return source.isReg() && source.getReg() == result;
    };
    const auto is_invariant = [&](int index) {
        const MachineOperand &source = instruction.getOperand(index);
        return !source.isReg() || !writes.contains(source.getReg());
    };
    return writes.lookup(result) == 1 &&
           ((is_result(1) && is_invariant(2)) || (is_result(2) && is_invariant(1)));
}

// A launcher's own code has the line of the kernel's declaration, or none.
bool isLaunchersOwn(const MachineInstr &instruction)
{
    const llvm::Function &function = instruction.getMF()->getFunction();
    const DISubprogram *kernel = function.getSubprogram();
    const DebugLoc &where = instruction.getDebugLoc();
    return kernel && function.hasFnAttribute(LAUNCHER_MARK) &&
           (!where || where.getLine() == 0 ||
            (where.getLine() == kernel->getLine() && where.getCol() == 0));
}

class PurposeFinder {
public:
    explicit PurposeFinder(const MachineLoopInfo &loops) : loops(loops) {}

    OpPurpose purposeOf(const MachineInstr &instruction)
    {
        const MachineBasicBlock *block = instruction.getParent();
        if (instruction.isCall() || instruction.isReturn())
            return PURPOSE_CALL;
        const MachineLoop *loop = loops.getLoopFor(block);
        if ((!loop || !loop->isInnermost()) && isLaunchersOwn(instruction))
            return PURPOSE_CONTROL;
        if (!loop || (block != loop->getHeader() && !loop->isLoopLatch(block)))
            return PURPOSE_WORK;
        if (!writes.contains(loop))
            writes[loop] = countWrites(*loop);
        const bool closes = instruction.isConditionalBranch() && loop->isLoopLatch(block);
        return closes || stepsInduction(instruction, writes[loop]) ? PURPOSE_CONTROL : PURPOSE_WORK;
    }

private:
    const MachineLoopInfo &loops;
    DenseMap<const MachineLoop *, WriteCounts> writes;
};

const MDNode *loopProperty(const MachineLoop &loop, StringRef name)
{
    for (const MachineBasicBlock *block : loop.blocks()) {
        const BasicBlock *source = block->getBasicBlock();
        const Instruction *branch = source ? source->getTerminator() : nullptr;
        MDNode *id = branch ? branch->getMetadata(LLVMContext::MD_loop) : nullptr;
        if (const MDNode *property = findOptionMDForLoopID(id, name))
            return property;
    }
    return nullptr;
}

bool usesLanes(const MachineLoop &loop)
{
    for (const MachineBasicBlock *block : loop.blocks())
        for (const MachineInstr &instruction : *block)
            for (const MachineOperand &operand : instruction.explicit_operands())
                if (operand.isReg() && isVectorRegister(operand.getReg()))
                    return true;
    return false;
}

// The scalar loop that follows a vector loop has inherited that one's remark.
std::string lanesRemark(const MachineLoop &loop)
{
    const MDNode *property = loopProperty(loop, LOOP_REMARK);
    const bool is_jammed = loop.getHeader()->getParent()->getFunction().hasFnAttribute(JAMMED_MARK);
    if (loopProperty(loop, LOOP_IS_VECTORIZED) && !usesLanes(loop) && !(property && is_jammed))
        return "left scalar: it runs the iterations that a faster copy of the loop leaves over, or "
               "all if that copy's tests at run time fail";
    const auto *text = property && property->getNumOperands() == 2
                           ? dyn_cast<MDString>(property->getOperand(1))
                           : nullptr;
    return text ? text->getString().str() : "";
}

void describeAccess(const MachineInstr &instruction, RecurringAccess &access)
{
    const DebugLoc &where = instruction.getDebugLoc();
    const Value *pointer =
        instruction.hasOneMemOperand() ? instruction.memoperands().front()->getValue() : nullptr;
    const auto objects = pointer ? objectsBehind(pointer) : SmallVector<const Value *, 2>();
    const bool is_named = objects.size() == 1 && isa<Argument, GlobalVariable>(objects[0]);
    access.object = g_strdup(is_named ? objects[0]->getName().str().c_str() : "");
    access.file = g_strdup(where ? where->getFilename().str().c_str() : "");
    access.line = where ? int(where.getLine()) : 0;
    access.column = where ? int(where.getCol()) : 0;
}

OpPurpose purposeOf(const ::Op &op, const Origins &origins)
{
    const OpPurpose inherited = op.origin == NO_ORIGIN ? PURPOSE_WORK : origins.purposes[op.origin];
    if (inherited == PURPOSE_SLOW_PATH)
        return inherited;
    if (op.memory.spill)
        return PURPOSE_SPILL;
    if (op.kind == OP_COPY || op.unit == UNIT_COPY)
        return PURPOSE_COPY;
    const bool is_jump = op.origin == NO_ORIGIN && op.unit == UNIT_BRANCH;
    return is_jump || op.kind == OP_COUNTER ? PURPOSE_CONTROL : inherited;
}

// An empty word is there for the word that waits for it: the next one, or else the one before.
void spreadToEmptyWords(MutableArrayRef<WordTags> words, const BitVector &is_filled)
{
    for (const int word : seq<int>(int(words.size()))) {
        const int next = is_filled.find_next(word);
        const int model = next >= 0 ? next : is_filled.find_last();
        if (is_filled[word] || model < 0)
            continue;
        words[word].part = words[model].part;
        words[word].copy = words[model].copy;
    }
}

SmallVector<WordTags, 0> tagsOf(const ::Block &block, const Origins &origins, bool in_library)
{
    WordTags empty = {};
    empty.in_library = in_library;
    SmallVector<WordTags, 0> words(block.words, empty);
    BitVector is_filled(block.words);
    for (const ::Op &op : ArrayRef(block.ops.items, block.ops.count)) {
        WordTags &word = words[op.word];
        if (!op_is_counted_branch(&op))
            word.slots[op.slot] = {purposeOf(op, origins), op.tag.has_stage, op.tag.stage};
        if (word.part == LOOP_PART_NONE) {
            word.part = op.tag.part;
            word.copy = op.tag.copy;
        }
        is_filled.set(op.word);
    }
    spreadToEmptyWords(words, is_filled);
    return words;
}

} // namespace

void URISC::describeOrigins(::Function &code, Origins &origins, const MachineLoopInfo &loops)
{
    PurposeFinder finder(loops);
    origins.purposes.resize(origins.instructions.size());
    for (const ::Block &block : ArrayRef(code.blocks.items, code.blocks.count))
        for (const ::Op &op : ArrayRef(block.ops.items, block.ops.count))
            if (op.origin != NO_ORIGIN)
                origins.purposes[op.origin] =
                    block.is_detour ? PURPOSE_SLOW_PATH
                                    : finder.purposeOf(*origins.instructions[op.origin]);
    for (::Loop &loop : MutableArrayRef(code.loops.items, code.loops.count))
        loop.record.lanes_remark =
            g_strdup(lanesRemark(*loops.getLoopFor(origins.blocks[loop.header])).c_str());
}

void URISC::nameRecurringAccesses(::Function &code, const Origins &origins)
{
    for (::Loop &loop : MutableArrayRef(code.loops.items, code.loops.count))
        if (loop.record.recurs_through_memory)
            for (RecurringAccess &access : loop.record.recurring)
                describeAccess(*origins.instructions[access.origin], access);
}

void URISC::noteTags(const ::Function &packed, const Origins &origins,
                     ArrayRef<MachineBasicBlock *> blocks)
{
    MachineFunction &function = *blocks[packed.layout.items[0]]->getParent();
    URISCFunctionInfo &notes = *function.getInfo<URISCFunctionInfo>();
    const bool in_library = function.getName().starts_with(HELPER_PREFIX) ||
                            function.getFunction().getParent()->getNamedMetadata(LIBRARY_METADATA);
    // Inline assembly has a length that only the assembler knows, so a new run starts after it.
    bool starts_run = true;
    for (const int id : ArrayRef(packed.layout.items, packed.layout.count)) {
        const ::Block &block = packed.blocks.items[id];
        if (block.ops.count > 0 && block.ops.items[0].kind == OP_OPAQUE) {
            starts_run = true;
            continue;
        }
        if (std::exchange(starts_run, false)) {
            if (!blocks[id]->isEntryBlock())
                blocks[id]->setLabelMustBeEmitted();
            notes.tag_runs.push_back({blocks[id]->getSymbol(), ""});
        }
        for (const auto &[word, tags] : zip(*blocks[id], tagsOf(block, origins, in_library))) {
            notes.tag_runs.back().text += word_tags_encode(&tags).text;
            if (tags.part != LOOP_PART_NONE)
                notes.word_comments[&word] = word_tags_describe(&tags, &packed.machine).text;
        }
    }
}
