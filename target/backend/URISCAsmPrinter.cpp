// Writes machine code out word by word. A bundle is a word with its operations in slot order; an
// instruction outside a bundle is a word by itself.
#include "isa/machine/op_tags.h"
#include "isa/operations/relocations.h"
#include "isa/operations/variable_records.h"
#include "isa/sim/system_calls.h"
#include "sched/records/loop_record.h"
#include "target/backend/URISCDefinedOperations.h"
#include "target/backend/URISCTargetMachine.h"
#include "target/mc/URISCInstPrinter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/AsmPrinterHandler.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace {

class URISCAsmPrinter : public AsmPrinter {
public:
    static inline char ID;
    URISCAsmPrinter(TargetMachine &target, std::unique_ptr<MCStreamer> streamer)
        : AsmPrinter(target, std::move(streamer), ID)
    {
    }

    StringRef getPassName() const override { return "uRISC assembly printer"; }
    void emitStartOfAsmFile(Module &module) override
    {
        URISC::emitMachine(*OutStreamer,
                           static_cast<URISCTargetMachine &>(TM).subtargetFor(module).machine());
    }
    void emitEndOfAsmFile(Module &module) override;
    void emitInstruction(const MachineInstr *instruction) override;
    void emitFunctionBodyEnd() override;
    bool PrintAsmOperand(const MachineInstr *assembly, unsigned index, const char *modifier,
                         raw_ostream &out) override;
    bool PrintAsmMemoryOperand(const MachineInstr *assembly, unsigned index, const char *modifier,
                               raw_ostream &out) override;

private:
    void emitLoopRecords();
    void emitTags();
    MCInst lower(const MachineInstr &instruction);
    MCOperand lower(const MachineOperand &operand);
    const MCSymbol *symbolOf(const MachineOperand &operand);
};

std::string elementTypeName(const Type *type)
{
    if (type->isArrayTy())
        return elementTypeName(type->getArrayElementType());
    if (const auto *vector = dyn_cast<FixedVectorType>(type))
        return "v" + utostr(vector->getNumElements()) + elementTypeName(vector->getElementType());
    if (type->isIntegerTy() || type->isFloatingPointTy())
        return (type->isIntegerTy() ? "i" : "f") + utostr(type->getScalarSizeInBits());
    // Clang makes an array whose initializer ends in zeros into a nameless struct of its two parts.
    const auto *parts = dyn_cast<StructType>(type);
    if (parts && parts->isLiteral() && parts->isPacked() && parts->getNumElements() > 0)
        return elementTypeName(parts->elements().back());
    return type->isPointerTy() ? "ptr" : "struct";
}

} // namespace

void URISCAsmPrinter::emitFunctionBodyEnd()
{
    emitLoopRecords();
    emitTags();
}

// The section's format is described in op_tags.h.
void URISCAsmPrinter::emitTags()
{
    for (const URISC::TagRun &run : MF->getInfo<URISCFunctionInfo>()->tag_runs) {
        std::string text = run.text;
        text.resize(alignTo(text.size() + 1, sizeof(uint32_t)));
        OutStreamer->pushSection();
        OutStreamer->switchSection(OutContext.getELFSection(TAG_SECTION, ELF::SHT_PROGBITS, 0));
        OutStreamer->emitSymbolValue(
            run.start == MF->front().getSymbol() ? CurrentFnSym : run.start, sizeof(uint32_t));
        OutStreamer->emitBytes(text);
        OutStreamer->popSection();
    }
}

// The section's format is described in loop_record.h.
void URISCAsmPrinter::emitLoopRecords()
{
    const auto &notes = MF->getInfo<URISCFunctionInfo>()->loop_notes;
    if (notes.empty())
        return;
    MCStreamer &out = *OutStreamer;
    MCSymbol *function_end = OutContext.createTempSymbol();
    out.emitLabel(function_end);
    // LLVM gives no label to a block that nothing leads to, as the function's first may be.
    const auto address = [&](const MCSymbol *label) -> const MCSymbol * {
        if (!label)
            return function_end;
        return label == MF->front().getSymbol() ? CurrentFnSym : label;
    };
    out.pushSection();
    out.switchSection(OutContext.getELFSection(LOOP_SECTION_NAME, ELF::SHT_PROGBITS, 0));
    for (const URISC::LoopNote &note : notes) {
        out.emitInt32(LOOP_RECORD_VERSION);
        out.emitInt32(note.ranges.size() / 2);
        out.emitInt32(note.text.size());
        out.emitSymbolValue(address(note.steady), sizeof(uint32_t));
        for (const MCSymbol *label : note.ranges)
            out.emitSymbolValue(address(label), sizeof(uint32_t));
        out.emitBytes(note.text);
    }
    out.popSection();
}

void URISCAsmPrinter::emitEndOfAsmFile(Module &module)
{
    for (const GlobalVariable &variable : module.globals()) {
        if (variable.isDeclarationForLinker() || variable.hasPrivateLinkage() ||
            variable.getName().starts_with("llvm."))
            continue;
        std::string type = elementTypeName(variable.getValueType());
        type.resize(alignTo(type.size() + 1, sizeof(uint32_t)));
        OutStreamer->switchSection(
            OutContext.getELFSection(VARIABLE_SECTION, ELF::SHT_PROGBITS, 0));
        OutStreamer->emitInt16(VARIABLE_RECORD_VERSION);
        OutStreamer->emitInt16(variable.getAddressSpace());
        OutStreamer->emitSymbolValue(getSymbol(&variable), sizeof(VariableRecord::address));
        OutStreamer->emitBytes(type);
    }
}

