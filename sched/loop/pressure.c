// Between two of its uses a value may wait in the red zone, or be made again. Of the gaps that span
// the peak, the one that frees a register in the most crowded places for the fewest ops goes first.
#include "sched/loop/pressure.h"

#include <glib.h>

enum {
    SHORTEST_GAP = 10, // in a shorter one, the store and the reload would meet
    CROWDED_WORTH = 8, // of a place above the limit, where any other is worth 1
};

// Place n is just after op n. The end of the iteration uses all that is carried on.
typedef struct Profile {
    int places;
    IntArray *uses; // of each op's result in its own iteration, in order
    int *live;
    int peak_place;
} Profile;

typedef struct Gap {
    Operand value;
    int end; // the op that needs the value again
    double worth;
} Gap;

static void add_uses(const Operand *operands, int count, int user, Profile *profile, int *reach)
{
    for (const Operand *value = operands; value < operands + count; value++) {
        if (value->op == INVARIANT)
            continue;
        if (value->distance == 0)
            ARRAY_PUSH(&profile->uses[value->op], user);
        else
            reach[value->op] = MAX(reach[value->op], value->distance * profile->places + user);
    }
}

static Profile profile_create(const Body *body, RegisterFile file)
{
    const int places = body->ops.count;
    Profile profile = {places, g_new0(IntArray, places), g_new0(int, places + 1), 0};
    g_autofree int *reach = g_new0(int, places);
    const Exit *exit = body->exits.items;
    for (int op = 0; op < places; op++) {
        add_uses(body->inputs.items[op].of, MAX_SOURCES, op, &profile, reach);
        if (body->ops.items[op].kind == OP_BRANCH)
            add_uses(exit++->values, REGISTER_COUNT, op, &profile, reach);
    }
    profile.live[0] = register_set_size(body_invariants(body) & file_registers(file));
    for (int op = 0; op < places; op++) {
        IntArray *uses = &profile.uses[op];
        if (register_file(body->ops.items[op].result) != file) {
            uses->count = 0;
            continue;
        }
        const int end = MAX(reach[op], uses->count > 0 ? uses->items[uses->count - 1] : op + 1);
        if (reach[op] > 0)
            ARRAY_PUSH(uses, places);
        profile.live[op]++;
        profile.live[0] += end / places;
        profile.live[end % places]--;
    }
    for (int place = 1; place < places; place++) {
        profile.live[place] += profile.live[place - 1];
        if (profile.live[place] > profile.live[profile.peak_place])
            profile.peak_place = place;
    }
    return profile;
}

static void profile_free(Profile *profile)
{
    for (int op = 0; op < profile->places; op++)
        ARRAY_FREE(&profile->uses[op]);
    g_free(profile->uses);
    g_free(profile->live);
}

int pressure_peak(const Body *body, RegisterFile file)
{
    Profile profile = profile_create(body, file);
    const int peak = profile.live[profile.peak_place];
    profile_free(&profile);
    return peak;
}

static void consider(Gap *best, Gap gap)
{
    if (gap.worth > best->worth)
        *best = gap;
}

// `worth_before` sums the worth of all places before each.
static Gap best_gap_over(const Body *body, RegisterFile file, const Profile *profile, int place,
                         const int *worth_before)
{
    Gap best = {0};
    for (int op = 0; op < place; op++) {
        const IntArray *uses = &profile->uses[op];
        int next = 0;
        while (next < uses->count && uses->items[next] <= place)
            next++;
        if (next == uses->count || body_is_induction(body, op))
            continue;
        const int start = next > 0 ? uses->items[next - 1] : op;
        const int end = uses->items[next];
        if (start < place && place < end - 1 && end - start >= SHORTEST_GAP)
            consider(&best, (Gap){{.op = op},
                                  end,
                                  (double)(worth_before[end - 1] - worth_before[start + 1]) /
                                      body_split_cost(body, op)});
    }
    for (RegisterSet set = body_invariants(body) & file_registers(file); set; set &= set - 1) {
        const int reg = register_set_first(set);
        consider(&best,
                 (Gap){.value = {.op = INVARIANT, .reg = reg},
                       .worth = (double)worth_before[profile->places] / body_reloads(body, reg)});
    }
    return best;
}

static Gap best_gap(const Body *body, RegisterFile file, int limit)
{
    Profile profile = profile_create(body, file);
    g_autofree int *worth_before = g_new0(int, profile.places + 1);
    for (int place = 0; place < profile.places; place++)
        worth_before[place + 1] =
            worth_before[place] + (profile.live[place] > limit ? CROWDED_WORTH : 1);
    Gap best = {0};
    if (profile.live[profile.peak_place] > limit)
        best = best_gap_over(body, file, &profile, profile.peak_place, worth_before);
    profile_free(&profile);
    return best;
}

void pressure_limit(Body *body, RegisterFile file, int limit)
{
    // The other half of the red zone is left to the prologue and the epilogues.
    while (body->saved_bytes < body->function->red_zone / 2) {
        const Gap gap = best_gap(body, file, limit);
        if (gap.worth == 0)
            return;
        if (gap.value.op == INVARIANT)
            body_save_invariant(body, gap.value.reg);
        else
            body_split_value(body, gap.value.op, gap.end);
    }
}
