#include "isa/decode/print.h"

void print_register(GString *text, Operand operand)
{
    if (operand_cluster(operand) > 0)
        g_string_append_printf(text, "c%d.", operand_cluster(operand));
    operand.value = operand_number(operand);
    if (operand.kind == OPERAND_SCALAR && operand.value == REGISTER_LR)
        g_string_append(text, "lr");
    else if (operand.kind == OPERAND_SCALAR && operand.value == REGISTER_SP)
        g_string_append(text, "sp");
    else
        g_string_append_printf(text, "%c%d", operand.kind == OPERAND_VECTOR ? 'v' : 'r',
                               operand.value);
}

static void print_operand(GString *text, Operand operand, OperandNames names)
{
    if (operand.kind == OPERAND_SCALAR || operand.kind == OPERAND_VECTOR)
        print_register(text, operand);
    else if (operand.kind == OPERAND_TARGET && names.target)
        g_string_append(text, names.target);
    else if (operand.kind == OPERAND_TARGET)
        g_string_append_printf(text, ". %c %d", operand.value < 0 ? '-' : '+', abs(operand.value));
    else if (operand.kind == OPERAND_IMMEDIATE && names.immediate)
        g_string_append(text, names.immediate);
    else
        g_string_append_printf(text, "%d", operand.value);
}

static bool field_is_named(const OperandField *field, const char *name, size_t length)
{
    return field->name && strncmp(field->name, name, length) == 0 && field->name[length] == '\0';
}

static Operand operand_named(const Operation *operation, const char *name, size_t length)
{
    for (int index = 0; index < SOURCE_ROLES; index++)
        if (field_is_named(&operation->form->sources[index], name, length))
            return operation->sources[index];
    return operation->result;
}

void print_operation(GString *text, const Operation *operation, OperandNames names)
{
    if (operation_is_guarded(operation)) {
        g_string_append(text, operation->guard_negated ? "(!" : "(");
        print_register(text, operation->sources[SOURCE_GUARD]);
        g_string_append(text, ") ");
    }
    for (const char *rest = operation->form->text; *rest;) {
        if (*rest++ != '$') {
            g_string_append_c(text, rest[-1]);
            continue;
        }
        const size_t length = strspn(rest, G_CSET_a_2_z);
        const Operand operand = operand_named(operation, rest, length);
        // All clusters share r0, so a copy has to say which it means.
        const int cluster = operation->sources[*rest == 'a' ? COPY_FROM : COPY_TO].value;
        if (operation->form->unit == UNIT_COPY && !operand_is_register(operand) && cluster > 0)
            g_string_append_printf(text, "c%d.", cluster);
        print_operand(text, operand, names);
        rest += length;
    }
}

bool print_word(GString *text, const uint8_t *bytes, const Machine *machine,
                const OperandNames *names)
{
    Operation operations[MAX_SLOTS];
    for (int slot = 0; slot < machine->slots; slot++) {
        if (!operation_decode(machine, operation_bits_at(machine, bytes, slot), slot,
                              &operations[slot]) ||
            !operation_fits_machine(&operations[slot], machine, NULL, 0))
            return false;
        const Unit unit = operations[slot].form->unit;
        if (unit != UNIT_NONE && !(machine->units[unit].slots >> slot & 1))
            return false;
    }
    for (int slot = 0; slot < machine->slots; slot++) {
        g_string_append(text, slot == 0 ? "{ " : " ; ");
        print_operation(text, &operations[slot], names ? names[slot] : (OperandNames){0});
    }
    g_string_append(text, " }");
    return true;
}
