#include "tests/sched/random_machine.h"

#include "isa/machine/machine_file.h"
#include "support/text.h"

#include <criterion/criterion.h>

static int from_environment(const char *name, int usual)
{
    int64_t value = usual;
    const char *text = g_getenv(name);
    cr_assert(!text || text_to_integer(text, 0, INT32_MAX / 2, &value), "%s is no number", name);
    return (int)value;
}

int property_count(int usual)
{
    return from_environment("SCHED_TEST_COUNT", usual);
}

int property_first_seed(void)
{
    return from_environment("SCHED_TEST_SEED", 1);
}

Machine builtin_machine(const char *name)
{
    Machine machine;
    Error error;
    cr_assert(machine_load(name, NULL, &machine, &error), "%s", error.message);
    return machine;
}

Machine random_machine(GRand *random, int most_slots, int most_latency)
{
    Machine machine = builtin_machine("vliw4-simd");
    machine.slots = random_int(random, 1, most_slots);
    machine.registers = random_chance(random, 50) ? 32 : random_int(random, 16, 32);
    machine.vector_registers = random_int(random, 8, 20);
    machine.branch_penalty = random_chance(random, 20) ? 2 : 0;
    for (Unit unit = 0; unit < machine_units_end(&machine); unit++) {
        const bool instant = unit == UNIT_STORE || unit == UNIT_BRANCH ||
                             (unit == UNIT_ALU && random_chance(random, 80));
        machine.units[unit] = (UnitTiming){
            .slots = (SlotSet)random_int(random, 1, (1 << machine.slots) - 1),
            .latency = instant ? 1 : random_int(random, 1, most_latency),
            .busy =
                random_chance(random, unit == UNIT_DIV ? 60 : 8) ? random_int(random, 2, 4) : 1};
    }
    return machine;
}

Machine random_clustered_machine(GRand *random)
{
    Machine machine = random_machine(random, MAX_SLOTS, 5);
    machine.clusters = random_chance(random, 50) ? 2 : random_int(random, 2, MAX_CLUSTERS);
    const int width = random_int(random, 1, MAX_SLOTS / machine.clusters);
    machine.slots = width * machine.clusters;
    machine.units[UNIT_BRANCH].busy = 1; // its padding might not fit the shortest reach
    const SlotSet all = (1U << machine.slots) - 1;
    for (Unit unit = 0; unit < machine_units_end(&machine); unit++) {
        SlotSet *slots = &machine.units[unit].slots;
        *slots = random_chance(random, unit == UNIT_ALU || unit == UNIT_COPY ? 70 : 30)
                     ? all
                     : (SlotSet)random_int(random, 0, (int)all);
        if (unit == UNIT_BRANCH)
            *slots = 0;
        for (int cluster = 0; cluster < (unit == UNIT_COPY ? machine.clusters - 1 : 1); cluster++)
            *slots |= 1U << (cluster * width + random_int(random, 0, width - 1));
    }
    return machine;
}

Graph random_graph(GRand *random, const Machine *machine, int ops)
{
    Graph graph = {.machine = *machine};
    while (graph.ops.count < ops) {
        const Unit unit = random_chance(random, 25)
                              ? UNIT_ALU
                              : (Unit)random_int(random, 0, machine->unit_count - 1);
        if (!machine_has_unit(machine, unit) || (unit == UNIT_COPY && machine->clusters > 1))
            continue;
        graph_add_op(&graph, NULL, unit);
        if (unit != UNIT_STORE)
            graph_add_result(&graph, FILE_SCALAR);
    }
    for (int to = 1; to < ops; to++) {
        for (int inputs = random_int(random, 0, 2); inputs > 0; inputs--) {
            const int from = random_int(random, MAX(0, to - 8), to - 1);
            graph_add_edge(&graph, (Edge){from, to, graph_latency(&graph, from), 0, true, 0});
        }
    }
    for (int carried = random_int(random, 0, 2 + ops / 8); carried > 0; carried--) {
        const int to = random_int(random, 0, ops - 1);
        graph_add_edge(&graph,
                       (Edge){random_int(random, to, MIN(ops - 1, to + 12)), to,
                              random_int(random, 0, 3), random_int(random, 1, 2), false, 0});
    }
    graph_finish(&graph);
    return graph;
}
