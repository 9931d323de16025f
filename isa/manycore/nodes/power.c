// The power policy `gate`. A worker with no task and no message is switched off after
// `idle_cycles`, keeps its memory, and needs `wake_cycles` to come back. Each busy core-cycle heats
// it, and it cools at a steady rate. Above `heat_limit` it signals the master, and again when it is
// down to half.
#include "isa/manycore/hardware.h"

enum { PERCENT = 100 };

static const PowerShape *policy_of(const Node *node)
{
    const PowerShape *power = &node->manycore->platform->power;
    return power->policy == POWER_GATE && node->number > 0 ? power : NULL;
}

// Returns whether the node is off.
static bool count_off_cycles(Node *node)
{
    NodePower *power = &node->power;
    const uint64_t now = node->manycore->clock.now;
    if (!policy_of(node) || power->engagements > 0)
        return false;
    const uint64_t off_at = power->idle_since + policy_of(node)->idle_cycles;
    if (now <= off_at)
        return false;
    ledger_add_off(&node->manycore->ledger, node->number, MAX(off_at, power->off_counted), now);
    power->off_counted = now;
    return true;
}

void power_settle(Node *node)
{
    count_off_cycles(node);
}

void power_engage(Node *node)
{
    if (count_off_cycles(node))
        node->power.awake_at = node->manycore->clock.now + policy_of(node)->wake_cycles;
    node->power.engagements++;
}

void power_release(Node *node)
{
    if (--node->power.engagements == 0)
        node->power.idle_since = node->manycore->clock.now;
}

static void tell_master(Signal *signal)
{
    Node *node = signal->worker;
    node->power.is_known_hot = signal->value;
    if (is_metal(node->manycore)) {
        metal_deal_groups(node->manycore);
        return;
    }
    signal->interrupt = (Interrupt){.cause = CAUSE_HEAT, .node = node->number};
    arachnoc_raise(signal);
}

static void signal_heat(Node *node, bool is_hot)
{
    node->power.is_hot = is_hot;
    node->ledger->interrupts++;
    node->ledger->overheats += is_hot;
    Signal *signal = signal_new(node, SIGNAL_HEAT, tell_master, 0);
    signal->value = is_hot;
    signal_send(signal, sizeof signal->value);
}

static int64_t cooling_rate(const Node *node)
{
    return (int64_t)node->core_count * policy_of(node)->cooling;
}

static void cool(Node *node)
{
    NodePower *power = &node->power;
    const uint64_t now = node->manycore->clock.now;
    const int64_t cycles = MIN(now - power->heat_at, (uint64_t)power->heat);
    power->heat = MAX(0, power->heat - cycles * cooling_rate(node));
    power->heat_at = now;
}

static void check_cooled(Event *event)
{
    Node *node = OWNER_OF(event, Node, power.may_have_cooled);
    Clock *clock = &node->manycore->clock;
    cool(node);
    const int64_t excess = node->power.heat - (int64_t)policy_of(node)->heat_limit * PERCENT / 2;
    if (excess <= 0)
        signal_heat(node, false);
    else
        clock_schedule(clock, event, clock->now + (excess - 1) / cooling_rate(node) + 1);
}

void power_add_heat(Node *node, uint64_t busy_cycles)
{
    const PowerShape *policy = policy_of(node);
    if (!policy || policy->heat_limit == 0 ||
        (policy->hot_node && policy->hot_node != node->number))
        return;
    cool(node);
    node->power.heat += (int64_t)busy_cycles * PERCENT;
    if (node->power.is_hot || node->power.heat <= (int64_t)policy->heat_limit * PERCENT)
        return;
    signal_heat(node, true);
    check_cooled(&node->power.may_have_cooled);
}

void power_init(Node *node)
{
    const uint64_t now = node->manycore->clock.now;
    node->power = (NodePower){.may_have_cooled = {check_cooled}, .idle_since = now, .heat_at = now};
}
