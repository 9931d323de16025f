// Takes the platform's system calls: answers those that concern only the caller, and holds the
// others until the clock has caught up with it.
#include "isa/manycore/hardware.h"

typedef struct Service {
    void (*serve)(Task *task);
    bool on_master;
    PlatformKind platform; // PLATFORM_NONE for both
} Service;

static void serve_fact(Task *task)
{
    const Manycore *manycore = manycore_of(task);
    const NodeShape *shape = &manycore->platform->node;
    const uint32_t asked = task->arguments[1];
    const uint32_t facts[] = {
        [FACT_WORKERS] = manycore->node_count - 1,
        [FACT_CORES] = shape->cores,
        [FACT_OWN_NODE] = task->node->number,
        [FACT_OWN_CORE] = task->core->number,
        [FACT_IS_HOT] =
            asked < (uint32_t)manycore->node_count && manycore->nodes[asked].power.is_known_hot,
        [FACT_STACKS] = shape->stacks,
        [FACT_TASK_ITEMS] = manycore->machine.lanes * shape->batch,
    };
    task_answer(task, task->arguments[0] < G_N_ELEMENTS(facts) ? facts[task->arguments[0]] : 0);
}

static const Service services[SYS_LAST_MANYCORE_CALL + 1] = {
    [SYS_ATOMIC] = {serve_atomic, false, PLATFORM_NONE},
    [SYS_LOCK_NODE] = {serve_lock_node, false, PLATFORM_NONE},
    [SYS_UNLOCK_NODE] = {serve_unlock_node, false, PLATFORM_NONE},
    [SYS_ALLOCATE_BUFFER] = {serve_allocate_buffer, true, PLATFORM_NONE},
    [SYS_FREE_BUFFER] = {serve_free_buffer, true, PLATFORM_NONE},
    [SYS_BEGIN_KERNEL] = {serve_begin_kernel, true, PLATFORM_NONE},
    [SYS_END_KERNEL] = {serve_end_kernel, true, PLATFORM_NONE},
    [SYS_METAL_WRITE] = {serve_metal_write, true, PLATFORM_METAL},
    [SYS_METAL_READ] = {serve_metal_read, true, PLATFORM_METAL},
    [SYS_METAL_READ_BUFFERS] = {serve_metal_read, true, PLATFORM_METAL},
    [SYS_METAL_START] = {serve_metal_start, true, PLATFORM_METAL},
    [SYS_METAL_WAIT] = {serve_metal_wait, true, PLATFORM_METAL},
    [SYS_METAL_BARRIER] = {serve_metal_barrier, false, PLATFORM_METAL},
    [SYS_METAL_LOCK] = {serve_metal_lock, false, PLATFORM_METAL},
    [SYS_METAL_UNLOCK] = {serve_metal_unlock, false, PLATFORM_METAL},
    [SYS_ARACHNOC_INTERRUPT] = {serve_arachnoc_interrupt, false, PLATFORM_ARACHNOC},
    [SYS_ARACHNOC_END_TASK] = {task_end, false, PLATFORM_ARACHNOC},
    [SYS_ARACHNOC_TAKE] = {serve_arachnoc_take, true, PLATFORM_ARACHNOC},
    [SYS_ARACHNOC_READ_DATA] = {serve_arachnoc_read_data, true, PLATFORM_ARACHNOC},
    [SYS_ARACHNOC_ANSWER] = {serve_arachnoc_answer, true, PLATFORM_ARACHNOC},
    [SYS_ARACHNOC_START] = {serve_arachnoc_start, true, PLATFORM_ARACHNOC},
    [SYS_ARACHNOC_COMPLAIN] = {serve_arachnoc_complain, true, PLATFORM_ARACHNOC},
    [SYS_ARACHNOC_GIVE_UP] = {serve_arachnoc_give_up, true, PLATFORM_ARACHNOC},
};

void dispatch_serve(Task *task)
{
    const Manycore *manycore = manycore_of(task);
    const Service *service = task->call <= SYS_LAST_MANYCORE_CALL ? &services[task->call] : NULL;
    if (task->call == SYS_PLATFORM_FACT)
        serve_fact(task);
    else if (task->call == SYS_TASK_ID)
        task_fail(task, "only a worker has ids");
    else if (!service || !service->serve)
        task_fail(task, "there is no system call %u here", task->call);
    else if (service->platform != PLATFORM_NONE && service->platform != manycore->platform->kind)
        task_fail(task, "this is a function of %s; build and run the program with --machine %s",
                  is_metal(manycore) ? "ArachNoC" : "METAL",
                  is_metal(manycore) ? "arachnoc" : "metal");
    else if (service->on_master != (task == manycore->master))
        task_fail(task, "only %s can call this function",
                  service->on_master ? "the master" : "a worker");
    else
        service->serve(task);
}

static uint32_t task_id(const Task *task, uint32_t kind, uint32_t dimension)
{
    return kind < ID_KINDS && dimension < RANGE_DIMENSIONS ? task->start.ids[kind][dimension]
                                                           : kind == ID_LOCAL_SIZE;
}

SimCallOutcome dispatch_call(SimPlatform *self, Simulator *simulator, uint32_t number,
                             const uint32_t arguments[3], uint32_t *result, Error *error)
{
    Manycore *manycore = OWNER_OF(self, Manycore, calls);
    Task *task = manycore->resident;
    if (task->has_result) {
        task->has_result = false;
        *result = task->result;
        return SIM_CALL_DONE;
    }
    if (number == SYS_TASK_ID && task != manycore->master) {
        *result = task_id(task, arguments[0], arguments[1]);
        return SIM_CALL_DONE;
    }
    SimPlatform *host = manycore->given.platform;
    if (number > SYS_LAST_MANYCORE_CALL && task == manycore->master && host) {
        simulator->elapsed = manycore->elapsed_before + simulator->cycles;
        return host->call(host, simulator, number, arguments, result, error);
    }
    task->call = number;
    memcpy(task->arguments, arguments, sizeof task->arguments);
    task->call_address = simulator->pc;
    task->return_address = simulator->scalars[REGISTER_LR];
    return SIM_CALL_WAIT;
}
