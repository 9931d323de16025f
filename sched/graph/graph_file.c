#include "sched/graph/graph_file.h"

#include "sched/graph/paths.h"
#include "support/file.h"
#include "support/text.h"

// Where in the file the reader is. Jansson keeps no lines, so they are found in the text.
typedef struct Reader {
    const char *path;
    const char *text; // NULL if the graph is not from a file of its own
    const char *list; // "ops", "edges", "holds", or NULL for the graph itself
    int index;
    bool is_assigned; // some op has a cluster
    Graph *graph;
    Error *error;
} Reader;

static const char *skip_string(const char *quote)
{
    const char *at = quote + 1;
    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at;
}

// The line on which the current item starts, in text that is known to be valid JSON.
static int item_line(const Reader *reader)
{
    if (!reader->text || !reader->list)
        return 0;
    g_autofree char *key = g_strdup_printf("\"%s\"", reader->list);
    int line = 1;
    int depth = 0;
    int index = 0;
    bool in_list = false;
    for (const char *at = reader->text; *at; at++) {
        line += *at == '\n';
        if (in_list && depth == 2 && index == reader->index && !g_ascii_isspace(*at))
            return line;
        if (*at == '"') {
            if (depth == 1)
                in_list = g_ascii_strncasecmp(at, key, strlen(key)) == 0;
            at = skip_string(at);
        }
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        index += in_list && depth == 2 && *at == ',';
    }
    return 0;
}

__attribute__((format(printf, 2, 3))) static bool refuse(const Reader *reader, const char *format,
                                                         ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Location where = {reader->path, item_line(reader)};
    if (!reader->list)
        return error_at(reader->error, EXIT_BAD_INPUT, where, "%s", cause);
    return error_at(reader->error, EXIT_BAD_INPUT, where, "%s[%d]: %s", reader->list, reader->index,
                    cause);
}

// Like json_object_get, in any letter case. A null counts as left out.
static const json_t *member(const json_t *object, const char *wanted)
{
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)object, key, value)
    {
        if (text_equal(key, wanted))
            return json_is_null(value) ? NULL : value;
    }
    return NULL;
}

// Other keys are the user's own notes, unless they look like a slip of the finger.
static bool check_keys(const Reader *reader, const json_t *object, const char *const *known)
{
    if (!json_is_object(object))
        return refuse(reader, "expected an object with the keys '%s' and '%s'", known[0], known[1]);
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach((json_t *)object, key, value)
    {
        const char *meant = text_find(key, known) < 0 ? text_nearest(key, known) : NULL;
        if (meant && strlen(key) > 2 && !member(object, meant))
            return refuse(reader, "unknown key '%.60s'; did you mean '%s'?", key, meant);
    }
    return true;
}

// Leaves `value` alone if the key is left out and not `required`.
static bool read_integer(const Reader *reader, const json_t *object, const char *key, int low,
                         int high, bool required, int *value)
{
    const json_t *json = member(object, key);
    if (!json)
        return !required || refuse(reader, "'%s' is missing", key);
    const double number = json_number_value(json);
    if (!json_is_number(json) || number < low || number > high || number != (int)number) {
        char *given = json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT);
        refuse(reader, "'%s' must be a whole number from %d to %d, not %.60s", key, low, high,
               given);
        free(given);
        return false;
    }
    *value = (int)number;
    return true;
}

static bool read_choice(const Reader *reader, const json_t *json, const char *key,
                        const char *const *choices, int *choice)
{
    const char *word = json_string_value(json);
    if (!word)
        return refuse(reader, "'%s' must be a string, such as \"%s\"", key, choices[0]);
    g_autofree char *trimmed = g_strstrip(g_strdup(word));
    *choice = text_find(trimmed, choices);
    if (*choice >= 0)
        return true;
    refuse(reader, "unknown %s '%.60s'", text_equal(key, "unit") ? "unit" : "register file", word);
    return error_suggest(reader->error, trimmed, choices);
}

// `writes` is the name of a register file, or a list with one for each result.
static bool read_results(const Reader *reader, const json_t *writes, int cluster)
{
    const Machine *machine = &reader->graph->machine;
    const char *files[FILE_KINDS + 1] = {NULL};
    for (int file = 0; file < FILE_KINDS; file++)
        files[file] = machine_register_file(machine, (RegisterFile)file).name;
    const size_t count = json_is_array(writes) ? json_array_size(writes) : 1;
    if (count > GRAPH_MAX_RESULTS)
        return refuse(reader, "%zu results are more than the limit of %d", count,
                      GRAPH_MAX_RESULTS);
    for (size_t i = 0; i < count; i++) {
        int file = 0;
        if (!read_choice(reader, json_is_array(writes) ? json_array_get(writes, i) : writes,
                         "writes", files, &file))
            return false;
        graph_add_result(reader->graph, file_in_cluster((RegisterFile)file, cluster));
    }
    return true;
}

