// A range of positions in a row, whose ends may be known only at run time.
#pragma once

#include "target/ir/pointer_map.h"
#include "vectorize/group/row.h"

typedef struct Span {
    int low; // the part that is known now; `high` is not included
    int high;
    // Takes a row function's parameters and returns a further {low, high}; NULL if there is none.
    LLVMValueRef bounds;
    bool moving_low; // whether `bounds` can raise the one, or lower the other
    bool moving_high;
    bool can_vanish; // some rows may lie outside as a whole
} Span;

enum { MAX_LIMIT_TERMS = 5 };

typedef struct LimitTerm {
    LLVMValueRef value; // a 32-bit integer that is the same along the row
    bool is_signed;
    bool negated;
} LimitTerm;

// position < threshold, or position >= threshold, for a sum that does not wrap.
typedef struct Limit {
    bool upper;
    int64_t constant;
    LimitTerm terms[MAX_LIMIT_TERMS];
    int term_count;
} Limit;

// Narrows a span by facts about one row function, copying the code that they need out of it.
typedef struct SpanBuilder {
    Span span;
    LLVMValueRef function;
    LLVMBuilderRef builder;
    ValueMap copies;
    PointerIndex invariance; // what span_is_invariant has answered
    LLVMValueRef low;
    LLVMValueRef high;
    LLVMValueRef holds;
} SpanBuilder;

SpanBuilder span_start(LLVMValueRef row_function, Span outer);

// Whether a value is the same along the row, and safe to compute before it.
bool span_is_invariant(SpanBuilder *builder, LLVMValueRef value);

void span_limit(SpanBuilder *builder, const Limit *limit);
// Empties the span in rows where an invariant condition does not have the value.
void span_require(SpanBuilder *builder, LLVMValueRef condition, bool value);
Span span_finish(SpanBuilder *span);
