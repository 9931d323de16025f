// The ways to compute a value from at most three others. For r = (x + y) >> 1 & z they are {r},
// {(x + y) >> 1, z}, {x + y, z} and {x, y, z}. The instructions between a cut and the value are its
// cone. Cong, Wu and Ding, "Cut ranking and pruning", FPGA 1999.
#pragma once

#include "isa/machine/defined_operations.h"
#include "target/ir/ir.h"

// Constants are no leaves, and a splat stands for its scalar.
typedef struct Cut {
    int count;
    LLVMValueRef leaves[MEANING_SOURCES];
    int depth; // of the cone
} Cut;

typedef ARRAY(Cut) CutArray;

typedef struct CutFinder {
    const Machine *machine;
    int max_depth;
    int max_cuts;      // of one value
    GHashTable *known; // value to CutArray
} CutFinder;

CutFinder cut_finder_create(const Machine *machine, int max_depth, int max_cuts);
void cut_finder_free(CutFinder *finder);

// The shallowest first. Ask in the order of the code, or the search recurses as deep as the code's
// chains are long. No value that it has seen may be deleted.
const CutArray *cuts_of(CutFinder *finder, LLVMValueRef value);

bool cut_has(const Cut *cut, LLVMValueRef value);
bool cut_merge(const Cut *left, const Cut *right, Cut *merged); // false if that has too many leaves

// Whether it is integer arithmetic, by lane if on vectors, that fragment.h can put into terms.
bool is_cone_instruction(const Machine *machine, LLVMValueRef value);

// The scalar in all lanes of a splat, and otherwise the value itself.
LLVMValueRef scalar_behind(LLVMValueRef value);
