// The code that a worker needs for a task: its function and all that this can call, or the whole
// program if it calls through a pointer. A worker keeps what it has been sent until it needs the
// room.
#include "isa/manycore/hardware.h"

struct ProgramCode {
    AddressRange whole;
    GHashTable *functions; // each AddressRange, by its start; workers know them by their addresses
    GHashTable *needs;     // a GPtrArray of those, for each function that a task has started at
};

ProgramCode *program_code_find(Manycore *manycore)
{
    const Program *program = manycore->simulator->program;
    const ProgramImage *image = program_image(program);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(checksum, image->constants.data, (gssize)image->constants.size);
    g_checksum_update(checksum, image->data.data, (gssize)image->data.size);
    g_checksum_update(checksum, (const guchar *)&image->end, sizeof image->end);
    ProgramCode *code = g_hash_table_lookup(manycore->programs, g_checksum_get_string(checksum));
    if (code)
        return code;
    code = g_new(ProgramCode, 1);
    *code =
        (ProgramCode){program_code_range(program), g_hash_table_new_full(NULL, NULL, NULL, g_free),
                      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref)};
    g_hash_table_insert(manycore->programs, g_strdup(g_checksum_get_string(checksum)), code);
    return code;
}

void program_code_free(ProgramCode *code)
{
    g_hash_table_unref(code->functions);
    g_hash_table_unref(code->needs);
    g_free(code);
}

// False if no function holds the address.
static bool add_function(Manycore *manycore, GPtrArray *needed, uint32_t address)
{
    const ProgramSymbol *symbol = program_symbol_at(manycore->simulator->program, address);
    if (!symbol || !symbol->is_function || symbol->range.end > manycore->code->whole.end)
        return false;
    gpointer key = GUINT_TO_POINTER(symbol->range.begin);
    AddressRange *function = g_hash_table_lookup(manycore->code->functions, key);
    if (!function) {
        function = g_memdup2(&symbol->range, sizeof *function);
        g_hash_table_insert(manycore->code->functions, key, function);
    }
    if (!g_ptr_array_find(needed, function, NULL))
        g_ptr_array_add(needed, function);
    return true;
}

// False if there is no telling what it calls.
static bool add_callees(Manycore *manycore, GPtrArray *needed, AddressRange function)
{
    const Program *program = manycore->simulator->program;
    for (uint32_t word = function.begin; program_next_word(program, word) <= function.end;
         word = program_next_word(program, word)) {
        for (int slot = 0; slot < manycore->machine.slots; slot++) {
            Operation operation;
            const Operand *target = program_decode(program, word, slot, &operation)
                                        ? operation_destination(&operation)
                                        : NULL;
            if (target && target->kind != OPERAND_TARGET && operation.form->action == ACTION_CALL)
                return false;
            if (target && target->kind == OPERAND_TARGET &&
                !address_range_holds(function, word + target->value) &&
                !add_function(manycore, needed, word + target->value))
                return false;
        }
    }
    return true;
}

static const GPtrArray *find_needs(Manycore *manycore, uint32_t function)
{
    GPtrArray *needed = g_hash_table_lookup(manycore->code->needs, GUINT_TO_POINTER(function));
    if (needed)
        return needed;
    needed = g_ptr_array_new();
    bool is_known = add_function(manycore, needed, function);
    for (guint i = 0; is_known && i < needed->len; i++)
        is_known = add_callees(manycore, needed, *(const AddressRange *)needed->pdata[i]);
    if (!is_known) {
        g_ptr_array_set_size(needed, 0);
        g_ptr_array_add(needed, &manycore->code->whole);
    }
    g_hash_table_insert(manycore->code->needs, GUINT_TO_POINTER(function), needed);
    return needed;
}

static uint32_t add_missing(NodeMemory *memory, const GPtrArray *needed)
{
    uint32_t bytes = 0;
    for (guint i = 0; i < needed->len; i++) {
        const AddressRange *function = needed->pdata[i];
        if (g_hash_table_add(memory->resident, needed->pdata[i]))
            bytes += function->end - function->begin;
    }
    memory->resident_bytes += bytes;
    return bytes;
}

bool code_deliver(Node *node, uint32_t function, uint32_t *bytes)
{
    Manycore *manycore = node->manycore;
    NodeMemory *memory = &node->memory;
    const uint32_t room = manycore->platform->node.code_memory;
    if (memory->ready_function == function ||
        g_hash_table_contains(memory->resident, &manycore->code->whole))
        return true;
    const GPtrArray *needed = find_needs(manycore, function);
    uint32_t missing = add_missing(memory, needed);
    if (memory->resident_bytes > room) {
        g_hash_table_remove_all(memory->resident);
        memory->resident_bytes = 0;
        missing = add_missing(memory, needed);
    }
    if (missing > room)
        return manycore_fail(manycore,
                             "%s and what it calls take %u bytes, but a node's instruction memory "
                             "has %u; raise node.code_memory",
                             function_name(manycore, function), missing, room);
    memory->ready_function = function;
    *bytes += missing;
    return true;
}
