#include "target/mc/URISCInstPrinter.h"

#include "target/mc/URISCClusters.h"
#include "target/mc/URISCMCTargetDesc.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

#include "target/URISCGenAsmWriter.inc"

static std::string clusterPrefix(int cluster)
{
    return cluster > 0 ? "c" + utostr(cluster) + "." : "";
}

void URISCInstPrinter::printInst(const MCInst *instruction, uint64_t address, StringRef annotation,
                                 const MCSubtargetInfo &, raw_ostream &out)
{
    out << '\t';
    if (instruction->getOpcode() == URISC::BUNDLE) {
        ListSeparator separator(" ; ");
        out << "{ ";
        for (const MCOperand &operation : *instruction) {
            out << separator;
            printOperation(*operation.getInst(), address, out);
        }
        out << " }";
    } else {
        printOperation(*instruction, address, out);
    }
    printAnnotation(out, annotation);
}

static void printDefined(const MCInst &operation, const OperationForm &form, raw_ostream &out)
{
    out << form.mnemonic << ' '
        << URISCInstPrinter::getRegisterName(operation.getOperand(0).getReg());
    for (int source = 0; form.sources[source].kind != OPERAND_NONE; source++)
        out << ", " << URISCInstPrinter::getRegisterName(operation.getOperand(2 + source).getReg());
}

void URISCInstPrinter::printOperation(const MCInst &operation, uint64_t address, raw_ostream &out)
{
    SmallString<64> text;
    raw_svector_ostream stream(text);
    if (const OperationForm *form = URISC::definedFormOf(operation))
        printDefined(operation, *form, stream);
    else
        printInstruction(&operation, address, stream);
    if (const URISC::Guard guard = URISC::guardOf(operation, MII.get(operation.getOpcode()));
        guard.reg)
        out << (guard.negated ? "(!" : "(") << clusterPrefix(URISC::clusterOf(operation))
            << getRegisterName(guard.reg) << ") ";
    out << text.str().ltrim();
}

void URISCInstPrinter::printRegName(raw_ostream &out, MCRegister reg)
{
    out << getRegisterName(reg);
}

void URISCInstPrinter::printOperand(const MCInst *operation, unsigned index, raw_ostream &out)
{
    const MCOperand &operand = operation->getOperand(index);
    if (operand.isReg() && (operand.getReg() != URISC::Zero || URISC::isClusterCopy(*operation)))
        out << clusterPrefix(URISC::clusterOfOperand(*operation, index));
    if (operand.isReg())
        printRegName(out, operand.getReg());
    else if (operand.isImm())
        out << operand.getImm();
    else
        MAI.printExpr(out, *operand.getExpr());
}

// An immediate target is in bytes from the start of the word.
void URISCInstPrinter::printTarget(const MCInst *operation, uint64_t, unsigned index,
                                   raw_ostream &out)
{
    const MCOperand &target = operation->getOperand(index);
    if (target.isImm())
        out << (target.getImm() < 0 ? ". - " : ". + ") << std::abs(target.getImm());
    else
        printOperand(operation, index, out);
}

void URISC::registerPrinter(Target &target)
{
    TargetRegistry::RegisterMCInstPrinter(
        target,
        [](const Triple &, unsigned, const MCAsmInfo &assembly, const MCInstrInfo &instructions,
           const MCRegisterInfo &registers) -> MCInstPrinter * {
            return new URISCInstPrinter(assembly, instructions, registers);
        });
}
