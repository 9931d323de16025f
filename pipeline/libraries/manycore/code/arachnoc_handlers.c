// The handlers of the fork-join interrupts.
#include "pipeline/libraries/manycore/code/arachnoc_process.h"

#include <string.h>

enum { FIRST_SIGNAL = sizeof(ExecRequest) / sizeof(uint32_t), SIGNAL_HAS_COME = UINT32_MAX };

static uint32_t record_bytes(uint32_t size)
{
    return sizeof(Record) + (size + sizeof(uint32_t) - 1) / sizeof(uint32_t) * sizeof(uint32_t);
}

// NOLINTBEGIN(bugprone-macro-parentheses): `record` is a declared name
#define FOR_EACH_RECORD(record, process)                                                           \
    for (Record *record = (Record *)(process)->memory;                                             \
         (uint8_t *)record < (process)->memory + (process)->used;                                  \
         record = (Record *)((uint8_t *)record + record_bytes(record->size)))
// NOLINTEND(bugprone-macro-parentheses)

static void close_gaps(Process *process)
{
    uint32_t kept = 0;
    for (uint32_t at = 0, bytes; at < process->used; at += bytes) {
        const Record *record = (const Record *)(process->memory + at);
        bytes = record_bytes(record->size);
        if (record->cause == CAUSE_QUIET)
            continue;
        memmove(process->memory + kept, record, bytes);
        kept += bytes;
    }
    process->used = kept;
    process->unused_records = 0;
}

static void use_up(Process *process, Record *record)
{
    record->cause = CAUSE_QUIET;
    process->unused_records++;
}

static Record *add_record(Process *process, const Interrupt *interrupt)
{
    enum { MOST_GAPS = 8 }; // every search passes them
    const uint32_t bytes = record_bytes(interrupt->size);
    if (process->unused_records > MOST_GAPS || bytes > process->size - process->used)
        close_gaps(process);
    if (bytes > process->size - process->used)
        GIVE_UP("process # (@) needs # bytes for messages and signals that wait, but has #; give "
                "create_process a larger size",
                process->number, (uint32_t)process->start, process->used + bytes, process->size);
    Record *record = (Record *)(process->memory + process->used);
    process->used += bytes;
    *record = (Record){interrupt->cause & CAUSE_MASK, interrupt->tag & TAG_TASK_MASK,
                       interrupt->cause >> CAUSE_OPERAND_SHIFT, interrupt->node, interrupt->size};
    if (interrupt->size > 0)
        SYSTEM_CALL(SYS_ARACHNOC_READ_DATA, record->words, 0, 0);
    return record;
}

// The nodes take turns, and one that has overheated is passed over unless all have.
static uint32_t next_node(void)
{
    static uint32_t node;
    const uint32_t count = __worker_count();
    for (uint32_t tries = 0; tries <= count; tries++) {
        node = node < count ? node + 1 : 1;
        if (!SYSTEM_CALL(SYS_PLATFORM_FACT, FACT_IS_HOT, node, 0))
            break;
    }
    return node;
}

static uint32_t tag_of(const Process *process, uint32_t task)
{
    return process->number << TAG_PROCESS_SHIFT | task;
}

void __os_start_task(Process *process, uint32_t task, ExecRequest request)
{
    TaskStart start = {.tag = tag_of(process, task),
                       .function = request.function,
                       .argument = request.argument,
                       .stacks = SYSTEM_CALL(SYS_PLATFORM_FACT, FACT_STACKS, 0, 0)};
    FOR_EACH_RECORD(record, process)
    {
        if (record->cause == CAUSE_TARGET_NODE && record->other == task) {
            start.node = record->words[0];
            use_up(process, record);
        }
    }
    start.node = start.node ? start.node : next_node();
    SYSTEM_CALL(SYS_ARACHNOC_START, &start, 0, 0);
}

// Returns whether the task still waits. `sync` may be NULL.
static bool count_sync(Process *process, Record *waiting, Record *sync)
{
    bool waits = false;
    for (uint32_t i = FIRST_SIGNAL; i < waiting->size / sizeof(uint32_t); i++) {
        if (sync && waiting->words[i] == sync->from) {
            waiting->words[i] = SIGNAL_HAS_COME;
            use_up(process, sync);
            sync = NULL;
        }
        waits |= waiting->words[i] != SIGNAL_HAS_COME;
    }
    if (!waits) {
        use_up(process, waiting);
        __os_start_task(process, waiting->other,
                        (ExecRequest){waiting->words[0], waiting->words[1]});
    }
    return waits;
}

