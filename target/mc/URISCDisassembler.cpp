// Decodes for llvm-objdump and llvm-mc: by word if they are given a machine, and else by operation.
#include "isa/decode/marks.h"
#include "isa/machine/clusters.h"
#include "target/mc/URISCClusters.h"
#include "target/mc/URISCMCTargetDesc.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace {

MCRegister registerOf(Operand operand)
{
    return (operand.kind == OPERAND_VECTOR ? URISC::V0 : URISC::R0) + operand_number(operand);
}

void addOperand(MCInst &instruction, const OperandField &field, Operand operand)
{
    if (field.kind == OPERAND_SCALAR || field.kind == OPERAND_VECTOR)
        instruction.addOperand(MCOperand::createReg(registerOf(operand)));
    else if (field.kind != OPERAND_NONE)
        instruction.addOperand(MCOperand::createImm(operand.value));
}

class URISCDisassembler : public MCDisassembler {
public:
    URISCDisassembler(const MCSubtargetInfo &subtarget, MCContext &context)
        : MCDisassembler(subtarget, context), machine(URISC::machineOfCPU(subtarget.getCPU()))
    {
        if (subtarget.getCPU().empty())
            machine.slots = 1;
        const std::unique_ptr<MCInstrInfo> instructions(URISC::theTarget().createMCInstrInfo());
        for (unsigned opcode = 0; opcode < instructions->getNumOpcodes(); opcode++)
            opcodes[instructions->getName(opcode)] = opcode;
    }

    DecodeStatus getInstruction(MCInst &result, uint64_t &size, ArrayRef<uint8_t> bytes, uint64_t,
                                raw_ostream &) const override
    {
        if (is_mark_at(&machine, bytes.data(), bytes.size())) {
            size = mark_bytes(&machine);
            return decodeSlot(result, bytes.data(), 0) ? Success : Fail;
        }
        const uint64_t word_bytes = bytes.empty() ? 1 : word_bytes_at(&machine, bytes.data());
        size = std::min<uint64_t>(word_bytes, bytes.size());
        if (size < word_bytes)
            return Fail;
        if (machine.slots == 1)
            return decodeSlot(result, bytes.data(), 0) ? Success : Fail;
        result.setOpcode(URISC::BUNDLE);
        for (int slot = 0; slot < machine.slots; slot++) {
            MCInst *operation = getContext().createMCInst();
            if (!decodeSlot(*operation, bytes.data(), slot))
                return Fail;
            result.addOperand(MCOperand::createInst(operation));
        }
        return Success;
    }

private:
    bool decodeSlot(MCInst &instruction, const uint8_t *word, int slot) const
    {
        ::Operation operation;
        if (!operation_decode(&machine, operation_bits_at(&machine, word, slot), slot,
                              &operation) ||
            !opcodes.contains(operation.form->name))
            return false;
        instruction.setOpcode(opcodes.lookup(operation.form->name));
        URISC::setCluster(instruction, machine_cluster_of(&machine, slot));
        addOperand(instruction, operation.form->result, operation.result);
        if (URISC::isDefinedOpcode(instruction.getOpcode()))
            instruction.addOperand(URISC::formOperand(operation.form));
        for (int role = 0; role < SOURCE_ROLES; role++)
            addOperand(instruction, operation.form->sources[role], operation.sources[role]);
        if (operation_is_guarded(&operation))
            URISC::addGuard(instruction,
                            {registerOf(operation.sources[SOURCE_GUARD]), operation.guard_negated});
        return true;
    }

    Machine machine;
    StringMap<unsigned> opcodes; // by name
};

} // namespace

void URISC::registerDisassembler(Target &target)
{
    TargetRegistry::RegisterMCDisassembler(target,
                                           [](const Target &, const MCSubtargetInfo &subtarget,
                                              MCContext &context) -> MCDisassembler * {
                                               return new URISCDisassembler(subtarget, context);
                                           });
}
