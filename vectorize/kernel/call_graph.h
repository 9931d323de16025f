// The functions that a kernel calls, directly or not.
#pragma once

#include "target/ir/ir.h"
#include "target/ir/pointer_map.h"

typedef struct CallGraph {
    ValueArray functions; // those with a body, each after all that it calls; the root is last
    PointerSet reached;
    LLVMValueRef recursive_call; // a call that closes a cycle, or NULL
} CallGraph;

CallGraph call_graph_from(LLVMValueRef root);
// Whether one of its functions uses a variable or calls a function, also by way of other constants.
bool call_graph_uses(const CallGraph *graph, LLVMValueRef constant);
bool call_graph_uses_sub_groups(const CallGraph *graph);
void call_graph_free(CallGraph *graph);
