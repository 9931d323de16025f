#include "sched/code/print.h"

#include <glib.h>
#include <stdio.h>

static void append_register(GString *text, const Function *function, int reg)
{
    const RegisterFile file = reg == NO_REGISTER ? FILE_SCALAR : register_file(reg);
    const int number = reg == NO_REGISTER ? 0 : register_number(reg);
    if (machine_is_clustered(&function->machine) && file_cluster(file) > 0)
        g_string_append_printf(text, "c%d.", file_cluster(file));
    if ((int)file < machine_register_file_count(&function->machine))
        g_string_append_printf(text, "%c%d", machine_register_file(&function->machine, file).prefix,
                               number);
    else
        g_string_append_printf(text, "file%d.%d", (int)file, number);
}

static void append_registers(GString *text, const Function *function, const int *registers,
                             int count)
{
    for (int i = 0; i < count; i++) {
        g_string_append(text, i > 0 ? ", " : " ");
        append_register(text, function, registers[i]);
    }
}

static const char *name_of(const Op *op)
{
    static const char *const kinds[] = {
        [OP_COMPUTE] = "compute", [OP_COPY] = "copy",       [OP_ADD_IMMEDIATE] = "add",
        [OP_LOAD] = "load",       [OP_STORE] = "store",     [OP_BRANCH] = "branch",
        [OP_JUMP] = "jump",       [OP_SYSTEM] = "system",   [OP_CALL] = "call",
        [OP_LEAVE] = "leave",     [OP_OPAQUE] = "assembly", [OP_COUNTER] = "counter"};
    return op->name ? op->name : kinds[op->kind];
}

static void append_op(GString *text, const Function *function, const Block *block, const Op *op)
{
    if (block->packed)
        g_string_append_printf(text, "%5d.%d", op->word, op->slot);
    g_string_append(text, "   ");
    append_registers(text, function, op->results, op->result_count);
    g_string_append_printf(text, "%s %s%s", op->result_count > 0 ? " =" : "",
                           op->inverted ? "not " : "", name_of(op));
    append_registers(text, function, op->sources, op->source_count);
    if (op->immediate != 0)
        g_string_append_printf(text, " %+d", op->immediate);
    if (function->printer && op->origin != NO_ORIGIN) {
        g_autofree char *others = function->printer->other_operands(function->printer, op->origin);
        g_string_append(text, others);
    }
    if (op->guard != NO_REGISTER) {
        g_string_append(text, " if");
        g_string_append(text, op->guard_negated ? " not" : "");
        append_registers(text, function, &op->guard, 1);
    }
    if (op_has_target(op))
        g_string_append_printf(text, " -> block %d", op->target);
    g_string_append_c(text, '\n');
}

static void append_ring(GString *text, const Function *function, const char *name, const Ring *ring,
                        RegisterFile file)
{
    if (ring->count == 0)
        return;
    const int ends[] = {register_of(file, ring->numbers[0]),
                        register_of(file, ring->numbers[ring->count - 1])};
    g_string_append_printf(text, "    %s", name);
    append_registers(text, function, ends, G_N_ELEMENTS(ends));
    g_string_append_c(text, '\n');
}

static void append_rotation(GString *text, const Function *function, const Rotation *rotation)
{
    for (RegisterFile file = 0; (int)file < ROTATING_FILES; file++)
        append_ring(text, function, "rotate", &rotation->rings[file], file);
    append_ring(text, function, "stages", &rotation->stages, FILE_SCALAR);
}

char *function_text(const Function *function)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "# Machine code for function %s, in the schedulers' form\n",
                    function->name);
    for (int i = 0; i < function->layout.count; i++) {
        const Block *block = &function->blocks.items[function->layout.items[i]];
        g_string_append_printf(text, "block %d:", function->layout.items[i]);
        if (block->loop != NO_LOOP)
            g_string_append_printf(text, " in loop %d", block->loop + 1);
        if (block->packed)
            g_string_append_printf(text, " (%d words)", block->words);
        g_string_append_c(text, '\n');
        for (int op = 0; op < block->ops.count; op++)
            append_op(text, function, block, &block->ops.items[op]);
        if (block->rotation)
            append_rotation(text, function, block->rotation);
        if (block->next != NO_BLOCK)
            g_string_append_printf(text, "    -> block %d\n", block->next);
    }
    return g_string_free(text, FALSE);
}

static void print_function(const void *function)
{
    g_autofree char *text = function_text(function);
    fputs(text, stderr);
}

PassSubject function_subject(const Function *function)
{
    return (PassSubject){.code = function, .name = function->name, .print = print_function};
}
