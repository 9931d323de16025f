// A web is a connected set of instructions on integer vectors that are wider than a register. All
// of it gets one layout, so that none of its values has to be rearranged for its users.
#pragma once

#include "target/ir/pointer_map.h"
#include "target/packed/values.h"

typedef struct MemberFacts {
    int demanded_bits; // no user looks at a higher bit of an element
    bool is_summed;    // nothing matters but the sum of all its elements
} MemberFacts;

typedef struct Web {
    ValueArray members; // each after those that it uses, but for phis
    PointerIndex numbers;
    MemberFacts *facts;
} Web;

typedef ARRAY(Web) WebArray;

// Those with 8-bit or 16-bit data.
WebArray webs_find(LLVMValueRef function, int lanes);
void web_free(Web *web);

// NULL for any other value.
const MemberFacts *web_facts(const Web *web, LLVMValueRef value);

// A load or store of consecutive elements.
typedef struct VectorAccess {
    LLVMValueRef instruction;
    LLVMValueRef data; // what is stored, or the load itself
    LLVMValueRef address;
    LLVMValueRef mask; // or NULL
    unsigned alignment;
    bool is_store;
} VectorAccess;

bool vector_access_read(LLVMValueRef instruction, VectorAccess *access);

// How the instruction combines a vector's elements into a scalar; COMPUTES_OTHER if it does not. A
// mask that is cast to an integer only to be compared with zero counts as an `or`.
Computation reduction_of(LLVMValueRef instruction);
const char *reduction_intrinsic(Computation computation); // NULL if there is none
