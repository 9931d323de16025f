// Ending a run with an error that says which task, on which core, and where in its source.
#include "isa/manycore/hardware.h"

#include <inttypes.h>

enum { MAX_WAITERS_LISTED = 8 };

const char *function_name(const Manycore *manycore, uint32_t address)
{
    const ProgramSymbol *symbol = program_symbol_at(manycore->simulator->program, address);
    return symbol ? symbol->name : "an unnamed function";
}

// The platform's functions have no source lines, so for those it is the line that called them.
static Location line_of_call(const Task *task)
{
    const Simulator *simulator = manycore_of(task)->simulator;
    const Location own = program_line_at(simulator->program, task->call_address);
    // The call's word is the longest that ends at the return address.
    uint32_t call = task->return_address - machine_word_bytes(&simulator->machine);
    while (call != task->return_address &&
           program_next_word(simulator->program, call) != task->return_address)
        call += CODE_ALIGNMENT;
    return own.file ? own : program_line_at(simulator->program, call);
}

static void append_name(const Task *task, GString *text)
{
    const Manycore *manycore = manycore_of(task);
    const uint32_t *id = task->start.ids[ID_GLOBAL];
    if (task == manycore->master)
        g_string_append(text, "the master");
    else if (task->start.ids[ID_LOCAL_SIZE][0] > 0)
        g_string_append_printf(text, "work-item (%u, %u, %u)", id[0], id[1], id[2]);
    else
        g_string_append_printf(text, "the task %s", function_name(manycore, task->start.function));
}

static void append_core(const Task *task, GString *text)
{
    if (task->node->number > 0)
        g_string_append_printf(text, " on node %d, core %d", task->node->number,
                               task->core->number);
}

void task_append_place(const Task *task, GString *text)
{
    append_core(task, text);
    const Location where = line_of_call(task);
    if (where.file)
        g_string_append_printf(text, ", at %s:%d", where.file, where.line);
}

static bool fail_at(Manycore *manycore, Location where, const char *cause)
{
    if (manycore->state == SIM_FAULTED)
        return false;
    manycore->state = SIM_FAULTED;
    if (!where.file)
        where = (Location){program_name(manycore->simulator->program), 0};
    return error_at(manycore->error, EXIT_FAILED, where, "%s", cause);
}

bool manycore_fail(Manycore *manycore, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail_at(manycore, (Location){0}, cause);
}

bool task_fail(Task *task, const char *format, ...)
{
    g_autoptr(GString) cause = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(cause, format, arguments);
    va_end(arguments);
    g_string_append(cause, "\nnote: in ");
    append_name(task, cause);
    append_core(task, cause);
    return fail_at(manycore_of(task), line_of_call(task), cause->str);
}

void task_explain_fault(Task *task)
{
    Manycore *manycore = manycore_of(task);
    manycore->state = SIM_FAULTED;
    if (task == manycore->master || manycore->error->status == EXIT_OK)
        return;
    g_autoptr(GString) note = g_string_new("\nnote: in ");
    append_name(task, note);
    append_core(task, note);
    if (g_str_has_prefix(manycore->simulator->fault.cause, "stack overflow"))
        g_string_append_printf(
            note,
            "\nnote: a node's %d private bytes are divided into %u stacks; %s or raise "
            "node.data_memory",
            platform_private_bytes(manycore->platform), task->start.stacks,
            task->start.ids[ID_LOCAL_SIZE][0] > 0 ? "use smaller groups" : "lower node.stacks");
    error_append(manycore->error, "%s", note->str);
}

bool manycore_fail_in_deadlock(Manycore *manycore)
{
    static const char *const reasons[] = {
        [WAIT_WORKERS] = "for the workers", [WAIT_NETWORK] = "for an answer",
        [WAIT_BARRIER] = "at a barrier",    [WAIT_NODE_LOCK] = "for its node's lock",
        [WAIT_MUTEX] = "for a mutex",       [WAIT_MESSAGE] = "for a message"};
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "deadlock at cycle %" PRIu64 ": every task waits",
                    manycore->clock.now - manycore->started_at);
    int listed = 0;
    for (Node *node = manycore->nodes; node < manycore->nodes + manycore->node_count; node++) {
        for (const GList *link = node->live.head; link; link = link->next) {
            const Task *task = link->data;
            if (!reasons[task->wait] || listed++ >= MAX_WAITERS_LISTED)
                continue;
            g_string_append(text, "\nnote: ");
            append_name(task, text);
            g_string_append_printf(text, " waits %s", reasons[task->wait]);
            task_append_place(task, text);
        }
    }
    if (listed > MAX_WAITERS_LISTED)
        g_string_append_printf(text, "\nnote: and %d more", listed - MAX_WAITERS_LISTED);
    return manycore_fail(manycore, "%s", text->str);
}