// Which of an op's results an edge or a hold is about: the first, if it does not say.
static bool read_result_index(const Reader *reader, const json_t *json, int op, int *result)
{
    const int last = MAX(0, reader->graph->ops.items[op].result_count - 1);
    return read_integer(reader, json, "result_index", 0, last, false, result);
}

// On a machine with one cluster, these keys are the user's own notes.
static bool read_clusters(const Reader *reader, const json_t *json, int op, int *cluster)
{
    Graph *graph = reader->graph;
    const Machine *machine = &graph->machine;
    const bool is_copy = graph->ops.items[op].unit == UNIT_COPY;
    *cluster = 0;
    if (!machine_is_clustered(machine) || (!member(json, "cluster") && !is_copy))
        return true;
    if (!read_integer(reader, json, "cluster", 0, machine->clusters - 1, true, cluster))
        return false;
    int source = *cluster;
    if (is_copy &&
        !read_integer(reader, json, "source_cluster", 0, machine->clusters - 1, true, &source))
        return false;
    if (is_copy && !member(json, "writes"))
        return refuse(reader, "'writes' is missing, which a copy needs");
    if (is_copy && source == *cluster)
        return refuse(reader, "a copy must go from one cluster to another");
    graph_confine(graph, op, cluster_bit(source) | cluster_bit(*cluster));
    return graph_slots(graph, op) != 0 ||
           refuse(reader, "cluster %d of machine '%s' has no %s unit", *cluster, machine->name,
                  machine->unit_names[graph->ops.items[op].unit]);
}

static bool read_op(const Reader *reader, const json_t *json)
{
    int unit = 0;
    int latency = 0;
    const char *units[MAX_UNITS + 1];
    machine_list_units(&reader->graph->machine, units);
    if (!check_keys(reader, json, (const char *[]){"name", "unit", "latency", "writes", NULL}) ||
        !read_integer(reader, json, "latency", 1, MAX_LATENCY, false, &latency) ||
        !read_choice(reader, member(json, "unit"), "unit", units, &unit))
        return false;
    if (!machine_has_unit(&reader->graph->machine, (Unit)unit))
        return refuse(reader, "machine '%s' has no %s unit; choose another with --machine",
                      reader->graph->machine.name, units[unit]);
    const json_t *name = member(json, "name");
    if (name && !json_is_string(name))
        return refuse(reader, "'name' must be a string");
    const int op = graph_add_timed_op(reader->graph, json_string_value(name), (Unit)unit, latency);
    int cluster;
    return read_clusters(reader, json, op, &cluster) &&
           (!member(json, "writes") || read_results(reader, member(json, "writes"), cluster));
}

// Either no op has a cluster, or all do that write or read a value.
static bool check_read(const Reader *reader, const Edge *edge)
{
    const Graph *graph = reader->graph;
    const int result = edge->value ? graph_result(graph, edge->from, edge->result) : NO_RESULT;
    const GraphOp *to = &graph->ops.items[edge->to];
    if (result == NO_RESULT || !reader->is_assigned)
        return true;
    if (!to->clusters || !graph->ops.items[edge->from].clusters)
        return refuse(reader, "op %d has no 'cluster', though other ops have",
                      to->clusters ? edge->from : edge->to);
    const int home = file_cluster(graph->results.items[result].file);
    const bool is_reachable = to->unit == UNIT_COPY ? home == graph_source_cluster(graph, edge->to)
                                                    : clusters_have(to->clusters, home);
    return is_reachable ||
           refuse(reader,
                  "op %d cannot read a register of cluster %d; put a copy between the two ops",
                  edge->to, home);
}

static bool read_edge(const Reader *reader, const json_t *json)
{
    const int last = reader->graph->ops.count - 1;
    Edge edge = {0};
    int result = 0;
    if (!check_keys(
            reader, json,
            (const char *[]){"from", "to", "latency", "distance", "value", "result_index", NULL}) ||
        !read_integer(reader, json, "from", 0, last, true, &edge.from) ||
        !read_integer(reader, json, "to", 0, last, true, &edge.to) ||
        !read_integer(reader, json, "latency", -GRAPH_MAX_LATENCY, GRAPH_MAX_LATENCY, true,
                      &edge.latency) ||
        !read_integer(reader, json, "distance", 0, GRAPH_MAX_DISTANCE, false, &edge.distance) ||
        !read_result_index(reader, json, edge.from, &result))
        return false;
    const json_t *value = member(json, "value");
    if (value && !json_is_boolean(value))
        return refuse(reader, "'value' must be true or false");
    edge.value = json_is_true(value);
    edge.result = (uint8_t)result;
    graph_add_edge(reader->graph, edge);
    return check_read(reader, &edge);
}

