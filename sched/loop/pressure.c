// Chooses what to spill in a loop's body. Between two of its uses, a value may be stored and
// reloaded, or rematerialized. Of the gaps between uses that span the point of highest pressure,
// the one that relieves the most crowded points for the fewest added ops is spilled first.
#include "sched/loop/pressure.h"

#include "sched/values/users.h"

#include <glib.h>

// How many values of one file are live at each point of the body. Point n is just after op n.
typedef struct PressureCurve {
    const Body *body;
    RegisterFile file;
    int points;
    Users users;
    int *live;
    int peak_point;
} PressureCurve;

typedef struct Gap {
    int value;
    int end; // the op that needs the value again
    double worth;
} Gap;

static bool is_result_in(const PressureCurve *curve, int value)
{
    const TraceValue *result = &curve->body->trace.values.items[value];
    return result->definer >= 0 && result->file == curve->file;
}

static PressureCurve curve_create(const Body *body, RegisterFile file)
{
    const Trace *trace = &body->trace;
    const int points = trace->ops.count;
    PressureCurve curve = {body, file, points, users_find(trace), g_new0(int, points + 1), 0};
    const RegisterSet invariants = body_invariants(body);
    curve.live[0] = registers_count(&invariants, file);
    for (int value = 0; value < trace->values.count; value++) {
        if (!is_result_in(&curve, value))
            continue;
        int end = trace_definer(trace, value) + 1;
        for (const ValueUser *user = users_begin(&curve.users, value);
             user < users_end(&curve.users, value); user++)
            end = MAX(end, user->distance * points + user->op);
        curve.live[trace_definer(trace, value)]++;
        curve.live[0] += end / points;
        curve.live[end % points]--;
    }
    for (int point = 1; point < points; point++) {
        curve.live[point] += curve.live[point - 1];
        if (curve.live[point] > curve.live[curve.peak_point])
            curve.peak_point = point;
    }
    return curve;
}

static void curve_free(PressureCurve *curve)
{
    users_free(&curve->users);
    g_free(curve->live);
}

int pressure_peak(const Body *body, RegisterFile file)
{
    PressureCurve curve = curve_create(body, file);
    const int peak = curve.live[curve.peak_point];
    curve_free(&curve);
    return peak;
}

// The gap between a result's uses that spans the peak. The end of the iteration counts as the use
// of all that later iterations read. `worth_before` sums the worth of all points before each.
static Gap gap_of_result(const PressureCurve *curve, int value, const int *worth_before)
{
    const int peak = curve->peak_point;
    int start = trace_definer(&curve->body->trace, value);
    int end = INT32_MAX;
    for (const ValueUser *user = users_begin(&curve->users, value);
         user < users_end(&curve->users, value); user++) {
        const int at = user->distance > 0 ? curve->points : user->op;
        if (at <= peak)
            start = MAX(start, at);
        else
            end = MIN(end, at);
    }
    if (end == INT32_MAX || start >= peak || peak >= end - 1 ||
        end - start < function_whole(curve->body->trace.function, HEURISTIC_SHORTEST_SPILL_GAP))
        return (Gap){0};
    return (Gap){value, end,
                 (double)(worth_before[end - 1] - worth_before[start + 1]) /
                     body_split_cost(curve->body, value)};
}

static void consider(Gap *best, Gap gap)
{
    if (gap.worth > best->worth)
        *best = gap;
}

static Gap best_gap_over_peak(Body *body, const PressureCurve *curve, int limit)
{
    Trace *trace = &body->trace;
    const int crowded_worth = function_whole(trace->function, HEURISTIC_CROWDED_WORTH);
    g_autofree int *worth_before = g_new0(int, curve->points + 1);
    for (int point = 0; point < curve->points; point++)
        worth_before[point + 1] =
            worth_before[point] + (curve->live[point] > limit ? crowded_worth : 1);
    Gap best = {0};
    for (int op = 0; op < curve->peak_point; op++)
        for (int i = 0; i < trace_op(trace, op)->result_count; i++)
            if (is_result_in(curve, trace_result(trace, op, i)) &&
                !trace_reads_induction(trace, use_of(trace_result(trace, op, i), 0)))
                consider(&best, gap_of_result(curve, trace_result(trace, op, i), worth_before));
    const RegisterSet invariants = body_invariants(body);
    FOR_EACH_REGISTER_OF (reg, &invariants, curve->file) {
        const int value = trace_entry_value(trace, reg);
        consider(&best,
                 (Gap){.value = value,
                       .worth = (double)worth_before[curve->points] / body_reloads(body, value)});
    }
    return best;
}

void pressure_limit(Body *body, RegisterFile file, int limit)
{
    if (!machine_can_spill(&body->trace.function->machine, file))
        return;
    // The other half of the red zone is left to the prologue and the epilogues.
    while (body->trace.red_zone_bytes < body->trace.function->red_zone / 2) {
        PressureCurve curve = curve_create(body, file);
        const Gap gap = curve.live[curve.peak_point] > limit
                            ? best_gap_over_peak(body, &curve, limit)
                            : (Gap){0};
        curve_free(&curve);
        if (gap.worth == 0)
            return;
        if (trace_definer(&body->trace, gap.value) == ON_ENTRY)
            body_save_invariant(body, gap.value);
        else
            body_split_value(body, gap.value, gap.end);
    }
}
