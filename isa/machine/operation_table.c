// Every form is laid out in 32 bits, with five for a register and four for a lane. What a larger
// machine needs beyond that goes above them, so that relocations stay where they are:
//
//     | further bits of each register or lane | guard | the 32 bits of the form |
//
// An operation takes as many whole bytes as the longest of the machine's forms.
#include "isa/machine/operation_table.h"

#include <glib.h>
#include <limits.h>

enum { NARROW_BITS = NARROW_OP_BYTES * CHAR_BIT, GUARD_FLAG_BITS = 2 };

typedef struct EncodedTable {
    OperationTable table;
    uint16_t first_forms[OPCODE_COUNT];
    const char *mnemonics[MAX_MNEMONICS];
    int op_bytes;
} EncodedTable;

// The bits of a number below `count`.
static int bits_for(int count, int at_least)
{
    return MAX(at_least, (int)g_bit_storage(MAX(count, 1) - 1));
}

static int operand_bits(const Machine *machine, OperandKind kind)
{
    enum { REGISTER_BITS = 5, LANE_BITS = 4 };
    switch (kind) {
    case OPERAND_SCALAR:
        return bits_for(machine->registers, REGISTER_BITS);
    case OPERAND_VECTOR:
        return bits_for(machine->vector_registers, REGISTER_BITS);
    case OPERAND_LANE:
        return bits_for(machine->lanes, LANE_BITS);
    default:
        return 0;
    }
}

// Gives the form's operands their further bits from `position` up, and returns where those end.
static int widen_form(const Machine *machine, OperationForm *form, int position)
{
    for (int index = -1; index < SOURCE_ROLES; index++) {
        OperandField *field = index < 0 ? &form->result : &form->sources[index];
        field->high_position = (uint8_t)position;
        field->high_width = (uint8_t)MAX(0, operand_bits(machine, field->kind) - field->width);
        position += field->high_width;
    }
    form->mask |= ~(OperationBits)0 << position;
    return position;
}

// Where the decoder starts to look, by an operation's opcode.
static void index_forms(EncodedTable *encoded)
{
    const OperationTable *table = &encoded->table;
    for (OperationBits opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        int first = 0;
        while (first < table->count &&
               (opcode & table->forms[first].mask >> OPCODE_SHIFT) !=
                   (table->forms[first].match >> OPCODE_SHIFT) % OPCODE_COUNT)
            first++;
        encoded->first_forms[opcode] = (uint16_t)first;
    }
    encoded->table.first_forms = encoded->first_forms;
}

static void index_mnemonic(EncodedTable *encoded, OperationForm *form)
{
    OperationTable *table = &encoded->table;
    int index = table->mnemonic_count - 1;
    while (index >= 0 && !g_str_equal(encoded->mnemonics[index], form->mnemonic))
        index--;
    if (index < 0) {
        g_assert(table->mnemonic_count < MAX_MNEMONICS);
        index = table->mnemonic_count++;
        encoded->mnemonics[index] = form->mnemonic;
    }
    form->mnemonic_index = index;
}

static EncodedTable *build_table(const Machine *machine, const OperationDefinition *own,
                                 int own_count)
{
    EncodedTable *encoded = g_new0(EncodedTable, 1);
    OperationForm *forms =
        g_new(OperationForm, builtin_operations.count + defined_forms_bound(own_count));
    OperationTable *table = &encoded->table;
    *table = (OperationTable){.forms = forms,
                              .mnemonics = encoded->mnemonics,
                              .widths = builtin_operations.widths,
                              .guard_position = NARROW_BITS};
    if (machine->predication)
        table->guard_width =
            (uint8_t)(GUARD_FLAG_BITS + MAX(operand_bits(machine, OPERAND_SCALAR),
                                            operand_bits(machine, OPERAND_VECTOR)));
    const OptionSet options = machine_options(machine);
    for (int index = 0; index < builtin_operations.count; index++)
        if ((builtin_operations.forms[index].options & ~options) == 0)
            forms[table->count++] = builtin_operations.forms[index];
    defined_forms_add(table, forms, options, own, own_count);

    int bits = NARROW_BITS;
    for (int index = 0; index < table->count; index++) {
        const int end = widen_form(machine, &forms[index], NARROW_BITS + table->guard_width);
        bits = MAX(bits, end);
        index_mnemonic(encoded, &forms[index]);
    }
    encoded->op_bytes = (bits + CHAR_BIT - 1) / CHAR_BIT;
    index_forms(encoded);
    return encoded;
}

// All that build_table reads of a machine, as text. Free it with g_free.
static char *table_key(const Machine *machine, const OperationDefinition *own, int own_count)
{
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%x %d %d %d", machine_options(machine),
                    operand_bits(machine, OPERAND_SCALAR), operand_bits(machine, OPERAND_VECTOR),
                    operand_bits(machine, OPERAND_LANE));
    for (int i = 0; i < own_count; i++)
        g_string_append_printf(key, "\n%s %d %d %d %d %s", own[i].name, own[i].unit, own[i].latency,
                               own[i].by_lane, own[i].is_quiet, own[i].computes);
    return g_string_free(key, FALSE);
}

const char *machine_option_for_form(const Machine *machine, const char *name)
{
    const OperationForm *form =
        machine_find_form(&(Machine){.operations = &builtin_operations}, name);
    const OptionSet lacking = form ? form->options & ~machine_options(machine) : 0;
    return lacking ? machine_option_names[g_bit_nth_lsf(lacking, -1)] : "another option";
}

void machine_choose_operations(Machine *machine)
{
    OperationDefinition own[MAX_OWN_OPERATIONS];
    machine_define_operations(machine, own, machine_own_operations(machine, own));
}

void machine_define_operations(Machine *machine, const OperationDefinition *own, int count)
{
    static GMutex lock;
    static GHashTable *tables;
    g_mutex_lock(&lock);
    if (!tables)
        tables = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *key = table_key(machine, own, count);
    EncodedTable *encoded = g_hash_table_lookup(tables, key);
    if (!encoded) {
        encoded = build_table(machine, own, count);
        g_hash_table_insert(tables, g_steal_pointer(&key), encoded);
    }
    g_mutex_unlock(&lock);
    machine->operations = &encoded->table;
    machine->op_bytes = encoded->op_bytes;
}
