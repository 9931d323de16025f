// The dependence graph: all that a scheduler sees of a loop or a block.
#pragma once

#include "isa/machine/clusters.h"
#include "support/array.h"

C_LINKAGE_BEGIN

enum { NO_RESULT = -1 };

typedef struct GraphOp {
    char *name; // may be NULL
    Unit unit;
    int latency;      // 0 if it is the unit's
    int first_result; // its results are consecutive among the graph's
    int result_count;
    // Those whose registers it names: one, or two for a copy between them. None if it may go
    // anywhere.
    ClusterSet clusters;
    SlotSet barred; // the slots of the other clusters
} GraphOp;

// A register that an op writes.
typedef struct GraphResult {
    int op;
    RegisterFile file;
} GraphResult;

// Asks for time[to] + distance * ii >= time[from] + latency.
typedef struct Edge {
    int from;
    int to;
    int latency;
    int distance;
    bool value;     // `to` reads a register that `from` writes
    uint8_t result; // and which of its results that is
} Edge;

// A result that must outlast the word of a branch, because the code behind that exit reads it. It
// takes up a register, but orders nothing.
typedef struct Hold {
    int op;
    int branch;
    int distance;
    int result; // which of the op's
} Hold;

typedef ARRAY(Edge) EdgeArray;

// The edges at one end of every op: those of op n are edges[first[n]] up to edges[first[n + 1]].
typedef struct Adjacency {
    int *first;
    Edge *edges;
} Adjacency;

typedef struct Graph {
    Machine machine;
    ARRAY(GraphOp) ops;
    ARRAY(GraphResult) results;
    EdgeArray edges;
    ARRAY(Hold) holds;
    bool has_room;                // false if registers are unlimited
    int room[MAX_REGISTER_FILES]; // the registers that the results can have
    Adjacency out;                // both are set by graph_finish
    Adjacency in;
} Graph;

// A word and a slot for every op. A loop repeats it every `ii` words; a block has an `ii` of 0.
typedef struct Schedule {
    int ii;
    int *time;
    int *slot;
} Schedule;

int graph_add_op(Graph *graph, const char *name, Unit unit);
int graph_add_timed_op(Graph *graph, const char *name, Unit unit, int latency);
// One with the unit, the latency and the clusters of another graph's op, and no results yet.
int graph_add_op_like(Graph *graph, const GraphOp *like);
void graph_confine(Graph *graph, int op, ClusterSet clusters);
void graph_add_result(Graph *graph, RegisterFile file); // to the latest op
void graph_add_edge(Graph *graph, Edge edge);
// Call it after the last change and before any other use.
void graph_finish(Graph *graph);
Graph graph_copy(const Graph *graph);
void graph_free(Graph *graph);

bool graph_is_assigned(const Graph *graph); // whether any op has a cluster
// Where the op's results are, or else its operands; 0 if it has no cluster.
int graph_cluster(const Graph *graph, int op);
// Where its operands are, which differs from that only for a copy between clusters.
int graph_source_cluster(const Graph *graph, int op);
int graph_count_copies(const Graph *graph);

// The words that the ops take in any order, if each waits until the one before is wholly done.
int graph_serial_words(const Graph *graph);

// Of the op's unit. The op may have a latency of its own, so ask graph_latency for that.
static inline const UnitTiming *graph_timing(const Graph *graph, int op)
{
    return &graph->machine.units[graph->ops.items[op].unit];
}

// The slots that the op may take.
static inline SlotSet graph_slots(const Graph *graph, int op)
{
    return graph_timing(graph, op)->slots & ~graph->ops.items[op].barred;
}

// Ops of one sort have the same unit and the same clusters, and so compete alike for the slots.
enum { MAX_SORTS = MAX_UNITS << MAX_CLUSTERS };

static inline int graph_sort(const Graph *graph, int op)
{
    return (int)graph->ops.items[op].clusters * MAX_UNITS + (int)graph->ops.items[op].unit;
}

static inline int graph_latency(const Graph *graph, int op)
{
    const int own = graph->ops.items[op].latency;
    return own ? own : graph_timing(graph, op)->latency;
}

// The index among the graph's results of one of an op's, or NO_RESULT if it has no such.
static inline int graph_result(const Graph *graph, int op, int result)
{
    const GraphOp *writer = &graph->ops.items[op];
    return result < writer->result_count ? writer->first_result + result : NO_RESULT;
}

static inline const Edge *edges_begin(const Adjacency *adjacency, int op)
{
    return adjacency->edges + adjacency->first[op];
}

static inline const Edge *edges_end(const Adjacency *adjacency, int op)
{
    return adjacency->edges + adjacency->first[op + 1];
}

// The least time[to] - time[from] that the edge allows.
static inline int edge_delay(const Edge *edge, int ii)
{
    const int64_t delay = edge->latency - (int64_t)edge->distance * ii;
    return delay < INT32_MIN / 4 ? INT32_MIN / 4 : (int)delay;
}

static inline int floor_mod(int value, int modulus)
{
    const int rest = value % modulus;
    return rest < 0 ? rest + modulus : rest;
}

static inline int floor_div(int value, int divisor)
{
    return (value - floor_mod(value, divisor)) / divisor;
}

static inline int ceil_div(int value, int divisor)
{
    return -floor_div(-value, divisor);
}

Schedule schedule_create(const Graph *graph, int ii);
Schedule schedule_copy(const Graph *graph, const Schedule *schedule);
void schedule_free(Schedule *schedule);
// Shifts all times alike, so that the first is 0.
void schedule_normalize(const Graph *graph, Schedule *schedule);
// The words from time 0 to the last op.
int schedule_length(const Graph *graph, const Schedule *schedule);

C_LINKAGE_END
