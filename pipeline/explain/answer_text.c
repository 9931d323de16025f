#include "pipeline/explain/explanation.h"

#include <inttypes.h>

enum { MOST_LOOPS = 6, MOST_LINES = 3, MOST_FUNCTIONS = 3 };

// Less than this many percent of the cycles are not worth a line.
static const double notable = 2;

static double percent_of_run(const Answer *answer, uint64_t cycles)
{
    return 100.0 * (double)cycles / (double)MAX(answer->run->account.cycles, 1);
}

static void add_place(Location where, GString *text)
{
    g_autofree char *name = g_path_get_basename(where.file);
    g_string_append_printf(text, "%s:%d", name, where.line);
}

static void add_division(const Answer *answer, GString *text)
{
    const ExplainedRun *run = answer->run;
    g_string_append_printf(text, "%" PRIu64 " cycles on %s", run->cycles, run->machine.name);
    if (run->only_marked || machine_is_manycore(&run->machine))
        g_string_append_printf(text, "; %s %" PRIu64 ":",
                               !machine_is_manycore(&run->machine) ? "the marked regions take"
                               : run->only_marked
                                   ? "in the marked regions, its cores together run for"
                                   : "its cores together run for",
                               run->account.cycles);
    g_string_append_c(text, '\n');
    for (Share share = 0; share < SHARES; share++)
        if (answer->division.cycles[share] > 0)
            g_string_append_printf(
                text, "%12" PRIu64 " %5.1f%%  %s\n", answer->division.cycles[share],
                percent_of_run(answer, answer->division.cycles[share]), share_label(share));
}

static void add_lane_use(const Answer *answer, GString *text)
{
    const Account *account = &answer->run->account;
    if (account->lanes.all == 0)
        return;
    g_string_append_printf(text, "lane use: %.1f%%%s", 100 * lane_use_of(&account->lanes),
                           account->sampled ? ", from samples" : "");
    for (int i = 0; i < MIN(answer->idle_lines.count, MOST_LINES); i++) {
        const IdleLine *line = &answer->idle_lines.items[i];
        if (100.0 * (double)line->idle < notable * (double)account->lanes.all)
            break;
        g_string_append_printf(text, "%s%.0f%% at ", i == 0 ? "; " : ", ",
                               100 - 100.0 * (double)line->idle / (double)line->lanes);
        add_place(line->where, text);
    }
    g_string_append_c(text, '\n');
}

static void add_decisions(const LoopAnswer *loop, GString *text)
{
    const LoopRecord *record = loop->record;
    if (loop->not_pipelined)
        g_string_append_printf(text, "  not pipelined: %s\n", loop->not_pipelined);
    else
        g_string_append_printf(text, "  pipelined by %s: II %d, %d stage%s\n", record->scheduler,
                               record->ii, record->stages, record->stages == 1 ? "" : "s");
}

static void add_loop(const Answer *answer, const LoopAnswer *loop, bool detail_follows,
                     GString *text)
{
    g_string_append_printf(text, "\n%.1f%% in %s", percent_of_run(answer, loop->cycles), loop->id);
    if (loop->record->line > 0) {
        g_string_append(text, " at ");
        add_place((Location){loop->record->file, loop->record->line}, text);
    }
    g_string_append_printf(text, " (%" PRIu64 " cycles%s)\n  cause: %s: %s\n", loop->cycles,
                           loop->account.call_cycles > 0 ? " with its calls" : "",
                           cause_name(loop->cause, &answer->run->machine), loop->reason);
    if (loop->accesses)
        g_string_append_printf(text, "  %s\n", loop->accesses);
    if (!detail_follows)
        add_decisions(loop, text);
    if (loop->not_vectorized && !detail_follows)
        g_string_append_printf(text, "  not vectorized: %s\n", loop->not_vectorized);
}

// These come from the profile, which under `exec` also has the launches that faulted.
static void add_straight_code(const Answer *answer, GString *text)
{
    const uint64_t all = profile_total(answer->run->profile).of[COST_CYCLES];
    const double percent_per_cycle = 100.0 / (double)MAX(all, 1);
    double sum = 0;
    for (int i = 0; i < answer->straight_code.count; i++)
        sum += percent_per_cycle * (double)answer->straight_code.items[i].cycles;
    if (sum < notable)
        return;
    g_string_append_printf(text, "\n%.1f%% outside the innermost loops", sum);
    for (int i = 0; i < MIN(answer->straight_code.count, MOST_FUNCTIONS); i++) {
        const StraightCode *code = &answer->straight_code.items[i];
        const double percent = percent_per_cycle * (double)code->cycles;
        if (i == 0 || percent >= notable)
            g_string_append_printf(text, "%s%.1f%% in %s", i == 0 ? ": " : ", ", percent,
                                   code->function);
    }
    g_string_append_c(text, '\n');
}

void explain_answer(const Answer *answer, bool detail_follows, GString *text)
{
    add_division(answer, text);
    add_lane_use(answer, text);
    int shown = 0;
    for (; shown < MIN(answer->loops.count, MOST_LOOPS) &&
           (shown == 0 || percent_of_run(answer, answer->loops.items[shown].cycles) >= notable);
         shown++)
        add_loop(answer, &answer->loops.items[shown], detail_follows, text);
    add_straight_code(answer, text);
    const int others = answer->loops.count - shown;
    if (others > 0 && !detail_follows)
        g_string_append_printf(text, "\n%d more loop%s ran; --detail shows all\n", others,
                               others == 1 ? "" : "s");
}
