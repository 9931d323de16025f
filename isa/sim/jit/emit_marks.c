// Hardware loops and rotation in host code. The registers are variables, so a rotation only changes
// which value each one stands for.
#include "isa/sim/jit/emit.h"

static LLVMValueRef counter_address(HostEmitter *emitter, const Operation *operation)
{
    return emit_core_field(emitter, &emitter->core->counters[operation_counter(operation)]);
}

static LLVMValueRef counter_plus(HostEmitter *emitter, const Operation *operation,
                                 LLVMValueRef amount)
{
    return LLVMBuildAdd(emitter->builder,
                        emit_load(emitter, emitter->scalar, counter_address(emitter, operation)),
                        amount, "");
}

void emit_counter_operation(HostEmitter *emitter, const Operation *operation)
{
    LLVMValueRef count = emit_read(emitter, operation->sources[1]);
    if (operation->form->action == ACTION_ADD_COUNTER)
        count = counter_plus(emitter, operation, count);
    emit_store(emitter, count, counter_address(emitter, operation));
}

static LLVMValueRef count_down(HostEmitter *emitter, const Operation *loop_end)
{
    LLVMValueRef left = counter_plus(emitter, loop_end, emit_scalar(emitter, UINT32_MAX));
    emit_store(emitter, left, counter_address(emitter, loop_end));
    return LLVMBuildICmp(emitter->builder,
                         loop_end->form->action == ACTION_EXIT_LOOP ? LLVMIntEQ : LLVMIntNE, left,
                         emit_scalar(emitter, 0), "");
}

static Operand member(const Ring *ring, OperandKind kind, int position)
{
    return (Operand){kind, ring->numbers[position]};
}

static void shift(HostEmitter *emitter, const Ring *ring, OperandKind kind, LLVMValueRef incoming)
{
    for (int i = 0; i < ring->count; i++) {
        LLVMValueRef old = emit_read(emitter, member(ring, kind, i));
        emit_write(emitter, member(ring, kind, i), incoming);
        incoming = old;
    }
}

static void rotate(HostEmitter *emitter, const Ring *ring, OperandKind kind)
{
    if (ring->count > 0)
        shift(emitter, ring, kind, emit_read(emitter, member(ring, kind, ring->count - 1)));
}

static LLVMValueRef shift_stages(HostEmitter *emitter, const Ring *stages, LLVMValueRef goes_on)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMValueRef first = emit_read(emitter, member(stages, OPERAND_SCALAR, 0));
    LLVMValueRef starts =
        LLVMBuildAnd(builder, goes_on, LLVMBuildIsNotNull(builder, first, ""), "");
    shift(emitter, stages, OPERAND_SCALAR, LLVMBuildZExt(builder, starts, emitter->scalar, ""));
    LLVMValueRef any = emit_scalar(emitter, 0);
    for (int i = 0; i < stages->count; i++)
        any = LLVMBuildOr(builder, any, emit_read(emitter, member(stages, OPERAND_SCALAR, i)), "");
    return LLVMBuildIsNotNull(builder, any, "");
}

LLVMValueRef emit_marks(HostEmitter *emitter, const WordMarks *marks, LLVMValueRef control)
{
    if (marks->loop_end.form)
        control = count_down(emitter, &marks->loop_end);
    rotate(emitter, &marks->rings[FILE_SCALAR], OPERAND_SCALAR);
    rotate(emitter, &marks->rings[FILE_VECTOR], OPERAND_VECTOR);
    return marks->stages.count > 0 ? shift_stages(emitter, &marks->stages, control) : control;
}
