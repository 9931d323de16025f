// What the steps of instrument_kernel share: the table of sites, and the calls that report them.
#pragma once

#include "pipeline/check/log_abi.h"
#include "pipeline/launch/launch_range.h"
#include "target/ir/ir.h"
#include "target/ir/pointer_map.h"

#include <llvm-c/DebugInfo.h>

typedef struct Probes {
    LLVMModuleRef module;
    LLVMValueRef kernel;
    ValueArray functions; // that the kernel reaches, with itself last
    PointerSet waiting;   // those of them that may reach a barrier
    bool has_generic_pointers;
    bool uses_sub_groups;
    Extent group;
    ARRAY(CheckSite) sites;
    GString *text;
} Probes;

// Adds a site at `where`, and returns it; the pointer lasts until the next is added.
CheckSite *probes_add_site(Probes *probes, SiteKind kind, Location where, const char *name);

// Builds a call of one of the probes' functions for the site that was added last. `value` is a
// pointer or an integer, and either operand may be NULL for 0.
void probes_build(const Probes *probes, LLVMBuilderRef builder, const char *function,
                  LLVMValueRef value, LLVMValueRef size);

// Builds a call of a function that takes `count` words and may give one.
LLVMValueRef probes_build_call(LLVMBuilderRef builder, const char *name, bool gives_word,
                               LLVMValueRef *arguments, int count);

// Puts the sites and their text into the module.
void probes_write_tables(const Probes *probes);

// The steps, in their order. The first three concern the program's own functions only.

// indices.c: probes the subscripts that could leave an array without leaving its variable.
void probe_indices(Probes *probes, LLVMValueRef function);
// variables.c: gives each struct that is passed by value a variable, which can then be watched.
void copy_value_parameters(LLVMValueRef function);
// undefined.c: gives undefined values the filler, and probes operations with an open result.
void fill_undefined_values(LLVMValueRef function);
void probe_open_results(Probes *probes, LLVMValueRef function);
// variables.c: moves all local variables, and the private ones that could be overrun, far apart.
bool move_variables(Probes *probes, Error *error);
// memory.c: probes loads, stores, copies and atomics.
void probe_accesses(Probes *probes, LLVMValueRef function);

// Built-in functions have no source lines.
static inline bool is_programs_own(LLVMValueRef function)
{
    return LLVMGetSubprogram(function) != NULL;
}

static inline uint64_t probes_size_of(LLVMValueRef function, LLVMTypeRef type)
{
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(LLVMGetGlobalParent(function)), type);
}

// The name that a variable or a member has in the source. Free it with g_free.
char *source_name_of(LLVMValueRef variable);