static bool read_hold(const Reader *reader, const json_t *json)
{
    const int last = reader->graph->ops.count - 1;
    Hold hold = {0};
    if (!check_keys(reader, json,
                    (const char *[]){"op", "branch", "distance", "result_index", NULL}) ||
        !read_integer(reader, json, "op", 0, last, true, &hold.op) ||
        !read_integer(reader, json, "branch", 0, last, true, &hold.branch) ||
        !read_integer(reader, json, "distance", 0, GRAPH_MAX_DISTANCE, false, &hold.distance) ||
        !read_result_index(reader, json, hold.op, &hold.result))
        return false;
    ARRAY_PUSH(&reader->graph->holds, hold);
    return true;
}

static bool read_list(Reader reader, const json_t *root, const char *key, size_t limit,
                      bool (*read_item)(const Reader *, const json_t *))
{
    const json_t *list = member(root, key);
    if (list && !json_is_array(list))
        return refuse(&reader, "'%s' must be an array", key);
    if (json_array_size(list) > limit)
        return refuse(&reader, "%zu %s are more than the limit of %zu", json_array_size(list), key,
                      limit);
    reader.list = key;
    for (; reader.index < (int)json_array_size(list); reader.index++)
        if (!read_item(&reader, json_array_get(list, reader.index)))
            return false;
    return true;
}

static bool refuse_zero_distance_cycle(Reader reader)
{
    enum { MOST_OPS_NAMED = 12 };
    const Graph *graph = reader.graph;
    IntArray cycle = graph_zero_distance_cycle(graph);
    if (cycle.count == 0)
        return true;
    reader.list = "edges";
    for (const Edge *edge = graph->edges.items; edge->distance != 0 || edge->to != cycle.items[0] ||
                                                edge->from != cycle.items[cycle.count - 1];
         edge++)
        reader.index++;
    refuse(&reader, "closes a cycle of distance zero:");
    for (int i = 0; i <= cycle.count && i < MOST_OPS_NAMED; i++) {
        const int op = cycle.items[i % cycle.count];
        error_append(reader.error, "%s op %d", i > 0 ? " ->" : "", op);
        if (graph->ops.items[op].name)
            error_append(reader.error, " '%.40s'", graph->ops.items[op].name);
    }
    error_append(reader.error, "%s; give one of its edges a distance",
                 cycle.count >= MOST_OPS_NAMED ? " -> ..." : "");
    ARRAY_FREE(&cycle);
    return false;
}

// A file that is left out has all of the machine's registers.
static bool read_room(const Reader *reader, const json_t *registers)
{
    Graph *graph = reader->graph;
    const int count = machine_register_file_count(&graph->machine);
    const char *files[MAX_REGISTER_FILES + 1] = {"scalar", "vector"};
    for (RegisterFile file = 0; file < (RegisterFile)count; file++) {
        files[file] = machine_register_file(&graph->machine, file).name;
        graph->room[file] = machine_register_file(&graph->machine, file).registers;
    }
    graph->has_room = true;
    bool sound = !registers || check_keys(reader, registers, files);
    for (int file = 0; sound && registers && file < count; file++)
        sound = read_integer(reader, registers, files[file], 0, GRAPH_MAX_REGISTERS, false,
                             &graph->room[file]);
    return sound;
}

static bool read_graph(Reader reader, const json_t *root)
{
    int version = GRAPH_FORMAT_VERSION;
    if (!check_keys(&reader, root,
                    (const char *[]){"ops", "edges", "holds", "registers", "version", NULL}) ||
        !read_integer(&reader, root, "version", 1, INT32_MAX, false, &version))
        return false;
    if (version > GRAPH_FORMAT_VERSION)
        return refuse(&reader, "the graph has format version %d, and this Slotwise reads up to %d",
                      version, GRAPH_FORMAT_VERSION);
    if (!read_list(reader, root, "ops", GRAPH_MAX_OPS, read_op))
        return false;
    if (reader.graph->ops.count == 0)
        return refuse(&reader, "the graph has no ops; list them under 'ops'");
    reader.is_assigned = graph_is_assigned(reader.graph);
    if (!read_list(reader, root, "edges", GRAPH_MAX_EDGES, read_edge) ||
        !read_list(reader, root, "holds", GRAPH_MAX_EDGES, read_hold) ||
        !read_room(&reader, member(root, "registers")))
        return false;
    graph_finish(reader.graph);
    return refuse_zero_distance_cycle(reader);
}

