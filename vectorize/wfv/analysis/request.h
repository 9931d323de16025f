// What the whole-function vectorizer is asked to do; see wfv.h.
#pragma once

#include "isa/machine/machine.h"
#include "support/pass_runner.h"
#include "target/cost/likelihood.h"
#include "target/cost/model.h"
#include "vectorize/remarks.h"

#include <llvm-c/Core.h>

enum { WFV_MAX_WIDTH = 64 };

typedef enum WfvArgumentKind {
    WFV_UNIFORM, // the same in every lane
    WFV_STRIDED, // an integer or pointer; the widened function takes the value of lane 0
    WFV_VARYING, // the widened function takes a vector
} WfvArgumentKind;

typedef struct WfvArgument {
    WfvArgumentKind kind;
    int stride;    // from one lane to the next; in bytes for a pointer
    int alignment; // a power of two that divides an integer's value in lane 0; 0 if none is known
    bool is_local_id; // a hint: `id < n` is likely to be false in all lanes at once
    bool is_buffer;   // points to the start of a buffer: two such are equal, or do not overlap
} WfvArgument;

typedef struct WfvRequest {
    LLVMValueRef function;        // is not changed
    const WfvArgument *arguments; // one for each parameter
    int width;                    // a power of two from 2 to WFV_MAX_WIDTH, whatever the lanes
    // The widened function takes one more parameter, a <width x i1> of the lanes to run. At least
    // one must be set.
    bool masked;
    // A lane may depend on what a lower one does in an earlier access, as the iterations of a C
    // loop may. Accesses then keep their order unless their alias scopes part them. There are no
    // loops.
    bool keeps_order;
    // The lanes are a sub-group, whose calls (sub_group_calls.h) must meet the lanes that took the
    // same way through the source. They promise each other no progress.
    bool in_lockstep;
    bool is_whole; // the caller adds no vector code around it, so its lanes can be packed
    const Machine *machine;
    PassRunner *runner;
    RemarkArray *remarks; // may be NULL
    IrListings *listings; // may be NULL
    const char *kernel;   // its name in both
} WfvRequest;

static inline CostModel wfv_costs(const WfvRequest *request)
{
    return (CostModel){request->machine, pass_heuristics(request->runner)};
}

static inline ParameterRole wfv_role(const WfvArgument *argument)
{
    if (argument->kind == WFV_VARYING)
        return ROLE_DATA;
    return argument->is_local_id ? ROLE_LOCAL_ID : ROLE_POSITION;
}
