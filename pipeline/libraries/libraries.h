// Linking with the libraries that run on the core. They are installed as archives of
// machine-neutral bitcode; a member is compiled for a machine when a program first needs it, and
// kept in the cache.
#pragma once

#include "isa/link/linker.h"
#include "support/passes.h"

#include <llvm-c/Types.h>

typedef struct LibraryChoice {
    const char *scheduler;      // a built-in scheduler's name; NULL and plug-ins mean "auto"
    const char *assigner;       // the same for --assign
    const PassSettings *passes; // members get its heuristics and the back end's switches
    // Installed libraries to search first, such as {"OpenCL", NULL}; or NULL. The run-time support,
    // the software arithmetic and the C library are always searched.
    const char *const *extra;
    const char *const *llvm_options; // those that this process has set, or NULL
} LibraryChoice;

typedef struct Libraries Libraries;

// The choice's names must outlive the libraries.
Libraries *libraries_open(const Machine *target, const LibraryChoice *choice);
void libraries_close(Libraries *libraries);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Libraries, libraries_close)

LinkLibrary *libraries_for_linker(Libraries *libraries);

// These two leave it to the linker to report a damaged library.
bool libraries_define(Libraries *libraries, const char *symbol);
// The IR of the member that defines the symbol, or NULL.
LLVMModuleRef libraries_module_of(Libraries *libraries, LLVMContextRef context, const char *symbol);

// link_program with the libraries as `options->library`; `options->machine` must be set. Only what
// is referred to is linked: a program whose entry is not _start gets no C start-up code.
GBytes *libraries_link(const LinkOptions *options, const LibraryChoice *choice, Error *error);

// Whether -lNAME names an installed library.
bool libraries_have(const char *name);
