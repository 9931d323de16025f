// A graph as Graphviz text: values solid, other orderings dashed, the critical cycle red.
#include "sched/graph/bounds.h"
#include "sched/graph/graph_file.h"

#include <glib.h>

static void append_escaped(GString *dot, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            g_string_append_c(dot, '\\');
        if (*text == '&')
            g_string_append(dot, "&amp;");
        else
            g_string_append_c(dot, g_ascii_iscntrl(*text) ? ' ' : *text);
    }
}

static void append_op(GString *dot, const Graph *graph, const Schedule *schedule, int index)
{
    const GraphOp *op = &graph->ops.items[index];
    g_string_append_printf(dot, "    op%d [label=\"%d: ", index, index);
    append_escaped(dot, op->name ? op->name : graph->machine.unit_names[op->unit]);
    if (op->clusters)
        g_string_append_printf(dot, "\\ncluster %d", graph_cluster(graph, index));
    if (schedule && schedule->time)
        g_string_append_printf(dot, "\\ntime %d, slot %d", schedule->time[index],
                               schedule->slot[index]);
    g_string_append(dot, "\"];\n");
}

static void append_edge(GString *dot, const Edge *edge, bool critical)
{
    g_string_append_printf(dot, "    op%d -> op%d [label=\" %d", edge->from, edge->to,
                           edge->latency);
    if (edge->distance > 0)
        g_string_append_printf(dot, ", distance %d", edge->distance);
    g_string_append_printf(dot, "\"%s%s%s];\n", edge->distance > 0 ? ", constraint=false" : "",
                           edge->value ? "" : ", style=dashed",
                           critical ? ", color=red, penwidth=2" : "");
}

char *graph_to_dot(const Graph *graph, const Schedule *schedule, const char *title)
{
    Bounds bounds = bounds_find(graph);
    g_autofree const Edge **critical_from = g_new0(const Edge *, graph->ops.count + 1);
    for (int i = 0; i < bounds.critical_cycle.count; i++)
        critical_from[bounds.critical_cycle.items[i].from] = &bounds.critical_cycle.items[i];

    GString *dot = g_string_new("digraph loop {\n    label=\"");
    append_escaped(dot, title);
    g_string_append(dot, "\";\n    labelloc=t;\n    node [shape=box];\n");
    for (int op = 0; op < graph->ops.count; op++)
        append_op(dot, graph, schedule, op);
    for (int i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        const Edge *critical = critical_from[edge->from];
        append_edge(dot, edge,
                    critical && critical->to == edge->to && critical->latency == edge->latency &&
                        critical->distance == edge->distance);
    }
    g_string_append(dot, "}\n");
    bounds_free(&bounds);
    return g_string_free(dot, FALSE);
}
