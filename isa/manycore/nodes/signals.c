// Messages between the master and a worker, which keep the worker awake while they travel.
#include "isa/manycore/hardware.h"

static void note_travel(const Signal *signal, int change)
{
    Manycore *manycore = signal->worker->manycore;
    if (signal->kind != SIGNAL_DELIVERY && signal->kind != SIGNAL_RESULTS)
        return;
    node_note_transfer(signal->worker, change);
    node_note_transfer(&manycore->nodes[0], change);
}

static void arrive(Event *event)
{
    Signal *signal = OWNER_OF(event, Signal, message.arrival);
    Manycore *manycore = signal->worker->manycore;
    note_travel(signal, -1);
    if (signal->arrive)
        signal->arrive(signal);
    if (signal->kind != SIGNAL_HEAT) {
        manycore->signal_count--;
        power_release(signal->worker);
    }
    if (!signal->is_kept)
        clock_release(&manycore->clock, signal);
}

static void depart(Event *event)
{
    Signal *signal = OWNER_OF(event, Signal, departure);
    note_travel(signal, 1);
    mesh_send(signal->worker->manycore->mesh, &signal->message);
}

Signal *signal_new(Node *worker, SignalKind kind, void (*on_arrival)(Signal *self),
                   size_t data_size)
{
    Manycore *manycore = worker->manycore;
    const int master = manycore->nodes[0].ledger->place, place = worker->ledger->place;
    const bool outward = kind == SIGNAL_ORDER || kind == SIGNAL_DELIVERY;
    Signal *signal = clock_allocate(&manycore->clock, sizeof *signal + data_size);
    *signal = (Signal){.message = {.arrival = {arrive},
                                   .from = outward ? master : place,
                                   .to = outward ? place : master},
                       .departure = {depart},
                       .kind = kind,
                       .worker = worker,
                       .arrive = on_arrival,
                       .link.data = signal};
    if (kind != SIGNAL_HEAT) {
        manycore->signal_count++;
        power_engage(worker);
    }
    return signal;
}

void signal_send_at(Signal *signal, uint32_t bytes, uint64_t time)
{
    Clock *clock = &signal->worker->manycore->clock;
    signal->message.bytes = bytes;
    if (time > clock->now)
        clock_schedule(clock, &signal->departure, time);
    else
        depart(&signal->departure);
}

void signal_send(Signal *signal, uint32_t bytes)
{
    signal_send_at(signal, bytes, 0);
}

static void answer(Signal *signal)
{
    task_answer(signal->task, signal->value);
}

void signal_answer(Task *task, uint32_t result, uint32_t bytes, uint64_t time)
{
    Signal *signal = signal_new(task->node, SIGNAL_ORDER, answer, 0);
    signal->task = task;
    signal->value = result;
    signal_send_at(signal, sizeof result + bytes, time);
}
