// The versions of row functions that plans are made from, each built when it is first asked for.
#pragma once

#include "support/ir_listings.h"
#include "vectorize/group/plan.h"

typedef struct BodyRequest {
    LLVMValueRef row_function;
    Row row;
    int width;
    bool masked;
    bool aligned;       // the position is a multiple of the width
    bool without_lanes; // the work-items are interleaved as scalar code
    bool in_lockstep;   // they are a sub-group, and must be widened
} BodyRequest;

typedef struct BuiltBody {
    BodyRequest request;
    RowBody body;
    RemarkArray remarks;
    IrListings listings;
} BuiltBody;

typedef struct Bodies {
    Compilation *compilation;
    ARRAY(BuiltBody) built;
    const char *refusal; // why the vectorizer last declined, or NULL
} Bodies;

// The body has no function if the vectorizer declines.
RowBody bodies_get(Bodies *bodies, BodyRequest request);

// Passes on what the vectorizer said about a body, and its listings.
void bodies_publish_remarks(const Bodies *bodies, const RowBody *body);

// Deletes the widened functions that the plan does not use.
void bodies_free(Bodies *bodies, const ItemPlan *chosen);
