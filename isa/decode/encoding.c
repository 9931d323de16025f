#include "isa/decode/operation.h"

#include "isa/machine/clusters.h"

#include <glib.h>
#include <stdio.h>

enum { SYSTEM_ARGUMENTS = 3 };

enum { GUARD_IF_SET = 1, GUARD_IS_MASK = 2, GUARD_FLAG_BITS = 2 };

static int stored_before(const Machine *machine, const uint8_t *word, int slot)
{
    return machine->stop_bits ? slot_set_size(*word & ((1u << slot) - 1)) : slot;
}

int word_bytes_at(const Machine *machine, const uint8_t *word)
{
    return machine_bytes_of_word(machine, stored_before(machine, word, machine->slots));
}

int word_slot_offset(const Machine *machine, const uint8_t *word, int slot)
{
    return machine->stop_bits + stored_before(machine, word, slot) * machine->op_bytes;
}

OperationBits operation_bits_at(const Machine *machine, const uint8_t *word, int slot)
{
    OperationBits bits = 0;
    if (!machine->stop_bits || *word >> slot & 1)
        memcpy(&bits, word + word_slot_offset(machine, word, slot), machine->op_bytes);
    return bits;
}

static uint32_t bits_at(OperationBits bits, int position, int width)
{
    return (uint32_t)(bits >> position & (((OperationBits)1 << width) - 1));
}

static Operand read_operand(OperationBits bits, const OperandField *field)
{
    if (field->kind == OPERAND_NONE)
        return (Operand){OPERAND_NONE, 0};
    const uint32_t sign = field->is_signed ? 1u << (field->width - 1) : 0;
    const uint32_t raw = bits_at(bits, field->position, field->width) |
                         bits_at(bits, field->high_position, field->high_width) << field->width;
    const int32_t value = (int32_t)((raw ^ sign) - sign);
    return (Operand){field->kind, field->kind == OPERAND_TARGET ? value * CODE_ALIGNMENT : value};
}

static void add_implied_operands(Operation *operation)
{
    if (operation->form->action == ACTION_CALL)
        operation->result = (Operand){OPERAND_SCALAR, REGISTER_LR};
    if (operation->form->action == ACTION_SYSTEM) {
        operation->result = (Operand){OPERAND_SCALAR, 1};
        for (int index = 1; index <= SYSTEM_ARGUMENTS; index++)
            operation->sources[index] = (Operand){OPERAND_SCALAR, index};
    }
}

// False for a guard that the operation cannot have, so that each guard has one encoding.
static bool read_guard(const OperationTable *table, OperationBits bits, Operation *operation)
{
    const uint32_t raw = bits_at(bits, table->guard_position, table->guard_width);
    if (raw == 0)
        return true;
    const Operand guard = {raw & GUARD_IS_MASK ? OPERAND_VECTOR : OPERAND_SCALAR,
                           (int32_t)(raw >> GUARD_FLAG_BITS)};
    operation->sources[SOURCE_GUARD] = guard;
    operation->guard_negated = !(raw & GUARD_IF_SET);
    return operand_is_register(guard) && form_takes_guard(operation->form, guard.kind);
}

// A register's field holds its number within the slot's cluster.
static void enter_cluster(const Machine *machine, Operation *operation)
{
    Operand *sources = operation->sources;
    const int own = machine_cluster_of(machine, operation->slot);
    const bool is_copy = operation->form->unit == UNIT_COPY;
    operation->result =
        operand_in_cluster(operation->result, is_copy ? sources[COPY_TO].value : own);
    for (int role = 0; role < SOURCE_ROLES; role++)
        sources[role] = operand_in_cluster(sources[role],
                                           is_copy && role == 0 ? sources[COPY_FROM].value : own);
}

bool operation_decode(const Machine *machine, OperationBits bits, int slot, Operation *operation)
{
    const OperationTable *table = machine->operations;
    const int first =
        table->first_forms ? table->first_forms[(bits >> OPCODE_SHIFT) % OPCODE_COUNT] : 0;
    for (int index = first; index < table->count; index++) {
        const OperationForm *form = &table->forms[index];
        if ((bits & form->mask) != form->match)
            continue;
        *operation = (Operation){form, slot, read_operand(bits, &form->result), {{0}}, false};
        for (int source = 0; source < SOURCE_ROLES; source++)
            operation->sources[source] = read_operand(bits, &form->sources[source]);
        add_implied_operands(operation);
        const bool is_sound = read_guard(table, bits, operation);
        if (machine_is_clustered(machine))
            enter_cluster(machine, operation);
        return is_sound;
    }
    return false;
}

static OperationBits write_operand(Operand operand, const OperandField *field)
{
    const int32_t value =
        field->kind == OPERAND_TARGET ? operand.value / CODE_ALIGNMENT : operand.value;
    return (OperationBits)bits_at((uint32_t)value, 0, field->width) << field->position |
           (OperationBits)bits_at((uint32_t)value, field->width, field->high_width)
               << field->high_position;
}

