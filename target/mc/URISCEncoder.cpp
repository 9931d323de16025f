// Turns operations into bytes, and what is unknown in them into ELF relocations.
#include "isa/decode/operation.h"
#include "isa/operations/relocations.h"
#include "target/mc/URISCClusters.h"
#include "target/mc/URISCMCTargetDesc.h"
#include "target/mc/URISCSourceLimits.h"

#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCValue.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace {

MCFixupKind fixupOf(Relocation relocation)
{
    return MCFixupKind(FirstTargetFixupKind + relocation);
}

Relocation relocationOf(MCFixupKind kind)
{
    return Relocation(kind - FirstTargetFixupKind);
}

// The bits come from the machine's table of operations, whose forms have the names of LLVM's
// opcodes and their operands in the same order.
class URISCMCCodeEmitter : public MCCodeEmitter {
public:
    URISCMCCodeEmitter(const MCInstrInfo &instructions, MCContext &context)
        : instructions(instructions), context(context)
    {
    }

    void encodeInstruction(const MCInst &instruction, SmallVectorImpl<char> &bytes,
                           SmallVectorImpl<MCFixup> &fixups,
                           const MCSubtargetInfo &subtarget) const override
    {
        if (instruction.getOpcode() == URISC::BUNDLE) {
            for (const MCOperand &operation : instruction)
                encodeInstruction(*operation.getInst(), bytes, fixups, subtarget);
            return;
        }
        followMachine(subtarget.getCPU());
        const size_t first_fixup = fixups.size();
        const ::Operation operation = describe(instruction, fixups);
        for (MCFixup &fixup : drop_begin(fixups, first_fixup))
            fixup.setOffset(bytes.size());
        const OperationBits bits = operation_encode(&machine, &operation);
        for (int byte = 0; byte < machine.op_bytes; byte++)
            bytes.push_back(char(bits >> 8 * byte));
    }

private:
    void followMachine(StringRef name) const
    {
        if (cpu && *cpu == name)
            return;
        cpu = name.str();
        machine = URISC::machineOfCPU(name);
        forms.assign(instructions.getNumOpcodes(), nullptr);
    }

    ::Operation describe(const MCInst &instruction, SmallVectorImpl<MCFixup> &fixups) const
    {
        const OperationForm *&form = forms[instruction.getOpcode()];
        const StringRef name = instructions.getName(instruction.getOpcode());
        if (URISC::isDefinedOpcode(instruction.getOpcode()))
            form = URISC::definedFormOf(instruction);
        if (!form)
            form = machine_find_form(&machine, name.str().c_str());
        if (!form)
            reportFatalInternalError(Twine(machine.name) + " has no encoding for " + name);
        ::Operation operation = {};
        operation.form = form;
        const MCOperand *next = instruction.begin();
        if (form->result.kind != OPERAND_NONE)
            operation.result.value = valueOf(instruction, *next++, form->result, fixups);
        next += URISC::isDefinedOpcode(instruction.getOpcode());
        for (int role = 0; role < SOURCE_ROLES; role++)
            if (form->sources[role].kind != OPERAND_NONE)
                operation.sources[role].value =
                    valueOf(instruction, *next++, form->sources[role], fixups);
        if (const URISC::Guard guard =
                URISC::guardOf(instruction, instructions.get(instruction.getOpcode()));
            guard.reg) {
            operation.sources[SOURCE_GUARD] = {URISC::isVectorRegister(guard.reg) ? OPERAND_VECTOR
                                                                                  : OPERAND_SCALAR,
                                               int32_t(URISC::registerNumber(guard.reg))};
            operation.guard_negated = guard.negated;
        }
        return operation;
    }

    // Zero for a value that a fixup will fill in.
    int32_t valueOf(const MCInst &instruction, const MCOperand &operand, const OperandField &field,
                    SmallVectorImpl<MCFixup> &fixups) const
    {
        if (operand.isReg())
            return int32_t(URISC::registerNumber(operand.getReg()));
        if (operand.isImm())
            return int32_t(operand.getImm());
        if (field.kind == OPERAND_TARGET) {
            fixups.push_back(targetFixup(instruction, operand.getExpr()));
            return 0;
        }
        const auto *part = cast<MCSpecifierExpr>(operand.getExpr());
        fixups.push_back(
            MCFixup::create(0, part->getSubExpr(), fixupOf(Relocation(part->getSpecifier()))));
        return 0;
    }