static bool read_or_free(Reader reader, const json_t *root, const Machine *machine)
{
    *reader.graph = (Graph){.machine = *machine};
    if (read_graph(reader, root))
        return true;
    graph_free(reader.graph);
    return false;
}

bool graph_from_json(const char *path, const json_t *json, const Machine *machine, Graph *graph,
                     Error *error)
{
    return read_or_free((Reader){.path = path, .graph = graph, .error = error}, json, machine);
}

// JSON has no comments, but hand-written files do.
static void blank_comments(char *text)
{
    for (char *at = text; *at; at++) {
        if (*at == '"')
            at += skip_string(at) - at;
        if (!*at)
            return;
        const char *end = at;
        if (at[0] == '/' && at[1] == '/') {
            end = at + strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *closing = strstr(at + 2, "*/");
            if (!closing)
                return;
            end = closing + 2;
        }
        for (char *blank = at; blank < end; blank++)
            *blank = *blank == '\n' ? '\n' : ' ';
    }
}

bool graph_read(const char *path, const Machine *machine, Graph *graph, Error *error)
{
    g_autofree char *text = file_read_text(path, GRAPH_MAX_FILE_SIZE, error);
    if (!text)
        return false;
    blank_comments(text);
    json_error_t fault;
    json_auto_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!root)
        return error_at(error, EXIT_BAD_INPUT, (Location){path, MAX(fault.line, 0)},
                        "not valid JSON: %s", fault.text);
    return read_or_free((Reader){.path = path, .text = text, .graph = graph, .error = error}, root,
                        machine);
}

json_t *json_from_ints(const int *values, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array, json_integer(values[i]));
    return array;
}

// NULL for an op with no result.
static json_t *json_from_results(const Graph *graph, const GraphOp *op)
{
    json_auto_t *files = json_array();
    for (int i = op->first_result; i < op->first_result + op->result_count; i++)
        json_array_append_new(
            files, json_string(machine_register_file(&graph->machine,
                                                     file_kind(graph->results.items[i].file))
                                   .name));
    return json_incref(op->result_count > 1 ? files : json_array_get(files, 0));
}

static json_t *json_from_result_index(int result)
{
    return result > 0 ? json_integer(result) : NULL;
}

static json_t *json_from_room(const Graph *graph)
{
    json_t *room = graph->has_room ? json_object() : NULL;
    for (int file = 0; room && file < machine_register_file_count(&graph->machine); file++)
        json_object_set_new(room, machine_register_file(&graph->machine, (RegisterFile)file).name,
                            json_integer(graph->room[file]));
    return room;
}

json_t *graph_to_json(const Graph *graph)
{
    json_t *ops = json_array();
    json_t *edges = json_array();
    json_t *holds = json_array();
    for (int i = 0; i < graph->ops.count; i++) {
        const GraphOp *op = &graph->ops.items[i];
        json_array_append_new(ops, json_pack("{s:s*, s:s, s:o*, s:o*}", "name", op->name, "unit",
                                             graph->machine.unit_names[op->unit], "latency",
                                             op->latency ? json_integer(op->latency) : NULL,
                                             "writes", json_from_results(graph, op)));
        if (op->clusters)
            json_object_set_new(json_array_get(ops, i), "cluster",
                                json_integer(graph_cluster(graph, i)));
        if (op->unit == UNIT_COPY)
            json_object_set_new(json_array_get(ops, i), "source_cluster",
                                json_integer(graph_source_cluster(graph, i)));
    }
    for (int i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        json_array_append_new(edges,
                              json_pack("{s:i, s:i, s:i, s:i, s:o*, s:o*}", "from", edge->from,
                                        "to", edge->to, "latency", edge->latency, "distance",
                                        edge->distance, "value", edge->value ? json_true() : NULL,
                                        "result_index", json_from_result_index(edge->result)));
    }
    for (int i = 0; i < graph->holds.count; i++) {
        const Hold *hold = &graph->holds.items[i];
        json_array_append_new(holds,
                              json_pack("{s:i, s:i, s:i, s:o*}", "op", hold->op, "branch",
                                        hold->branch, "distance", hold->distance, "result_index",
                                        json_from_result_index(hold->result)));
    }
    return json_pack("{s:i, s:o, s:o, s:o, s:o*}", "version", GRAPH_FORMAT_VERSION, "ops", ops,
                     "edges", edges, "holds", holds, "registers", json_from_room(graph));
}
