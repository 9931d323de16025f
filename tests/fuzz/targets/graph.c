// Graph files. One that is accepted has to get a schedule that passes the checker.
#include "isa/machine/machine_file.h"
#include "sched/graph/graph_file.h"
#include "sched/schedulers/report.h"
#include "tests/fuzz/fuzz.h"

typedef bool Reporter(const Scheduler *, const Graph *, GraphReport *, Error *);

static void schedule(const Graph *graph, const char *name, Reporter *reporter)
{
    Scheduler scheduler;
    Error error;
    REQUIRE(scheduler_open(name, &scheduler, &error));
    GraphReport report = {0};
    if (!reporter(&scheduler, graph, &report, &error))
        g_error("%s", error.message);
    g_free(graph_to_dot(graph, &report.schedule, name));
    report_free(&report);
    scheduler_close(&scheduler);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const schedulers[] = {"list", "sms", "ims"};
    static Machine machine;
    if (machine.slots == 0)
        machine = fuzz_machine(DEFAULT_MACHINE);
    Graph graph;
    Error error = {0};
    if (!graph_read(fuzz_save(data, size), &machine, &graph, &error)) {
        fuzz_require_message(&error);
        return 0;
    }
    json_decref(graph_to_json(&graph));
    schedule(&graph, schedulers[size % G_N_ELEMENTS(schedulers)], report_loop);
    schedule(&graph, "list", report_block);
    graph_free(&graph);
    return 0;
}
