// Prints operations, and words as `{ a ; b ; c }`.
#pragma once

#include "llvm/MC/MCInstPrinter.h"

namespace llvm {

class URISCInstPrinter : public MCInstPrinter {
public:
    using MCInstPrinter::MCInstPrinter;

    void printInst(const MCInst *instruction, uint64_t address, StringRef annotation,
                   const MCSubtargetInfo &subtarget, raw_ostream &out) override;
    void printRegName(raw_ostream &out, MCRegister reg) override;

    // Generated from TableGen.
    std::pair<const char *, uint64_t> getMnemonic(const MCInst &MI) const override;
    void printInstruction(const MCInst *MI, uint64_t Address, raw_ostream &O);
    static const char *getRegisterName(MCRegister Reg);

private:
    void printOperation(const MCInst &operation, uint64_t address, raw_ostream &out);
    void printOperand(const MCInst *operation, unsigned index, raw_ostream &out);
    void printTarget(const MCInst *operation, uint64_t address, unsigned index, raw_ostream &out);
};

} // namespace llvm
