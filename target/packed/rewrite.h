// Builds a web anew on packed registers. The old one is left as it is.
#pragma once

#include "target/packed/ranges.h"
#include "target/packed/web.h"

#include "isa/machine/machine.h"

// What the users outside the web are to have in place of a member. The new value is the operand of
// `holder`, a freeze that keeps it from looking unused.
typedef struct WebResult {
    LLVMValueRef member;
    LLVMValueRef holder;
} WebResult;

typedef ARRAY(WebResult) WebResultArray;

// `run` is that of columns.h.
WebResultArray web_rewrite(const Web *web, const Machine *machine, Ranges *ranges, int run);
