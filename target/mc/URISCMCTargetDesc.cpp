#include "target/mc/URISCMCTargetDesc.h"

#include "isa/decode/operation.h"
#include "isa/machine/clusters.h"
#include "isa/machine/machine_file.h"
#include "isa/operations/relocations.h"
#include "target/mc/URISCClusters.h"

#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCAsmInfoELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstBuilder.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

#include <glib.h>

#define GET_REGINFO_MC_DESC
#include "target/URISCGenRegisterInfo.inc"
#define GET_INSTRINFO_MC_DESC
#include "target/URISCGenInstrInfo.inc"

using namespace llvm;

namespace {

class URISCMCAsmInfo : public MCAsmInfoELF {
public:
    URISCMCAsmInfo()
    {
        SupportsDebugInformation = true;
        UsesELFSectionDirectiveForBSS = true;
        Data16bitsDirective = "\t.short\t";
    }

    // The specifier of %hi and %lo is their relocation.
    void printSpecifierExpr(raw_ostream &out, const MCSpecifierExpr &expression) const override
    {
        out << (expression.getSpecifier() == RELOCATION_HIGH ? "%hi(" : "%lo(");
        printExpr(out, *expression.getSubExpr());
        out << ')';
    }

    // A symbol that reads like a register is quoted.
    bool isValidUnquotedName(StringRef name) const override
    {
        const std::string lower = name.lower();
        StringRef rest = lower;
        URISC::takeClusterPrefix(rest);
        const bool is_special = rest == "sp" || rest == "lr" || rest == "fp";
        unsigned number;
        const bool numbered =
            (rest.consume_front("r") || rest.consume_front("v")) && !rest.getAsInteger(10, number);
        return !numbered && !is_special && MCAsmInfo::isValidUnquotedName(name);
    }
};

} // namespace

bool URISC::loadMachine(StringRef cpu, Machine &machine, ::Error &error)
{
    if (cpu.contains('\n'))
        return machine_parse("the recorded machine", cpu.str().c_str(), nullptr, &machine, &error);
    const bool unnamed = cpu.empty() || cpu == "generic";
    return machine_load(unnamed ? DEFAULT_MACHINE : cpu.str().c_str(), nullptr, &machine, &error);
}

Machine URISC::machineOfCPU(StringRef cpu)
{
    Machine machine;
    ::Error error;
    if (!loadMachine(cpu, machine, error))
        reportFatalUsageError(error.message);
    return machine;
}

void URISC::emitMachine(MCStreamer &out, const Machine &machine)
{
    g_autofree char *text = machine_to_text(&machine);
    if (out.hasRawTextSupport()) {
        g_autofree char *escaped = g_strescape(text, nullptr);
        out.emitRawText(Twine("\t.machine \"") + escaped + "\"");
        return;
    }
    out.pushSection();
    out.switchSection(out.getContext().getELFSection(MACHINE_SECTION, ELF::SHT_PROGBITS, 0));
    out.emitBytes(text);
    out.popSection();
}

static void printWord(MCStreamer &out, const MCSubtargetInfo &subtarget,
                      ArrayRef<MCInst> operations)
{
    MCInst word = MCInstBuilder(URISC::BUNDLE);
    for (const MCInst &operation : operations) {
        MCInst *kept = out.getContext().createMCInst();
        *kept = operation;
        word.addOperand(MCOperand::createInst(kept));
    }
    out.emitInstruction(word, subtarget);
}

void URISC::emitWord(MCStreamer &out, const MCSubtargetInfo &subtarget, const Machine &machine,
                     ArrayRef<MCInst> operations, function_ref<void(int)> before)
{
    SmallVector<MCInst, MAX_SLOTS> word(operations);
    word.resize(machine.slots, MCInstBuilder(NOP));
    const bool is_text = out.hasRawTextSupport();
    uint8_t used = 0;
    for (const auto &[slot, operation] : enumerate(word))
        used |= (operation.getOpcode() != NOP) << slot;
    // The encoder measures branches from the start of the word.
    for (const auto &[slot, operation] : enumerate(word)) {
        operation.setFlags(word_slot_offset(&machine, &used, int(slot)));
        setCluster(operation, machine_cluster_of(&machine, int(slot)));
    }
    if (is_text && machine_needs_scheduling(&machine))
        return printWord(out, subtarget, word);

    const bool omits_nops = machine.stop_bits && !is_text;
    const int first = used && omits_nops ? countr_zero(used) : 0;
    for (int slot = first; slot < machine.slots; slot++) {
        const bool is_stored = !omits_nops || used >> slot & 1;
        if (before && (is_stored || slot == first))
            before(slot);
        if (omits_nops && slot == first)
            out.emitInt8(used);
        if (is_stored)
            out.emitInstruction(word[slot], subtarget);
    }
    const int padding =
        word_bytes_at(&machine, &used) - word_slot_offset(&machine, &used, machine.slots);
    if (!is_text && padding > 0)
        out.emitIntValue(0, padding);
}

void URISC::emitMark(MCStreamer &out, const MCSubtargetInfo &subtarget, const Machine &machine,
                     const MCInst &mark)
{
    if (out.hasRawTextSupport())
        return out.emitInstruction(mark, subtarget);
    Machine one_slot = machine;
    one_slot.slots = one_slot.clusters = 1;
    emitWord(out, subtarget, one_slot, mark);
}

SmallVector<MCInst, MAX_SLOTS> URISC::wordOf(const Machine &machine, const MCInst &operation,
                                             const MCInstrDesc &description)
{
    const std::optional<Unit> unit = unitOf(operation, description);
    SmallVector<MCInst, MAX_SLOTS> word(unit ? countr_zero(machine.units[*unit].slots) : 0,
                                        MCInstBuilder(NOP));
    word.push_back(operation);
    return word;
}

Target &URISC::theTarget()
{
    static Target target;
    return target;
}

void URISC::registerMC(Target &target)
{
    // LLVM's triples do not know this architecture, so the target answers for any unknown one.
    TargetRegistry::RegisterTarget(
        target, "urisc", "Slotwise's RISC, SIMD and VLIW machines", "URISC",
        [](Triple::ArchType arch) { return arch == Triple::UnknownArch; });
    TargetRegistry::RegisterMCAsmInfo(
        target, [](const MCRegisterInfo &, const Triple &, const MCTargetOptions &) -> MCAsmInfo * {
            return new URISCMCAsmInfo;
        });
    TargetRegistry::RegisterMCInstrInfo(target, [] {
        auto *info = new MCInstrInfo;
        InitURISCMCInstrInfo(info);
        return info;
    });
    TargetRegistry::RegisterMCRegInfo(target, [](const Triple &) {
        auto *info = new MCRegisterInfo;
        InitURISCMCRegisterInfo(info, LinkRegister);
        return info;
    });
    TargetRegistry::RegisterMCSubtargetInfo(
        target, [](const Triple &triple, StringRef cpu, StringRef) {
            return new MCSubtargetInfo(triple, cpu, "", "", {}, {}, {}, nullptr, nullptr, nullptr,
                                       nullptr, nullptr, nullptr);
        });
    registerPrinter(target);
    registerEncoder(target);
    registerAssembler(target);
    registerDisassembler(target);
}
