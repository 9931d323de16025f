#include "pipeline/libraries/manycore/code/arachnoc_requests.h"
#include "pipeline/libraries/runtime/system_call.h"

enum { MAX_OPERAND = 0xffff };

// A number that does not fit becomes one that the operating system refuses.
static inline int32_t interrupt(InterruptCause cause, int task, const void *data, size_t size)
{
    const uint32_t operand = (uint32_t)task <= MAX_OPERAND ? task : ARACHNOC_MAX_TASKS;
    return SYSTEM_CALL(SYS_ARACHNOC_INTERRUPT, cause | operand << CAUSE_OPERAND_SHIFT, data, size);
}

void __target_node(int task, int node)
{
    interrupt(CAUSE_TARGET_NODE, task, &node, sizeof node);
}

void __exec(int task, TaskFunction function, int argument)
{
    const ExecRequest request = {(uint32_t)function, argument};
    interrupt(CAUSE_EXEC, task, &request, sizeof request);
}

void __synexec(int task, TaskFunction function, int argument, const int *signals, int count)
{
    enum { HEAD = sizeof(ExecRequest) / sizeof(uint32_t) };
    count = count < 0 ? 0 : count;
    uint32_t words[HEAD + count];
    words[0] = (uint32_t)function;
    words[1] = argument;
    for (int i = 0; i < count; i++)
        words[HEAD + i] = signals[i];
    interrupt(CAUSE_SYNEXEC, task, words, sizeof words);
}

void __sync(int task)
{
    interrupt(CAUSE_SYNC, task, NULL, 0);
}

void __send(int to, const void *data, size_t size)
{
    interrupt(CAUSE_SEND, to, data, size);
}

size_t __receive(int from, void *data, size_t size)
{
    const ReceiveRequest request = {(uint32_t)data, size};
    return interrupt(CAUSE_RECEIVE | CAUSE_WAITS, from, &request, sizeof request);
}

void __rfe(void)
{
    SYSTEM_CALL(SYS_ARACHNOC_END_TASK, 0, 0, 0);
    __builtin_unreachable();
}
