// The strategies of cluster assignment that --assign names.
#pragma once

#include "sched/assign/problem.h"
#include "support/plugin.h"

C_LINKAGE_BEGIN

typedef enum AssignerKind {
    ASSIGNER_AUTO,
    ASSIGNER_NONE,
    ASSIGNER_BUG,
    ASSIGNER_UAS,
    ASSIGNER_PARTITION,
    ASSIGNER_EXACT,
    ASSIGNER_PLUGIN,
} AssignerKind;

extern const char *const assigner_names[ASSIGNER_PLUGIN + 1]; // NULL-terminated

// A zeroed one is `auto`.
typedef struct Assigner Assigner;
struct Assigner {
    AssignerKind kind;
    int conflicts;  // the solver's budget for each question
    Plugin *plugin; // or NULL
};

// `name` is a built-in strategy, the path of a plug-in, or NULL for "auto". On failure there is
// nothing to close.
bool assigner_open(const char *name, Assigner *assigner, Error *error);
void assigner_close(Assigner *assigner);

typedef struct Assignment {
    int *cluster; // by op, settled; free it with g_free
    int floor;    // no assignment allows a loop a smaller II, or a block fewer words
} Assignment;

Assignment assigner_run(const Assigner *assigner, const AssignProblem *problem);

C_LINKAGE_END
