#include "pipeline/measure/manycore_figures.h"

#include "pipeline/measure/figures_json.h"

enum { MAX_NODES_PRINTED = 17 };

static const char *const port_names[PORT_COUNT] = {"north", "south",   "east",
                                                   "west",  "to_node", "from_node"};

static void add_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key,
                        json_integer(figures_integer(object, key) + (json_int_t)count));
}

static json_t *node_to_json(const Ledger *ledger, int number)
{
    const NodeLedger *node = &ledger->nodes[number];
    json_t *cores = json_array();
    json_t *object = json_pack("{si si si}", "node", number, "x", node->place % ledger->mesh.width,
                               "y", node->place / ledger->mesh.width);
    for (int i = 0; i < node->core_count; i++) {
        json_t *core = json_object();
        for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
            add_count(core, activity_names[activity], node->cores[i].cycles[activity]);
            add_count(object, activity_names[activity], node->cores[i].cycles[activity]);
        }
        add_count(core, "tasks", node->cores[i].tasks);
        add_count(object, "tasks", node->cores[i].tasks);
        json_array_append_new(cores, core);
    }
    add_count(object, "off", node->off_cycles);
    add_count(object, "interrupts", node->interrupts);
    add_count(object, "overheats", node->overheats);
    json_object_set_new(object, "cores", cores);
    return object;
}

static bool link_exists(const MeshShape *mesh, int x, int y, Port port)
{
    const bool leaves_mesh[PORT_COUNT] = {y == 0, y == mesh->height - 1, x == mesh->width - 1,
                                          x == 0};
    return !leaves_mesh[port];
}

static json_t *links_to_json(const Ledger *ledger)
{
    json_t *links = json_array();
    for (int place = 0; place < ledger->mesh.width * ledger->mesh.height; place++) {
        const int x = place % ledger->mesh.width, y = place / ledger->mesh.width;
        for (Port port = 0; port < PORT_COUNT; port++) {
            const Traffic *traffic = &ledger->traffic[place].ports[port];
            if (link_exists(&ledger->mesh, x, y, port))
                json_array_append_new(links, json_pack("{si si ss sI sI sI}", "x", x, "y", y,
                                                       "port", port_names[port], "flits",
                                                       (json_int_t)traffic->flits, "packets",
                                                       (json_int_t)traffic->packets, "waited",
                                                       (json_int_t)traffic->waited));
        }
    }
    return links;
}

static json_t *line_to_json(const Ledger *ledger, const uint64_t line[TIMELINE_STEPS])
{
    json_t *list = json_array();
    for (uint64_t step = 0; step < TIMELINE_STEPS && step << ledger->step_bits < ledger->cycles;
         step++)
        json_array_append_new(list, json_integer((json_int_t)line[step]));
    return list;
}

static json_t *timeline_to_json(const Ledger *ledger)
{
    json_t *nodes = json_array();
    for (const NodeLedger *node = ledger->nodes; node < ledger->nodes + ledger->node_count;
         node++) {
        json_t *lines = json_object();
        for (Activity activity = 0; activity < ACTIVITY_IDLE; activity++)
            json_object_set_new(lines, activity_names[activity],
                                line_to_json(ledger, node->timeline[activity]));
        json_object_set_new(lines, "off", line_to_json(ledger, node->off_timeline));
        json_array_append_new(nodes, lines);
    }
    return json_pack("{sI so}", "step", (json_int_t)1 << ledger->step_bits, "nodes", nodes);
}

static void set_shares(json_t *figures)
{
    double cycles[ACTIVITY_COUNT], total = 0;
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        g_autofree char *key = g_strconcat(activity_names[activity], "_cycles", NULL);
        total += cycles[activity] = (double)figures_integer(figures, key);
    }
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        g_autofree char *key = g_strconcat(activity_names[activity], "_share", NULL);
        json_object_set_new(figures, key, json_real(cycles[activity] / MAX(total, 1)));
    }
    const json_int_t elapsed = figures_integer(json_object_get(figures, "manycore"), "cycles");
    json_object_set_new(
        figures, "master_share",
        json_real((double)figures_integer(figures, "master_cycles") / MAX(elapsed, 1)));
}

