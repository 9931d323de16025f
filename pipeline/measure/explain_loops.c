#include "pipeline/measure/explain_loops.h"

#include "isa/decode/print.h"
#include "isa/decode/program_words.h"
#include "pipeline/measure/cause.h"
#include "sched/graph/graph_file.h"
#include "support/file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TABLE_WORDS = 200 };

typedef struct ListedLoop {
    const LoopRecord *record;
    const char *id;
    int64_t cycles; // -1 if nothing was run
    Account account;
} ListedLoop;

static ListedLoop list_loop(const Core *core, const json_t *figures, int index)
{
    const LoopRecord *record = &core->loops.items[index];
    const json_t *measured = json_array_get(figures, index);
    if (!measured)
        return (ListedLoop){record, record->id, .cycles = -1};
    const Account account = figures_get_account(measured);
    return (ListedLoop){record, json_string_value(json_object_get(measured, "id")),
                        (int64_t)account.cycles, account};
}

static int compare_by_cycles(const void *left, const void *right)
{
    const ListedLoop *a = left, *b = right;
    return a->cycles != b->cycles ? (a->cycles < b->cycles ? 1 : -1)
                                  : (a->record > b->record) - (a->record < b->record);
}

static char *operation_text(const Core *core, uint32_t address, int slot)
{
    Operation operation;
    if (!program_decode(core->program, address, slot, &operation))
        return g_strdup("?");
    if (operation.form->action == ACTION_NOP)
        return g_strdup(".");
    GString *text = g_string_new(NULL);
    print_operation(text, &operation, (OperandNames){0});
    return g_string_free(text, false);
}

// A row for each word, and a column for each slot.
static void add_table(const Core *core, const LoopRecord *loop, GString *text)
{
    const int slots = program_machine(core->program)->slots;
    const int words = CLAMP(loop->steady_words, 0, MAX_TABLE_WORDS);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    int widths[MAX_SLOTS] = {0};
    uint32_t address = loop->steady_start;
    for (int i = 0; i < words * slots; i++) {
        char *cell = operation_text(core, address, i % slots);
        if (i % slots == slots - 1)
            address = program_next_word(core->program, address);
        widths[i % slots] = MAX(widths[i % slots], (int)strlen(cell));
        g_ptr_array_add(cells, cell);
    }
    address = loop->steady_start;
    for (int word = 0; word < words; word++, address = program_next_word(core->program, address)) {
        g_string_append_printf(text, "  %5d", word);
        for (int slot = 0; slot < slots; slot++)
            g_string_append_printf(text, " | %-*s", slot + 1 < slots ? widths[slot] : 0,
                                   (const char *)cells->pdata[word * slots + slot]);
        g_autoptr(GString) marks = g_string_new(NULL);
        program_print_marks(marks, core->program, address);
        if (marks->len > 0)
            g_string_append_printf(text, "\n        then%s", marks->str);
        g_string_append_c(text, '\n');
    }
    if (loop->steady_words > words)
        g_string_append_printf(text, "  and %d more words\n", loop->steady_words - words);
}

static void add_repairs(const RawAnswer *raw, GString *text)
{
    if (raw->ii > 0) {
        g_string_append_printf(text, "  the scheduler's own answer: II %d", raw->ii);
        if (raw->max_live[FILE_SCALAR] + raw->max_live[FILE_VECTOR] > 0)
            g_string_append_printf(text, ", with %d scalar and %d vector results live",
                                   raw->max_live[FILE_SCALAR], raw->max_live[FILE_VECTOR]);
        g_string_append_c(text, '\n');
    }
    g_string_append(text, "  repairs:");
    for (Repair repair = 1; repair < REPAIR_END; repair *= 2)
        if (raw->repairs & repair)
            g_string_append_printf(text, " %s", repair_name(repair));
    g_string_append_c(text, '\n');
}

static void add_clusters(const Graph *graph, GString *text)
{
    int ops[MAX_CLUSTERS] = {0};
    for (int op = 0; op < graph->ops.count; op++)
        ops[graph_cluster(graph, op)] += graph->ops.items[op].unit != UNIT_COPY;
    g_string_append(text, "  by cluster:");
    for (int cluster = 0; cluster < graph->machine.clusters; cluster++)
        g_string_append_printf(text, "%s %d", cluster > 0 ? " +" : "", ops[cluster]);
    const int copies = graph_count_copies(graph);
    g_string_append_printf(text, " operations, and %d cop%s between them\n", copies,
                           copies == 1 ? "y" : "ies");
}

static void add_mechanisms(const LoopRecord *loop, GString *text)
{
    const int *rotating = loop->rotating;
    if (loop->is_hardware_loop)
        g_string_append(text, "  a hardware loop: its branch takes no slot and no penalty\n");
    if (rotating[FILE_SCALAR] + rotating[FILE_VECTOR] > 0)
        g_string_append_printf(text, "  %d scalar and %d vector registers rotate\n",
                               rotating[FILE_SCALAR], rotating[FILE_VECTOR]);
    if (loop->is_kernel_only)
        g_string_append(text, "  kernel only: it fills and drains under stage predicates\n");
}

