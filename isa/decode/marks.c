#include "isa/decode/marks.h"

#include <limits.h>

enum { MARK_OPCODE = 0x67, ONLY_FIRST_SLOT = 1 };

int mark_bytes(const Machine *machine)
{
    const int bytes = machine->stop_bits + machine->op_bytes;
    return (bytes + CODE_ALIGNMENT - 1) / CODE_ALIGNMENT * CODE_ALIGNMENT;
}

bool is_mark_at(const Machine *machine, const uint8_t *bytes, size_t size)
{
    return (machine->hardware_loops > 0 || machine->rotating_registers) &&
           size >= (size_t)mark_bytes(machine) &&
           (!machine->stop_bits || *bytes == ONLY_FIRST_SLOT) &&
           bytes[machine->stop_bits + OPCODE_SHIFT / CHAR_BIT] == MARK_OPCODE;
}

void marks_note_operation(WordMarks *marks, const OperationForm *form, bool is_guarded)
{
    if (form->unit == UNIT_BRANCH)
        marks->control =
            marks->control == CONTROL_NONE && form->action == ACTION_BRANCH && !is_guarded
                ? CONTROL_CONDITIONAL
                : CONTROL_OTHER;
}

static const char *add_loop_end(WordMarks *marks, const Machine *machine, const Operation *mark)
{
    if (operation_counter(mark) >= machine->hardware_loops)
        return "the machine has no such loop counter";
    if (marks->control != CONTROL_NONE)
        return "a word that ends a loop cannot have another branch";
    marks->control = CONTROL_CONDITIONAL;
    marks->loop_end = *mark;
    return NULL;
}

static bool rings_meet(const Ring *left, const Ring *right)
{
    for (int i = 0; i < left->count; i++)
        if (ring_position(right, left->numbers[i]) >= 0)
            return true;
    return false;
}

static const char *add_ring(WordMarks *marks, const Machine *machine, const Operation *mark)
{
    const RegisterFile file = mark->sources[0].kind == OPERAND_VECTOR ? FILE_VECTOR : FILE_SCALAR;
    for (const Operand *end = mark->sources; end < mark->sources + 2; end++) {
        if (end->value >= machine_register_file(machine, file).registers)
            return "the machine has no such register";
        if (!register_may_rotate(file, end->value))
            return "r0 and r12 to r15 do not rotate";
    }
    const bool is_stages = mark->form->action == ACTION_STAGES;
    Ring *ring = is_stages ? &marks->stages : &marks->rings[file];
    if (ring->count > 0)
        return "a word takes only one mark of each kind";
    if (is_stages && marks->control != CONTROL_CONDITIONAL)
        return "'stages' must follow a conditional branch or the end of a loop";
    *ring = ring_between(machine, file, mark->sources[0].value, mark->sources[1].value);
    return rings_meet(&marks->stages, &marks->rings[FILE_SCALAR])
               ? "a stage predicate cannot rotate as well"
               : NULL;
}

const char *marks_add(WordMarks *marks, const Machine *machine, const Operation *mark)
{
    return form_names_counter(mark->form) ? add_loop_end(marks, machine, mark)
                                          : add_ring(marks, machine, mark);
}
