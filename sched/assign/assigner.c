#include "sched/assign/assigner.h"

#include "sched/assign/assigner_plugin.h"
#include "sched/assign/bottom_up.h"
#include "sched/assign/least_ii.h"
#include "sched/assign/partition.h"
#include "sched/assign/unified.h"
#include "sched/assign/verdict.h"
#include "support/text.h"

#include <glib.h>

// Bounds on compile time. One word more matters less to a long loop than its registers do.
enum { EXACT_CONFLICTS = 10000, LOOP_SEEDS = 3, MOST_RESEEDED_OPS = 300 };

const char *const assigner_names[ASSIGNER_PLUGIN + 1] = {"auto",      "none",  "bug", "uas",
                                                         "partition", "exact", NULL};

bool assigner_open(const char *name, Assigner *assigner, Error *error)
{
    static const PluginKind kind = {"cluster plug-in", "slotwise_assign", "slotwise_clusters.h"};
    const int found = name ? text_find(name, assigner_names) : ASSIGNER_AUTO;
    *assigner = (Assigner){.kind = found >= 0 ? (AssignerKind)found : ASSIGNER_PLUGIN,
                           .conflicts = EXACT_CONFLICTS};
    if (found >= 0)
        return true;
    if (!strpbrk(name, "/.")) {
        error_at(error, EXIT_BAD_INPUT, (Location){"--assign", 0}, "unknown strategy '%s'", name);
        return error_suggest(error, name, assigner_names);
    }
    assigner->plugin = plugin_open(name, &kind, error);
    return assigner->plugin != NULL;
}

void assigner_close(Assigner *assigner)
{
    plugin_close(assigner->plugin);
    *assigner = (Assigner){0};
}

static int *assign_by_all(const AssignProblem *problem, int floor)
{
    BestAssignment best = {0};
    best_assignment_offer(&best, problem, assignment_create(problem));
    best_assignment_offer(&best, problem, assign_by_partition(problem, 0));
    if (best.verdict.words > floor) {
        best_assignment_offer(&best, problem, assign_unified(problem));
        best_assignment_offer(&best, problem, assign_bottom_up(problem));
    }
    const bool reseeds = problem->is_loop && assign_op_count(problem) <= MOST_RESEEDED_OPS;
    for (uint32_t seed = 1; reseeds && seed < LOOP_SEEDS && best.verdict.words > floor; seed++)
        best_assignment_offer(&best, problem, assign_by_partition(problem, seed));
    return best.cluster;
}

// NULL leaves the problem to `auto`.
static int *assign_by_one(const Assigner *assigner, const AssignProblem *problem)
{
    switch (assigner->kind) {
    case ASSIGNER_NONE:
        return assignment_create(problem);
    case ASSIGNER_BUG:
        return assign_bottom_up(problem);
    case ASSIGNER_UAS:
        return assign_unified(problem);
    case ASSIGNER_PARTITION:
        return assign_by_partition(problem, 0);
    case ASSIGNER_PLUGIN:
        return assign_by_plugin(assigner->plugin, problem);
    default:
        return NULL;
    }
}

Assignment assigner_run(const Assigner *assigner, const AssignProblem *problem)
{
    Assignment assignment = {assign_by_one(assigner, problem), assign_lower_bound(problem)};
    if (!assignment.cluster)
        assignment.cluster = assign_by_all(problem, assignment.floor);
    if (assigner->kind == ASSIGNER_EXACT && problem->is_loop)
        assignment.floor = assign_least_ii(problem, assigner->conflicts, assignment.cluster);
    assignment_settle(problem, assignment.cluster);
    return assignment;
}