static void add_schedule(const LoopRecord *loop, GString *text)
{
    static const char *const proofs[] = {
        [OPTIMAL_UNPROVED] = "",
        [OPTIMAL_FOR_SOURCE] = " (optimal for the loop before spills)",
        [OPTIMAL_FOR_REGISTERS] = " (optimal within the registers, without spills)"};
    if (loop->ii > 0)
        g_string_append_printf(text, "  pipelined by %s: II %d%s, %d stages, %.2f cycles an item\n",
                               loop->scheduler, loop->ii, proofs[loop->optimal], loop->stages,
                               (double)loop->ii / MAX(loop->items, 1));
    else
        g_string_append(text, "  not pipelined\n");
    add_mechanisms(loop, text);
    if (loop->raw.repairs != 0)
        add_repairs(&loop->raw, text);
    if (*loop->remark)
        g_string_append_printf(text, "  note: %s\n", loop->remark);
    if (*loop->lanes_remark)
        g_string_append_printf(text, "  lanes: %s\n", loop->lanes_remark);
    g_string_append_printf(text, "  an iteration: %d operations for %d item%s\n", loop->ops,
                           loop->items, loop->items == 1 ? "" : "s");
    if (graph_is_assigned(&loop->graph))
        add_clusters(&loop->graph, text);
    g_string_append_printf(text, "  bounds on the II: %d by resources, %d by recurrences",
                           loop->res_mii, loop->rec_mii);
    if (loop->source_mii > 0 && loop->source_mii != MAX(loop->res_mii, loop->rec_mii))
        g_string_append_printf(text, "; %d before %s", loop->source_mii,
                               graph_is_assigned(&loop->graph) ? "clusters and spills" : "spills");
    g_string_append_c(text, '\n');
    if (*loop->limit)
        g_string_append_printf(text, "  limited by %s\n", loop->limit);
    g_string_append_printf(text, "  registers: %d scalar and %d vector live at most; %d spills\n",
                           loop->max_live[FILE_SCALAR], loop->max_live[FILE_VECTOR], loop->spills);
}

static void add_loop(const Core *core, ListedLoop loop, uint64_t total_cycles, GString *text)
{
    g_string_append_printf(text, "\nloop %s", loop.id);
    if (loop.record->line > 0)
        g_string_append_printf(text, " at %s:%d", loop.record->file, loop.record->line);
    if (loop.cycles > 0)
        g_string_append_printf(text, ": %" PRId64 " cycles, %.1f%% of the run", loop.cycles,
                               100.0 * (double)loop.cycles / (double)total_cycles);
    g_string_append_c(text, '\n');
    add_schedule(loop.record, text);
    const Machine *machine = simulator_machine(core->simulator);
    if (loop.cycles > 0)
        g_string_append_printf(text, "  cause: %s\n",
                               cause_name(loop_cause(&loop.account, machine), machine));
    add_table(core, loop.record, text);
}

void explain_loops(const Core *core, const json_t *figures, uint64_t total_cycles, GString *text)
{
    const int count = core->loops.count;
    g_autofree ListedLoop *loops = g_new(ListedLoop, count + 1);
    for (int i = 0; i < count; i++)
        loops[i] = list_loop(core, figures, i);
    qsort(loops, count, sizeof *loops, compare_by_cycles);
    int shown = 0;
    for (; shown < count && loops[shown].cycles != 0; shown++)
        add_loop(core, loops[shown], total_cycles, text);
    if (shown < count)
        g_string_append_printf(text, "\nloops that never ran: %d\n", count - shown);
}

static bool export_graph(ListedLoop loop, GraphFormat format, const char *folder, Error *error)
{
    g_autofree char *name = g_strdelimit(g_strdup(loop.id), "/", '_');
    g_autofree char *path =
        g_strconcat(folder, "/", name, format == GRAPH_DOT ? ".dot" : ".json", NULL);
    if (format == GRAPH_DOT) {
        g_autofree char *dot = graph_to_dot(&loop.record->graph, &loop.record->schedule, loop.id);
        return file_write(path, dot, strlen(dot), error);
    }
    json_auto_t *json = graph_to_json(&loop.record->graph);
    return figures_write(json, path, error);
}

bool export_loop_graphs(const Core *core, const json_t *figures, GraphFormat format,
                        const char *folder, Error *error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_at(error, EXIT_BAD_INPUT, (Location){folder, 0}, "cannot make the folder: %s",
                        g_strerror(errno));
    for (int i = 0; i < core->loops.count; i++)
        if (core->loops.items[i].graph.ops.count > 0 &&
            !export_graph(list_loop(core, figures, i), format, folder, error))
            return false;
    return true;
}
