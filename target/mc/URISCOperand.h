// An operand as the assembler has read it, with the questions that TableGen's matcher asks of it.
#pragma once

#include "isa/operations/relocations.h"

#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCParser/MCParsedAsmOperand.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm {

class URISCOperand : public MCParsedAsmOperand {
public:
    URISCOperand(StringRef token, SMLoc where) : token(token.lower()), where(where) {}
    URISCOperand(MCRegister reg, SMLoc where) : reg(reg), where(where) {}
    URISCOperand(const MCExpr *value, SMLoc where) : value(value), where(where) {}

    bool isToken() const override { return !token.empty(); }
    bool isReg() const override { return reg.isValid(); }
    bool isImm() const override { return value != nullptr; }
    bool isMem() const override { return false; }
    StringRef getToken() const { return token; }
    MCRegister getReg() const override { return reg; }
    SMLoc getStartLoc() const override { return where; }
    SMLoc getEndLoc() const override { return where; }
    void print(raw_ostream &out, const MCAsmInfo &) const override { out << token; }

    // 0xffffffff is -1, as it is in a register.
    std::optional<int64_t> number() const
    {
        int64_t result;
        if (!value || isa<MCSpecifierExpr>(value) || !value->evaluateAsAbsolute(result))
            return std::nullopt;
        return isUInt<32>(result) ? int32_t(result) : result;
    }

    template <int Width, bool Signed> bool isImmediate() const
    {
        if (const std::optional<int64_t> known = number())
            return Signed ? isInt<Width>(*known) : isUInt<Width>(*known);
        const auto *part = dyn_cast_or_null<MCSpecifierExpr>(value);
        if (part && part->getSpecifier() == RELOCATION_LOW)
            return Signed && Width == LOW_PART_BITS;
        return part && Width == 32 - LOW_PART_BITS;
    }

    bool isTarget() const { return value && !isa<MCSpecifierExpr>(value) && !number(); }

    void addRegOperands(MCInst &operation, unsigned) const
    {
        operation.addOperand(MCOperand::createReg(reg));
    }

    void addImmOperands(MCInst &operation, unsigned) const
    {
        const std::optional<int64_t> known = number();
        operation.addOperand(known ? MCOperand::createImm(*known) : MCOperand::createExpr(value));
    }

    const MCExpr *getValue() const { return value; }
    void setValue(const MCExpr *replacement) { value = replacement; }

private:
    std::string token;
    MCRegister reg;
    const MCExpr *value = nullptr;
    SMLoc where;
};

} // namespace llvm