static OperationBits write_guard(const OperationTable *table, const Operation *operation)
{
    const Operand guard = operation->sources[SOURCE_GUARD];
    if (guard.kind == OPERAND_NONE)
        return 0;
    const uint32_t raw = (uint32_t)guard.value << GUARD_FLAG_BITS |
                         (guard.kind == OPERAND_VECTOR ? GUARD_IS_MASK : 0) |
                         (operation->guard_negated ? 0 : GUARD_IF_SET);
    return (OperationBits)bits_at(raw, 0, table->guard_width) << table->guard_position;
}

OperationBits operation_encode(const Machine *machine, const Operation *operation)
{
    const OperationForm *form = operation->form;
    OperationBits bits = form->match | write_operand(operation->result, &form->result);
    for (int source = 0; source < SOURCE_ROLES; source++)
        bits |= write_operand(operation->sources[source], &form->sources[source]);
    return bits | write_guard(machine->operations, operation);
}

static bool operand_fits_machine(Operand operand, const Machine *machine, char *reason, size_t size)
{
    const char *what = NULL;
    if (operand.kind == OPERAND_SCALAR && operand_number(operand) >= machine->registers)
        what = "register r";
    else if (operand.kind == OPERAND_VECTOR && operand_number(operand) >= machine->vector_registers)
        what = "register v";
    else if (operand.kind == OPERAND_LANE && operand.value >= machine->lanes)
        what = "lane ";
    if (what)
        snprintf(reason, size, "%s has no %s%d", machine->name, what, operand_number(operand));
    return !what;
}

static bool copy_fits_machine(const Operation *copy, const Machine *machine, char *reason,
                              size_t size)
{
    const int from = copy->sources[COPY_FROM].value;
    const int to = copy->sources[COPY_TO].value;
    const int own = machine_cluster_of(machine, copy->slot);
    const bool is_foreign = own != from && own != to;
    if (MAX(from, to) >= machine->clusters)
        snprintf(reason, size, "%s has no cluster %d", machine->name, MAX(from, to));
    else if (is_foreign)
        snprintf(reason, size,
                 "a slot of cluster %d cannot read cluster %d's registers for cluster %d", own,
                 from, to);
    else if (from == to)
        snprintf(reason, size, "a copy must go from one cluster to another");
    return MAX(from, to) < machine->clusters && !is_foreign && from != to;
}

bool operation_fits_machine(const Operation *operation, const Machine *machine, char *reason,
                            size_t reason_size)
{
    const OperationForm *form = operation->form;
    if (form_is_mark(form)) {
        snprintf(reason, reason_size, "'%s' belongs behind a word", form->mnemonic);
        return false;
    }
    if (form_names_counter(form) && operation->sources[0].value >= machine->hardware_loops) {
        snprintf(reason, reason_size, "%s has no loop counter %d", machine->name,
                 operation->sources[0].value);
        return false;
    }
    if (form->action != ACTION_NOP && !machine_has_unit(machine, form->unit)) {
        snprintf(reason, reason_size, "%s has no [%s] unit", machine->name,
                 machine->unit_names[form->unit]);
        return false;
    }
    if ((form->action == ACTION_GATHER || form->action == ACTION_SCATTER) && !machine->gather) {
        snprintf(reason, reason_size, "%s has no gather or scatter", machine->name);
        return false;
    }
    if (form->unit == UNIT_COPY && !copy_fits_machine(operation, machine, reason, reason_size))
        return false;
    bool fits = operand_fits_machine(operation->result, machine, reason, reason_size);
    for (int index = 0; fits && index < SOURCE_ROLES; index++)
        fits = operand_fits_machine(operation->sources[index], machine, reason, reason_size);
    return fits;
}

bool operation_is_vector(const Operation *operation)
{
    // The vector operations with no vector result (vext, vmask and the stores) all have a vector as
    // their first source.
    return operation->result.kind == OPERAND_VECTOR || operation->sources[0].kind == OPERAND_VECTOR;
}

const Operand *operation_destination(const Operation *operation)
{
    switch (operation->form->action) {
    case ACTION_BRANCH:
        return &operation->sources[2];
    case ACTION_END_LOOP:
    case ACTION_EXIT_LOOP:
        return &operation->sources[1];
    case ACTION_JUMP:
    case ACTION_CALL:
        return &operation->sources[0];
    default:
        return NULL;
    }
}

int operation_permuted_lane(const Operation *permute, int lanes, int lane)
{
    const Operand *last = &permute->sources[permute->sources[2].kind == OPERAND_LANE ? 2 : 1];
    return (int)meaning_evaluate(permute->form->meaning, (uint32_t)lane, (uint32_t)lanes,
                                 (uint32_t)last->value);
}
