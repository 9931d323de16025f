#include "pipeline/explain/reasons.h"

#include <inttypes.h>

enum {
    MOST_PLANS = 3,
    MINOR_UNIT_PARTS = 10, // a unit with less than this part of the busiest one's work is not named
};

static double percent(uint64_t part, uint64_t whole)
{
    return 100.0 * (double)part / (double)MAX(whole, 1);
}

// The function that takes most of the cycles of the loop's calls; NULL if none is known.
static const char *dearest_callee(const LoopAnswer *loop, const Profile *profile)
{
    g_autoptr(GHashTable) sums = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const char *dearest = NULL;
    uint64_t most = 0;
    for (int i = 0; i < profile->calls.count; i++) {
        const ProfileCall *call = &profile->calls.items[i];
        if (g_strcmp0(profile->sites.items[call->site].loop, loop->record->id) != 0)
            continue;
        uint64_t *sum = g_hash_table_lookup(sums, call->callee);
        if (!sum)
            g_hash_table_insert(sums, (char *)call->callee, sum = g_new0(uint64_t, 1));
        *sum += call->cycles;
        dearest = *sum > most ? call->callee : dearest;
        most = MAX(most, *sum);
    }
    return dearest;
}

static void describe_calls(const LoopAnswer *loop, const ExplainedRun *run, GString *text)
{
    const char *callee = dearest_callee(loop, run->profile);
    const double in_callees = percent(loop->account.call_cycles, loop->cycles);
    const double on_slow_paths =
        100 * account_cycles_of(&loop->account, SHARE_CALLS, &run->machine) / (double)loop->cycles;
    g_string_append_printf(text, "%.0f%% of its cycles are in the functions that it calls",
                           in_callees);
    if (callee)
        g_string_append_printf(text, ", above all %s", callee);
    if (on_slow_paths >= 1)
        g_string_append_printf(text, "; the calls themselves and its slow paths take %.0f%%",
                               on_slow_paths);
}

static void describe_registers(const LoopAnswer *loop, GString *text)
{
    const LoopRecord *record = loop->record;
    g_string_append_printf(text, "the lack of registers costs %.0f%% of its cycles",
                           100 * loop->cause.share);
    if (record->ii > 0 && record->source_mii > 0)
        g_string_append_printf(
            text, ": its II is %d, against a bound of %d before spills", record->ii,
            loop->account.cluster_excess > 0 ? MAX(record->res_mii, record->rec_mii)
                                             : record->source_mii);
    if (record->spills > 0)
        g_string_append_printf(text, "; an iteration has %d spills and reloads", record->spills);
}

static void describe_unit(const LoopAnswer *loop, const Machine *machine, GString *text)
{
    const Unit unit = loop->cause.unit;
    const UnitTiming *timing = &machine->units[unit];
    g_string_append(text, "its");
    for (Unit other = 0, named = 0; other < machine_units_end(machine); other++)
        if (MINOR_UNIT_PARTS * loop->account.unit_ops[other] >= loop->account.unit_ops[unit] &&
            !(machine->units[other].slots & ~timing->slots) && (other == unit || timing->busy == 1))
            g_string_append_printf(text, "%s %s", named++ ? " and" : "",
                                   machine->unit_names[other]);
    const int slots = slot_set_size(timing->slots);
    g_string_append_printf(text,
                           " operations have %d slot%s, which they keep busy for %.0f%% of "
                           "its cycles",
                           slots, slots == 1 ? "" : "s", 100 * loop->cause.share);
}

// The record names a recurrence only if that is the larger bound, and then as the pipeliner saw it.
// Plain code with conditional loads need not wait for the branch, and can be faster than that.
static void describe_recurrence(const LoopAnswer *loop, GString *text)
{
    const LoopRecord *record = loop->record;
    g_string_append(text, "each iteration waits for an earlier one");
    if (record->rec_mii <= record->res_mii) {
        g_string_append_printf(text, ", so more slots or units would not bring its II below %d",
                               record->rec_mii);
        return;
    }
    if (record->ii > 0 || loop->account.recurrence_words <= loop->account.words)
        g_string_append_printf(text, ", along %s", record->limit);
    g_string_append_printf(text, "; the slots alone would allow an II of %d", record->res_mii);
}

