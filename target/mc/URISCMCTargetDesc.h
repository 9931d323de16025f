// What the compiler, the assembler and the disassembler share: opcodes, registers, and the way in
// which a word and its machine are written out.
#pragma once

#include "isa/machine/operations.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrDesc.h"

#include <optional>

#define GET_REGINFO_ENUM
#include "target/URISCGenRegisterInfo.inc"
#define GET_INSTRINFO_ENUM
#include "target/URISCGenInstrInfo.inc"

namespace llvm {
class MCContext;
class MCStreamer;
class MCSubtargetInfo;
class Target;
} // namespace llvm

namespace llvm::URISC {

constexpr MCRegister Zero = R0;
constexpr MCRegister BasePointer = R12;
constexpr MCRegister FramePointer = R13;
constexpr MCRegister LinkRegister = R14;
constexpr MCRegister StackPointer = R15;

inline bool isDefinedOpcode(unsigned opcode)
{
    return opcode == DEFINED || opcode == VDEFINED;
}

// In an MCInst, which knows no machine, a defined operation holds the address of its form in place
// of the index. Tables of operations are never freed.
inline MCOperand formOperand(const OperationForm *form)
{
    return MCOperand::createImm(reinterpret_cast<intptr_t>(form));
}

// NULL for any other operation.
inline const OperationForm *definedFormOf(const MCInst &operation)
{
    if (!isDefinedOpcode(operation.getOpcode()))
        return nullptr;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): an MCOperand holds no pointer of our own
    return reinterpret_cast<const OperationForm *>(operation.getOperand(1).getImm());
}

// None for `nop` and for LLVM's own instructions.
inline std::optional<Unit> unitOf(const MCInstrDesc &description)
{
    const unsigned field = description.TSFlags & 15;
    return field ? std::optional(Unit(field - 1)) : std::nullopt;
}

// The same, but right for a defined operation too.
inline std::optional<Unit> unitOf(const MCInst &operation, const MCInstrDesc &description)
{
    const OperationForm *defined = definedFormOf(operation);
    return defined ? defined->unit : unitOf(description);
}

// The size of one element of a load or store.
inline unsigned elementBytes(const MCInstrDesc &description)
{
    return description.TSFlags >> 4 & 7;
}

inline bool isGatherOrScatter(const MCInstrDesc &description)
{
    return description.TSFlags >> 7 & 1;
}

// Whether the last operand is the number of a lane.
inline bool endsWithLane(const MCInstrDesc &description)
{
    return description.TSFlags >> 8 & 1;
}

// See isa/decode/marks.h.
inline bool isMark(const MCInstrDesc &description)
{
    return description.TSFlags >> 9 & 1;
}

inline bool isVectorRegister(MCRegister reg)
{
    return reg >= V0 && reg <= V63;
}

inline unsigned registerNumber(MCRegister reg)
{
    return reg - (isVectorRegister(reg) ? V0 : R0);
}

inline bool machineHasRegister(const Machine &machine, MCRegister reg)
{
    return int(registerNumber(reg)) <
           (isVectorRegister(reg) ? machine.vector_registers : machine.registers);
}

// An operation's guard. In an MCInst and a MachineInstr it follows the operands that the opcode
// describes, as a register and then 1 if it is negated.
struct Guard {
    MCRegister reg; // none if the operation has no guard
    bool negated = false;
};

inline Guard guardOf(const MCInst &operation, const MCInstrDesc &description)
{
    unsigned first = description.getNumOperands();
    if (const OperationForm *defined = definedFormOf(operation))
        first += count_if(defined->sources,
                          [](const OperandField &source) { return source.kind != OPERAND_NONE; });
    if (operation.getNumOperands() < first + 2)
        return {};
    return {operation.getOperand(first).getReg(), operation.getOperand(first + 1).getImm() != 0};
}

inline void addGuard(MCInst &operation, Guard guard)
{
    if (!guard.reg)
        return;
    operation.addOperand(MCOperand::createReg(guard.reg));
    operation.addOperand(MCOperand::createImm(guard.negated));
}

// LLVM's "CPU" is a machine: a built-in name, the path of a machine file, or such a file's text.
bool loadMachine(StringRef cpu, Machine &machine, ::Error &error);
Machine machineOfCPU(StringRef cpu); // a bad one is a fatal error

// Records the machine: as a `.machine` directive in text, and as a section in an object.
void emitMachine(MCStreamer &out, const Machine &machine);

// Writes one word, whose operations are given by slot; missing ones at the end are `nop`. An object
// gets them one by one, each after a call of `before` with its slot.
void emitWord(MCStreamer &out, const MCSubtargetInfo &subtarget, const Machine &machine,
              ArrayRef<MCInst> operations, function_ref<void(int)> before = nullptr);

// Writes a mark, which belongs to the word before it.
void emitMark(MCStreamer &out, const MCSubtargetInfo &subtarget, const Machine &machine,
              const MCInst &mark);

// The word of one operation, in the first slot that has its unit.
SmallVector<MCInst, MAX_SLOTS> wordOf(const Machine &machine, const MCInst &operation,
                                      const MCInstrDesc &description);

Target &theTarget();
void registerMC(Target &target);
void registerPrinter(Target &target);
void registerEncoder(Target &target);
void registerAssembler(Target &target);
void registerDisassembler(Target &target);

} // namespace llvm::URISC
