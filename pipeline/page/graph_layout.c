#include "pipeline/page/graph_layout.h"

#include <glib.h>
#include <unistd.h>

// Graphviz puts a hidden node wherever an edge crosses a rank, and its time grows quickly with
// them. So past MOST_CROSSINGS it only places the ops, by the edges that span few ranks.
enum { MOST_CROSSINGS = 700, MOST_RANKS_SPANNED = 4 };
enum { MOST_OPS_SPREAD_OUT = 30 };

// The length of the longest chain of edges that ends in each op.
static int *find_depths(const Graph *graph, const EdgeArray *edges)
{
    int *depths = g_new0(int, graph->ops.count + 1);
    bool changed = true;
    for (int round = 0; changed && round < graph->ops.count; round++) {
        changed = false;
        for (const Edge *edge = edges->items; edge < edges->items + edges->count; edge++) {
            if (edge->distance == 0 && depths[edge->to] <= depths[edge->from]) {
                depths[edge->to] = depths[edge->from] + 1;
                changed = true;
            }
        }
    }
    return depths;
}

static int span_of(const Edge *edge, const int *depths)
{
    return abs(depths[edge->to] - depths[edge->from]);
}

// The nodes have a size but no text, so nothing of the user's reaches Graphviz.
static char *dot_text(const Graph *graph, const EdgeArray *edges)
{
    g_autofree int *depths = find_depths(graph, edges);
    int64_t crossings = 0;
    // Each op keeps its shortest edge out, so that it stands near its first reader.
    g_autofree const Edge **shortest = g_new0(const Edge *, graph->ops.count + 1);
    for (const Edge *edge = edges->items; edge < edges->items + edges->count; edge++) {
        crossings += span_of(edge, depths);
        if (edge->distance == 0 && (!shortest[edge->from] ||
                                    span_of(edge, depths) < span_of(shortest[edge->from], depths)))
            shortest[edge->from] = edge;
    }
    const bool is_large = crossings > MOST_CROSSINGS;
    GString *text = g_string_new("digraph {rankdir=LR;\n"
                                 "node [shape=box, fixedsize=true, label=\"\", width=0.72, "
                                 "height=0.25]; edge [arrowsize=0.5];\n");
    g_string_append(text, graph->ops.count > MOST_OPS_SPREAD_OUT ? "nodesep=0.07; ranksep=0.3;\n"
                                                                 : "nodesep=0.22; ranksep=0.6;\n");
    g_string_append(text, is_large ? "splines=none; nslimit=2; mclimit=0.2;\n" : "mclimit=0.5;\n");
    for (int op = 0; op < graph->ops.count; op++)
        g_string_append_printf(text, "%d;\n", op);
    for (int i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        if (!is_large || edge == shortest[edge->from] ||
            (edge->distance == 0 && span_of(edge, depths) <= MOST_RANKS_SPANNED))
            g_string_append_printf(text, "%d -> %d [id=%d%s];\n", edge->from, edge->to, i,
                                   edge->distance > 0 ? ", constraint=false" : "");
    }
    g_string_append(text, "}\n");
    return g_string_free(text, false);
}

static json_t *run_dot(const char *text, Error *error)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *path = NULL;
    const int descriptor = g_file_open_tmp("slotwise-XXXXXX.dot", &path, &failure);
    if (descriptor < 0) {
        error_set(error, EXIT_FAILED, "%s", failure->message);
        return NULL;
    }
    close(descriptor);
    g_autofree char *output = NULL;
    int status;
    const bool ran =
        g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, &failure) &&
        g_spawn_sync(NULL, (char *[]){"dot", "-q", "-Tjson0", path, NULL}, NULL,
                     G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL, &status, &failure) &&
        g_spawn_check_wait_status(status, &failure);
    unlink(path);
    json_t *layout = ran ? json_loads(output, 0, NULL) : NULL;
    if (!layout)
        error_set(error, EXIT_FAILED, "Graphviz's 'dot' could not lay out a graph: %s",
                  failure ? failure->message : "it wrote no JSON");
    return layout;
}

json_t *graph_layout(const Graph *graph, const EdgeArray *edges, Error *error)
{
    g_autofree char *text = dot_text(graph, edges);
    json_auto_t *laid_out = run_dot(text, error);
    if (!laid_out)
        return NULL;
    json_t *nodes = json_array();
    json_t *splines = json_object();
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(laid_out, "objects"), index, item)
        json_array_append(nodes, json_object_get(item, "pos"));
    json_array_foreach(json_object_get(laid_out, "edges"), index, item) json_object_set(
        splines, json_string_value(json_object_get(item, "id")), json_object_get(item, "pos"));
    return json_pack("{sO? so so}", "box", json_object_get(laid_out, "bb"), "nodes", nodes, "edges",
                     splines);
}