static void describe_cause(const LoopAnswer *loop, const ExplainedRun *run, GString *text)
{
    const Account *account = &loop->account;
    const double share = 100 * loop->cause.share;
    const double trips = (double)account->iterations / (double)MAX(account->entries, 1);
    switch (loop->cause.kind) {
    case CAUSE_SLOTS:
        g_string_printf(text, "its operations alone need %.0f%% of its cycles on %d slot%s", share,
                        run->machine.slots, run->machine.slots == 1 ? "" : "s");
        break;
    case CAUSE_UNIT:
        describe_unit(loop, &run->machine, text);
        break;
    case CAUSE_RECURRENCE:
        describe_recurrence(loop, text);
        break;
    case CAUSE_CLUSTERS:
        g_string_printf(text,
                        "its operations, as they are shared among the clusters, and the copies "
                        "between those need an II of %d, against %d with one register file",
                        MAX(loop->record->res_mii, loop->record->rec_mii),
                        loop->record->source_mii);
        break;
    case CAUSE_NO_OVERLAP:
        g_string_printf(text,
                        "its iterations do not overlap, so %.0f%% of its cycles wait for the "
                        "latencies within one",
                        share);
        break;
    case CAUSE_REGISTERS:
        describe_registers(loop, text);
        break;
    case CAUSE_MEMORY:
        g_string_printf(text, "%.0f%% of its cycles are stalls of its loads and stores", share);
        break;
    case CAUSE_CALLS:
        describe_calls(loop, run, text);
        break;
    case CAUSE_IDLE_LANES:
        g_string_printf(text, "its lanes take different paths, and %.0f%% of them are masked off",
                        percent(account->lanes.masked_off, account->lanes.all));
        break;
    case CAUSE_FORKED_PATHS:
        g_string_printf(text,
                        "its iterations take different paths, which keeps them from "
                        "overlapping and costs %.0f%% of its cycles",
                        share);
        break;
    case CAUSE_SHORT_TRIPS:
        g_string_printf(text,
                        "it makes about %.1f iterations each time that it is entered, so "
                        "starting and finishing cost %.0f%% of its cycles",
                        trips, share);
        break;
    case CAUSE_BRANCH_STALLS:
        g_string_printf(text, "%.0f%% of its cycles are the penalty of taken branches", share);
    }
}

static void describe_access(const RecurringAccess *access, GString *text)
{
    g_string_append(text, access->is_store ? "the store" : "the load");
    if (*access->object)
        g_string_append_printf(text, " %s %s", access->is_store ? "to" : "from", access->object);
    g_autofree char *name = g_path_get_basename(access->file);
    if (access->line > 0)
        g_string_append_printf(text, " at %s:%d", name, access->line);
    if (access->line > 0 && access->column > 0)
        g_string_append_printf(text, ":%d", access->column);
}

static char *describe_accesses(const LoopRecord *record)
{
    GString *text = g_string_new(NULL);
    describe_access(&record->recurring[1], text);
    g_string_append(text, " waits for ");
    describe_access(&record->recurring[0], text);
    g_string_append(text, ", since the two may alias");
    if (record->line == 0)
        g_string_append(text, "; compile with -g for their lines");
    return g_string_free(text, false);
}

static char *describe_plans(const RemarkArray *remarks)
{
    GString *text = g_string_new(NULL);
    for (int i = 0, shown = 0; i < remarks->count && shown < MOST_PLANS; i++)
        if (remarks->items[i].is_plan)
            g_string_append_printf(text, "%s%s", shown++ ? "; " : "", remarks->items[i].text);
    return g_string_free(text, false);
}

static char *reason_for_no_lanes(const LoopAnswer *loop)
{
    if (*loop->record->lanes_remark)
        return g_strdup(loop->record->lanes_remark);
    if (loop->account.library_words > 0)
        return g_strdup("it is part of a library routine, which is compiled as it is written");
    if (!loop->code->remarks)
        return g_strdup("the vectorizer did not see it: it runs from -O2 on, before the back end "
                        "adds loops of its own, and not in the largest functions");
    g_autofree char *plans = describe_plans(loop->code->remarks);
    return g_strconcat("in this kernel, ", plans, NULL);
}

void loop_give_reasons(LoopAnswer *loop, const ExplainedRun *run)
{
    const LoopRecord *record = loop->record;
    GString *reason = g_string_new(NULL);
    describe_cause(loop, run, reason);
    loop->reason = g_string_free(reason, false);
    if (record->recurs_through_memory && loop->account.recurrence_words > 0)
        loop->accesses = describe_accesses(record);
    if (record->ii == 0)
        loop->not_pipelined = g_strdup(record->remark);
    if (loop->account.vector_ops == 0 && run->machine.lanes > 1)
        loop->not_vectorized = reason_for_no_lanes(loop);
}
