#include "pipeline/measure/totals.h"

FigureTotals *figure_totals_new(const Machine *machine)
{
    FigureTotals *totals = g_new(FigureTotals, 1);
    *totals = (FigureTotals){.machine = *machine,
                             .launches = json_array(),
                             .loops = json_object(),
                             .loops_by_code = json_object()};
    return totals;
}

void figure_totals_free(FigureTotals *totals)
{
    json_decref(totals->launches);
    json_decref(totals->loops);
    json_decref(totals->loops_by_code);
    g_free(totals);
}

// A kernel compiled for two group sizes has the same loop ids twice, so later ones get a number.
static void add_new_loops(FigureTotals *totals, const json_t *loops)
{
    for (size_t i = 0; i < json_array_size(loops); i++) {
        json_t *loop = json_array_get(loops, i);
        const char *first_id = json_string_value(json_object_get(loop, "id"));
        if (!first_id)
            continue;
        g_autoptr(GString) id = g_string_new(first_id);
        for (int number = 2; json_object_get(totals->loops, id->str); number++)
            g_string_printf(id, "%s#%d", first_id, number);
        json_object_set_new(loop, "id", json_string(id->str));
        json_object_set(totals->loops, id->str, loop);
    }
}

const json_t *figure_totals_loops_of(const FigureTotals *totals, const char *code_id)
{
    return json_object_get(totals->loops_by_code, code_id);
}

static void add_loop(json_t *sum, const json_t *loop, const Machine *machine)
{
    figures_add_account(sum, loop);
    const json_t *counted = json_object_get(loop, LOOP_COUNTS_KEY);
    if (!counted)
        return;
    const SimFigures counts = figures_get_counts(counted, machine);
    figures_add_loop_counts(sum, &counts, machine);
}

static void add_code(FigureTotals *totals, const json_t *record)
{
    const char *code_id = json_string_value(json_object_get(record, "code"));
    json_t *loops = json_object_get(record, "loops");
    if (!code_id)
        return;
    const json_t *sums = figure_totals_loops_of(totals, code_id);
    if (sums) {
        for (size_t i = 0; i < json_array_size(sums); i++)
            add_loop(json_array_get(sums, i), json_array_get(loops, i), &totals->machine);
        return;
    }
    totals->code_size += figures_integer(record, "code_size");
    json_object_set(totals->loops_by_code, code_id, loops);
    add_new_loops(totals, loops);
}

static json_t *summarize_launch(const json_t *record)
{
    static const char *const keys[] = {"kernel", "global", "local",     "cycles",
                                       "words",  "ops",    "occupancy", "kernel_occupancy",
                                       "check"};
    json_t *summary = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        json_object_set(summary, keys[i], json_object_get(record, keys[i]));
    return summary;
}

void figure_totals_add(FigureTotals *totals, json_t *record)
{
    const SimFigures total = figures_get_counts(record, &totals->machine);
    const SimFigures in_kernel = figures_get_kernel_counts(record);
    sim_figures_add(&totals->total, &total);
    sim_figures_add(&totals->in_kernel, &in_kernel);
    const Account account = figures_get_account(record);
    account_add(&totals->account, &account);
    add_code(totals, record);
    if (totals->launch_count++ < MAX_LAUNCHES_LISTED)
        json_array_append_new(totals->launches, summarize_launch(record));
    json_decref(record);
}

json_t *figure_totals_to_json(const FigureTotals *totals)
{
    json_t *figures = figures_new(&totals->machine);
    figures_set_counts(figures, &totals->total, &totals->machine);
    figures_set_kernel_counts(figures, &totals->in_kernel, &totals->machine);
    json_t *loops = json_array();
    const char *id;
    json_t *loop;
    json_object_foreach(totals->loops, id, loop) json_array_append_new(loops, json_copy(loop));
    json_object_update_new(figures,
                           json_pack("{sI ss ss so sI sO}", "code_size", totals->code_size, "check",
                                     "none", "reference", "none", "loops", loops, "launch_count",
                                     totals->launch_count, "launches", totals->launches));
    json_object_set_new(figures, ACCOUNT_KEY, account_to_json(&totals->account));
    figures_close_accounts(figures, &totals->machine);
    return figures;
}
