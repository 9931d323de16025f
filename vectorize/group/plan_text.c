#include "vectorize/group/plan_text.h"

#include <stdio.h>

char *plan_describe(const ItemPlan *plan, int lanes)
{
    const RowBody *body = plan_body(plan);
    GString *text = g_string_new("work-items run ");
    if (body->width == 1)
        g_string_append(text, "one at a time");
    else
        g_string_append_printf(text, "%d at a time", body->width);
    if (plan->without_lanes)
        g_string_append(text, " (interleaved, without lanes)");
    else if (body->width > lanes)
        g_string_append_printf(text, " (interleaved %d times)", body->width / lanes);
    if (plan->row.numbering == NUMBER_LINEARLY)
        g_string_append(text, " across the rows of a group");
    else
        g_string_append_printf(text, " along %c", "xyz"[plan->row.dimension]);
    if (plan->in_lockstep)
        g_string_append(text, ", as a sub-group");
    if (plan->unrolling != UNROLL_NOTHING)
        g_string_append(text,
                        plan->unrolling == UNROLL_GROUP ? ", with no loop" : ", each row unrolled");
    if (plan_is_merged(plan))
        g_string_append(text, ", with the groups merged");
    if (plan->main.function && plan->rest.function)
        g_string_append(text, plan->rest.masked ? "; the rest masked" : "; the rest one at a time");
    return g_string_free(text, false);
}

void plan_print(const ItemPlan *plan, int lanes)
{
    const WfvCost *cost = &plan_body(plan)->cost;
    g_autofree char *text = plan_describe(plan, lanes);
    fprintf(stderr,
            "; plan: %.2f cycles an item (a step: %.1f cycles, %d operations, %d scalar and %d "
            "vector registers): %s%s%s\n",
            plan->cycles, cost->cycles, cost->size, cost->live_scalars, cost->live_vectors, text,
            plan->live.is_stepped ? "; stepped"
            : plan->clipped       ? "; clipped"
                                  : "",
            plan->split ? "; edges split off" : "");
}