static void handle_synexec(Process *process, Record *waiting)
{
    if (!count_sync(process, waiting, NULL))
        return;
    FOR_EACH_RECORD(sync, process)
    if (sync->cause == CAUSE_SYNC && sync->other == waiting->other &&
        !count_sync(process, waiting, sync))
        return;
}

static void handle_sync(Process *process, Record *sync)
{
    FOR_EACH_RECORD(waiting, process)
    if (sync->cause == CAUSE_SYNC && waiting->cause == CAUSE_SYNEXEC &&
        waiting->other == sync->other)
        count_sync(process, waiting, sync);
}

static bool try_delivery(Process *process, Record *message, Record *receive)
{
    if (message->cause != CAUSE_SEND || receive->cause != CAUSE_RECEIVE ||
        message->other != receive->from ||
        (receive->other != message->from && receive->other != ARACHNOC_ANY_TASK))
        return false;
    const ReceiveRequest *request = (const ReceiveRequest *)receive->words;
    const Answer answer = {receive->node, tag_of(process, receive->from), (uint32_t)message->words,
                           request->data, message->size};
    if (message->size > request->size)
        GIVE_UP("task # sends # bytes to task #, which has room for #!", message->from,
                message->size, receive->from, request->size, answer.node, answer.tag);
    SYSTEM_CALL(SYS_ARACHNOC_ANSWER, &answer, 0, 0);
    use_up(process, message);
    use_up(process, receive);
    return true;
}

static void handle_message(Process *process, Record *added)
{
    FOR_EACH_RECORD(record, process)
    if (added->cause == CAUSE_SEND ? try_delivery(process, added, record)
                                   : try_delivery(process, record, added))
        return;
}

void __os_handle(Process *process, const Interrupt *interrupt)
{
    const uint32_t cause = interrupt->cause & CAUSE_MASK, task = interrupt->tag & TAG_TASK_MASK;
    const uint32_t other = interrupt->cause >> CAUSE_OPERAND_SHIFT;
    if (cause == CAUSE_SYNC && other == ARACHNOC_OS) {
        process->syncs_come++;
        return;
    }
    if (other >= ARACHNOC_MAX_TASKS && !(cause == CAUSE_RECEIVE && other == ARACHNOC_ANY_TASK))
        GIVE_UP("task # of process # (@) names a task outside 0 to #", task, process->number,
                (uint32_t)process->start, ARACHNOC_MAX_TASKS - 1);
    if (cause == CAUSE_TARGET_NODE && interrupt->words[0] - 1 >= (uint32_t)__worker_count())
        GIVE_UP("task # of process # (@) names node #, but the workers are 1 to #", task,
                process->number, (uint32_t)process->start, interrupt->words[0], __worker_count());
    if (cause == CAUSE_EXEC) {
        __os_start_task(process, other, (ExecRequest){interrupt->words[0], interrupt->words[1]});
        return;
    }
    Record *record = add_record(process, interrupt);
    if (cause == CAUSE_SYNEXEC)
        handle_synexec(process, record);
    else if (cause == CAUSE_SYNC)
        handle_sync(process, record);
    else if (cause != CAUSE_TARGET_NODE)
        handle_message(process, record);
}

static void name_waiter(const Process *process, const Record *record)
{
    const uint32_t start = (uint32_t)process->start, tag = tag_of(process, record->from);
    if (record->cause == CAUSE_SYNEXEC) {
        const uint32_t *signal = record->words + FIRST_SIGNAL;
        while (*signal == SIGNAL_HAS_COME)
            signal++;
        COMPLAIN("task # (@) of process # (@) waits for a __sync from task #", record->other,
                 record->words[0], process->number, start, *signal);
    } else if (record->other == ARACHNOC_ANY_TASK) {
        COMPLAIN("task # of process # (@) waits to __receive from any task^", record->from,
                 process->number, start, record->node, tag);
    } else {
        COMPLAIN("task # of process # (@) waits to __receive from task #^", record->from,
                 process->number, start, record->other, record->node, tag);
    }
}

bool __os_has_waiters(Process *process, bool complains)
{
    bool found = false;
    FOR_EACH_RECORD(record, process)
    {
        if (record->cause != CAUSE_SYNEXEC && record->cause != CAUSE_RECEIVE)
            continue;
        found = true;
        if (complains)
            name_waiter(process, record);
    }
    return found;
}
