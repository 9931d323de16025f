#include "pipeline/measure/call_estimate.h"

// All indirect calls go to one node, which in turn calls the functions that were entered more often
// than the direct branches explain.
enum { INDIRECT_NODE = 0 };

typedef enum Visit { UNVISITED, ON_PATH, SUMMED } Visit;

typedef struct Caller {
    uint32_t start;
    double cycles; // its own, and once it is summed, those of its callees too
    uint64_t calls;
    uint64_t branches_to_start; // direct ones, from anywhere
    IntArray arcs;              // out of it
    int next_arc;               // to follow, while it is on the path
    Visit visit;
} Caller;

typedef struct CallGraph {
    ARRAY(Caller) nodes;
    GHashTable *node_at; // by a function's start
    CallArcs arcs;
} CallGraph;

static Caller *node_at(const CallGraph *graph, uint32_t start)
{
    return &graph->nodes.items[GPOINTER_TO_INT(
        g_hash_table_lookup(graph->node_at, GUINT_TO_POINTER(start)))];
}

// Sets the node of each word. The words of one function follow each other.
static void add_nodes(CallGraph *graph, const Program *program, const WordRuns *runs, int *node_of)
{
    ARRAY_PUSH(&graph->nodes, (Caller){0});
    for (int index = 0; index < runs->count; index++) {
        const WordRun *run = &runs->items[index];
        const ProgramSymbol *function = program_symbol_at(program, run->address);
        const uint32_t start = function ? function->range.begin : run->address;
        if (graph->nodes.items[graph->nodes.count - 1].start != start) {
            g_hash_table_insert(graph->node_at, GUINT_TO_POINTER(start),
                                GINT_TO_POINTER(graph->nodes.count));
            ARRAY_PUSH(&graph->nodes, (Caller){.start = start});
        }
        node_of[index] = graph->nodes.count - 1;
        graph->nodes.items[node_of[index]].cycles +=
            (double)(run->issues + run->branch_stalls + run->memory_stalls);
    }
}

static void add_arc(CallGraph *graph, Caller *caller, CallArc arc)
{
    ARRAY_PUSH(&caller->arcs, graph->arcs.count);
    ARRAY_PUSH(&graph->arcs, arc);
    node_at(graph, arc.callee)->calls += arc.calls;
}

static void add_branch(CallGraph *graph, Caller *caller, const WordRun *run)
{
    const uint32_t target = word_run_target(run);
    const bool is_call = run->branch->form->action == ACTION_CALL;
    Caller *callee = node_at(graph, target);
    const bool is_direct = callee != &graph->nodes.items[INDIRECT_NODE];
    callee->branches_to_start += run->taken;
    if (is_direct ? is_call || callee != caller : is_call && target == 0)
        add_arc(graph, caller, (CallArc){run->address, target, run->taken, 0});
}

static void add_indirect_arcs(CallGraph *graph, const Program *program, const WordRuns *runs)
{
    for (int node = INDIRECT_NODE + 1; node < graph->nodes.count; node++) {
        const Caller *callee = &graph->nodes.items[node];
        const WordRun *first = word_runs_find(runs, callee->start);
        if (first && first->issues > callee->branches_to_start &&
            callee->start != program_entry(program))
            add_arc(graph, &graph->nodes.items[INDIRECT_NODE],
                    (CallArc){0, callee->start, first->issues - callee->branches_to_start, 0});
    }
}

// Depth first. A call back to a function on the path is recursion, and adds nothing.
static void sum_from(CallGraph *graph, int root)
{
    IntArray path = {0};
    ARRAY_PUSH(&path, root);
    while (path.count > 0) {
        Caller *caller = &graph->nodes.items[path.items[path.count - 1]];
        caller->visit = caller->next_arc < caller->arcs.count ? ON_PATH : SUMMED;
        if (caller->visit == SUMMED) {
            path.count--;
            continue;
        }
        CallArc *arc = &graph->arcs.items[caller->arcs.items[caller->next_arc]];
        Caller *callee = node_at(graph, arc->callee);
        if (callee->visit == UNVISITED) {
            ARRAY_PUSH(&path, (int)(callee - graph->nodes.items));
            continue;
        }
        if (callee->visit == ON_PATH)
            callee->calls -= arc->calls;
        else
            arc->cycles =
                (uint64_t)(callee->cycles * (double)arc->calls / (double)MAX(callee->calls, 1));
        caller->cycles += (double)arc->cycles;
        caller->next_arc++;
    }
    ARRAY_FREE(&path);
}

CallArcs call_arcs_estimate(const Program *program, const WordRuns *runs)
{
    g_autoptr(GHashTable) starts = g_hash_table_new(NULL, NULL);
    g_autofree int *node_of = g_new(int, runs->count + 1);
    CallGraph graph = {.node_at = starts};
    add_nodes(&graph, program, runs, node_of);
    for (int index = 0; index < runs->count; index++)
        if (runs->items[index].branch && runs->items[index].taken > 0)
            add_branch(&graph, &graph.nodes.items[node_of[index]], &runs->items[index]);
    const int arcs_of_words = graph.arcs.count;
    add_indirect_arcs(&graph, program, runs);
    for (int node = graph.nodes.count - 1; node >= 0; node--)
        if (graph.nodes.items[node].visit == UNVISITED && graph.nodes.items[node].calls == 0)
            sum_from(&graph, node);
    for (int node = 0; node < graph.nodes.count; node++)
        if (graph.nodes.items[node].visit == UNVISITED)
            sum_from(&graph, node);
    for (int node = 0; node < graph.nodes.count; node++)
        ARRAY_FREE(&graph.nodes.items[node].arcs);
    ARRAY_FREE(&graph.nodes);
    graph.arcs.count = arcs_of_words;
    return graph.arcs;
}