    // A fixup measures from its operation, and a branch from the start of the word.
    MCFixup targetFixup(const MCInst &instruction, const MCExpr *target) const
    {
        if (const int64_t offset = URISC::offsetInWord(instruction))
            target = MCBinaryExpr::createAdd(target, MCConstantExpr::create(offset, context),
                                             context, target->getLoc());
        const bool is_conditional = instructions.get(instruction.getOpcode()).isConditionalBranch();
        return MCFixup::create(0, target,
                               fixupOf(is_conditional ? RELOCATION_BRANCH : RELOCATION_JUMP), true);
    }

    const MCInstrInfo &instructions;
    MCContext &context;
    // Of the last instruction: its subtarget's CPU, that machine, and by opcode the forms met so
    // far.
    mutable std::optional<std::string> cpu;
    mutable Machine machine = {};
    mutable std::vector<const OperationForm *> forms;
};

class URISCObjectWriter : public MCELFObjectTargetWriter {
public:
    URISCObjectWriter() : MCELFObjectTargetWriter(false, 0, ELF_MACHINE_URISC, true) {}

    unsigned getRelocType(const MCFixup &fixup, const MCValue &, bool relative) const override
    {
        if (fixup.getKind() >= FirstTargetFixupKind)
            return relocationOf(fixup.getKind());
        if (fixup.getKind() != FK_Data_4)
            reportError(fixup.getLoc(), "an address takes four bytes; use .long");
        return relative ? RELOCATION_REL32 : RELOCATION_32;
    }
};

class URISCAsmBackend : public MCAsmBackend {
public:
    URISCAsmBackend() : MCAsmBackend(endianness::little) {}

    std::unique_ptr<MCObjectTargetWriter> createObjectTargetWriter() const override
    {
        return std::make_unique<URISCObjectWriter>();
    }

    MCFixupKindInfo getFixupKindInfo(MCFixupKind kind) const override
    {
        static const MCFixupKindInfo fields[] = {
            {"high", 5, 18, 0}, {"low", 10, 14, 0}, {"branch", 0, 14, 0}, {"jump", 0, 24, 0}};
        return kind < FirstTargetFixupKind ? MCAsmBackend::getFixupKindInfo(kind)
                                           : fields[relocationOf(kind) - RELOCATION_HIGH];
    }

    void applyFixup(const MCFragment &fragment, const MCFixup &fixup, const MCValue &target,
                    uint8_t *data, uint64_t value, bool resolved) override
    {
        maybeAddReloc(fragment, fixup, target, value, resolved);
        if (!resolved)
            return;
        unsigned size = getFixupKindInfo(fixup.getKind()).TargetSize / 8;
        if (fixup.getKind() >= FirstTargetFixupKind) {
            uint32_t bits;
            if (!relocation_bits(relocationOf(fixup.getKind()), value, &bits))
                getContext().reportError(fixup.getLoc(),
                                         "the target is out of range or is not at an operation; a "
                                         "branch reaches 32 KiB each way, and 'j' 32 MiB");
            value = bits;
            size = sizeof bits;
        }
        for (unsigned i = 0; i < size; i++)
            data[i] |= uint8_t(value >> 8 * i);
    }

    // LLVM writes the object even after an ordinary error.
    bool finishLayout() const override
    {
        uint64_t bytes = 0;
        for (const MCSection &section : *Asm)
            bytes = SaturatingAdd(bytes, Asm->getSectionFileSize(section));
        if (bytes > URISC::MaxObjectBytes)
            reportFatalUsageError("its code and data are over the limit of 1 GiB");
        return false;
    }

    bool writeNopData(raw_ostream &out, uint64_t count, const MCSubtargetInfo *) const override
    {
        out.write_zeros(count);
        return true;
    }
};

} // namespace

void URISC::registerEncoder(Target &target)
{
    TargetRegistry::RegisterMCCodeEmitter(
        target, [](const MCInstrInfo &instructions, MCContext &context) -> MCCodeEmitter * {
            return new URISCMCCodeEmitter(instructions, context);
        });
    TargetRegistry::RegisterMCAsmBackend(
        target,
        [](const Target &, const MCSubtargetInfo &, const MCRegisterInfo &,
           const MCTargetOptions &) -> MCAsmBackend * { return new URISCAsmBackend; });
}