const MCSymbol *URISCAsmPrinter::symbolOf(const MachineOperand &operand)
{
    switch (operand.getType()) {
    case MachineOperand::MO_MachineBasicBlock:
        return operand.getMBB()->getSymbol();
    case MachineOperand::MO_GlobalAddress:
        return getSymbol(operand.getGlobal());
    case MachineOperand::MO_ExternalSymbol:
        return GetExternalSymbolSymbol(operand.getSymbolName());
    case MachineOperand::MO_BlockAddress:
        return GetBlockAddressSymbol(operand.getBlockAddress());
    case MachineOperand::MO_JumpTableIndex:
        return GetJTISymbol(operand.getIndex());
    case MachineOperand::MO_ConstantPoolIndex:
        return GetCPISymbol(operand.getIndex());
    default:
        return operand.getMCSymbol();
    }
}

// A symbol's target flags are the relocation for its part, if it is only a part.
MCOperand URISCAsmPrinter::lower(const MachineOperand &operand)
{
    if (operand.isReg())
        return MCOperand::createReg(operand.getReg());
    if (operand.isImm())
        return MCOperand::createImm(operand.getImm());
    const MCExpr *value = MCSymbolRefExpr::create(symbolOf(operand), OutContext);
    if (!operand.isMBB() && !operand.isJTI() && operand.getOffset() != 0)
        value = MCBinaryExpr::createAdd(
            value, MCConstantExpr::create(operand.getOffset(), OutContext), OutContext);
    if (operand.getTargetFlags() != RELOCATION_NONE)
        value = MCSpecifierExpr::create(value, operand.getTargetFlags(), OutContext);
    return MCOperand::createExpr(value);
}

MCInst URISCAsmPrinter::lower(const MachineInstr &instruction)
{
    switch (instruction.getOpcode()) {
    case URISC::CALL_SYMBOL:
        return MCInstBuilder(URISC::CALL).addOperand(lower(instruction.getOperand(0)));
    case URISC::TAIL_CALL_SYMBOL:
        return MCInstBuilder(URISC::J).addOperand(lower(instruction.getOperand(0)));
    case URISC::TAIL_CALL_REGISTER:
        return MCInstBuilder(URISC::JR).addOperand(lower(instruction.getOperand(0)));
    case URISC::RETURN:
        return MCInstBuilder(URISC::JR).addReg(URISC::LinkRegister);
    case URISC::ABORT:
        return MCInstBuilder(URISC::SYS).addImm(SYS_ABORT);
    default:
        break;
    }
    MCInstBuilder operation(instruction.getOpcode());
    const OperationForm *defined = URISC::definedFormOf(instruction);
    for (const MachineOperand &operand : instruction.explicit_operands())
        operation.addOperand(defined && operand.isImm() ? URISC::formOperand(defined)
                                                        : lower(operand));
    URISC::addGuard(operation, URISCInstrInfo::guardOf(instruction));
    return operation;
}

void URISCAsmPrinter::emitInstruction(const MachineInstr *instruction)
{
    const Machine &machine = subtargetOf(*MF).machine();
    const auto &comments = MF->getInfo<URISCFunctionInfo>()->word_comments;
    if (const auto comment = comments.find(instruction); comment != comments.end())
        OutStreamer->AddComment(comment->second);
    if (!instruction->isBundle())
        return URISC::emitWord(*OutStreamer, getSubtargetInfo(), machine,
                               URISC::wordOf(machine, lower(*instruction), instruction->getDesc()));

    SmallVector<const MachineInstr *, MAX_SLOTS> sources;
    SmallVector<MCInst, MAX_SLOTS> word;
    SmallVector<MCInst> marks;
    for (auto inner = instruction->getIterator(); inner->isBundledWithSucc();) {
        if ((++inner)->isMetaInstruction())
            continue;
        if (URISC::isMark(inner->getDesc())) {
            marks.push_back(lower(*inner));
            continue;
        }
        sources.push_back(&*inner);
        word.push_back(lower(*inner));
    }
    // Each operation gets its own source line. A handler has one instruction open at a time: the
    // bundle is open now, and the caller ends whichever is open last.
    const auto track_line = [&](int slot) {
        if (slot >= int(sources.size()) || !sources[slot]->getDebugLoc())
            return;
        for (const std::unique_ptr<AsmPrinterHandler> &handler : Handlers) {
            handler->endInstruction();
            handler->beginInstruction(sources[slot]);
        }
    };
    URISC::emitWord(*OutStreamer, getSubtargetInfo(), machine, word, track_line);
    for (const MCInst &mark : marks)
        URISC::emitMark(*OutStreamer, getSubtargetInfo(), machine, mark);
}

bool URISCAsmPrinter::PrintAsmOperand(const MachineInstr *assembly, unsigned index,
                                      const char *modifier, raw_ostream &out)
{
    if (modifier && modifier[0])
        return AsmPrinter::PrintAsmOperand(assembly, index, modifier, out);
    const MCOperand operand = lower(assembly->getOperand(index));
    if (operand.isReg())
        out << URISCInstPrinter::getRegisterName(operand.getReg());
    else if (operand.isImm())
        out << operand.getImm();
    else
        MAI->printExpr(out, *operand.getExpr());
    return false;
}

bool URISCAsmPrinter::PrintAsmMemoryOperand(const MachineInstr *assembly, unsigned index,
                                            const char *modifier, raw_ostream &out)
{
    if (modifier && modifier[0])
        return true;
    out << '[';
    PrintAsmOperand(assembly, index, nullptr, out);
    out << " + ";
    PrintAsmOperand(assembly, index + 1, nullptr, out);
    out << ']';
    return false;
}

void URISC::registerAsmPrinter(Target &target)
{
    const RegisterAsmPrinter<URISCAsmPrinter> registration(target);
}
