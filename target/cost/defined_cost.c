#include "target/cost/defined_cost.h"

#include "target/ir/markers.h"
#include "target/ir/operation_calls.h"

const DefinedOperation *called_operation(const Machine *machine, LLVMValueRef value)
{
    if (!is_operation_call(value))
        return NULL;
    g_autofree char *name = operation_call_name(value);
    const DefinedOperation *operation = machine_find_defined(machine, name);
    return operation &&
                   g_str_equal(operation->definition.computes, operation_call_expression(value)) &&
                   (int)LLVMGetNumArgOperands(value) == operation->source_count &&
                   machine_has_unit(machine, operation->definition.unit)
               ? operation
               : NULL;
}

const DefinedOperation *fused_multiply_add(const Machine *machine)
{
    return machine->mac && machine_has_unit(machine, UNIT_FPU)
               ? machine_find_defined(machine, "ffma")
               : NULL;
}

OperationCost defined_operation_cost(const Machine *machine, const DefinedOperation *operation,
                                     int elements)
{
    const int latency = defined_latency(machine, operation);
    if (operation->definition.by_lane || elements % machine->lanes != 0 || machine->lanes == 1)
        return (OperationCost){operation->definition.unit, registers_for(machine, elements),
                               latency, false};
    // Each lane's sources are extracted, and its result is inserted.
    return (OperationCost){UNIT_ALU, elements * (operation->source_count + 2),
                           latency + machine->lanes, false};
}

void mark_fused(LLVMValueRef instruction, const Machine *machine, const DefinedOperation *operation)
{
    LLVMContextRef context = ir_context(instruction);
    LLVMMetadataRef index =
        operation ? LLVMValueAsMetadata(ir_constant(LLVMInt32TypeInContext(context),
                                                    operation - machine->operations->defined))
                  : NULL;
    ir_set_metadata(instruction, FUSED_METADATA,
                    LLVMMDNodeInContext2(context, &index, operation != NULL));
}

bool is_marked_fused(LLVMValueRef instruction)
{
    return ir_metadata(instruction, FUSED_METADATA) != NULL;
}

void unmark_fused(LLVMValueRef instruction)
{
    ir_set_metadata(instruction, FUSED_METADATA, NULL);
}

OperationCost fused_cost(const Machine *machine, LLVMValueRef instruction, int elements,
                         OperationCost plain)
{
    ValueArray fields =
        ir_node_operands(ir_context(instruction), ir_metadata(instruction, FUSED_METADATA));
    int64_t index;
    const bool is_last = fields.count == 1 && ir_constant_value(fields.items[0], &index) &&
                         index >= 0 && index < machine->operations->defined_count;
    ARRAY_FREE(&fields);
    if (!is_last)
        return (OperationCost){plain.unit, 0, plain.latency, false};
    const OperationDefinition *definition = &machine->operations->defined[index].definition;
    const int registers = registers_for(machine, elements);
    const bool is_usable = machine_has_unit(machine, definition->unit) &&
                           (definition->by_lane || registers == elements);
    return is_usable ? (OperationCost){definition->unit, registers, plain.latency, false} : plain;
}