json_t *manycore_figures(const Manycore *manycore)
{
    const Ledger *ledger = manycore_ledger(manycore);
    json_t *figures = json_object(), *nodes = json_array();
    for (int number = 0; number < ledger->node_count; number++) {
        json_t *node = node_to_json(ledger, number);
        json_array_append_new(nodes, node);
        add_count(figures, "flits",
                  ledger->traffic[ledger->nodes[number].place].ports[PORT_FROM_NODE].flits);
        if (number == 0) {
            add_count(figures, "master_cycles", figures_integer(node, "compute"));
            continue;
        }
        for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
            g_autofree char *key = g_strconcat(activity_names[activity], "_cycles", NULL);
            add_count(figures, key, figures_integer(node, activity_names[activity]));
        }
        add_count(figures, "off_cycles", ledger->nodes[number].off_cycles);
        add_count(figures, "interrupts", ledger->nodes[number].interrupts);
    }
    json_object_set_new(figures, "manycore",
                        json_pack("{si si sI so so so}", "width", ledger->mesh.width, "height",
                                  ledger->mesh.height, "cycles", (json_int_t)ledger->cycles,
                                  "nodes", nodes, "links", links_to_json(ledger), "timeline",
                                  timeline_to_json(ledger)));
    set_shares(figures);
    return figures;
}

static void add_counts(json_t *sum, json_t *part)
{
    static const char *const places[] = {"node", "x", "y", "width", "height", NULL};
    if (json_is_integer(sum))
        json_integer_set(sum, json_integer_value(sum) + json_integer_value(part));
    for (size_t i = 0; i < json_array_size(sum); i++)
        add_counts(json_array_get(sum, i), json_array_get(part, i));
    const char *key;
    json_t *value;
    json_object_foreach(sum, key, value)
    {
        if (!g_strv_contains(places, key))
            add_counts(value, json_object_get(part, key));
    }
}

void manycore_figures_add(json_t *sum, json_t *part)
{
    if (json_object_size(sum) == 0) {
        json_object_update(sum, part);
        return;
    }
    json_object_del(json_object_get(sum, "manycore"), "timeline");
    add_counts(sum, part);
    set_shares(sum);
}

static void print_shares(const json_t *object, const char *suffix, FILE *stream)
{
    double cycles[ACTIVITY_COUNT], total = 0;
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++) {
        g_autofree char *key = g_strconcat(activity_names[activity], suffix, NULL);
        total += cycles[activity] = (double)figures_integer(object, key);
    }
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        fprintf(stream, " %7.1f%%", 100 * cycles[activity] / MAX(total, 1));
}

static void print_busiest_link(const json_t *details, FILE *stream)
{
    const json_t *links = json_object_get(details, "links"), *busiest = json_array_get(links, 0);
    for (size_t i = 0; i < json_array_size(links); i++)
        if (figures_integer(json_array_get(links, i), "flits") > figures_integer(busiest, "flits"))
            busiest = json_array_get(links, i);
    fprintf(stream, "%-17s %s at (%lld, %lld), in %.1f%% of the cycles\n", "busiest link",
            json_string_value(json_object_get(busiest, "port")), figures_integer(busiest, "x"),
            figures_integer(busiest, "y"),
            100.0 * figures_integer(busiest, "flits") / MAX(figures_integer(details, "cycles"), 1));
}

void manycore_figures_print(const json_t *figures, FILE *stream)
{
    const json_t *details = json_object_get(figures, "manycore");
    const json_t *nodes = json_object_get(details, "nodes");
    if (!details)
        return;
    fprintf(stream, "%-17s %lld\n", "flits", figures_integer(figures, "flits"));
    print_busiest_link(details, stream);
    fprintf(stream, "\n%-8s", "node");
    for (Activity activity = 0; activity < ACTIVITY_COUNT; activity++)
        fprintf(stream, " %8s", activity_names[activity]);
    fprintf(stream, " %11s %11s\n", "interrupts", "off_cycles");
    for (size_t i = 0;
         i < (json_array_size(nodes) > MAX_NODES_PRINTED ? 1 : json_array_size(nodes)); i++) {
        const json_t *node = json_array_get(nodes, i);
        if (i == 0)
            fprintf(stream, "%-8s", "master");
        else
            fprintf(stream, "%-8zu", i);
        print_shares(node, "", stream);
        if (i > 0)
            fprintf(stream, " %11lld %11lld", figures_integer(node, "interrupts"),
                    figures_integer(node, "off"));
        fputc('\n', stream);
    }
    fprintf(stream, "%-8s", "workers");
    print_shares(figures, "_cycles", stream);
    fprintf(stream, " %11lld %11lld\n", figures_integer(figures, "interrupts"),
            figures_integer(figures, "off_cycles"));
}
