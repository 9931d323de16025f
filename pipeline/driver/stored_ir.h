// The unoptimized IR that an object carries, with the options that it was compiled with. With -flto
// the object is only a placeholder for it, which has the symbols but no code. Any other object has
// it beside its code, so that a copy of the program can be built to count its branches.
#pragma once

#include "isa/link/linker.h"
#include "pipeline/driver/module.h"

typedef struct StoredIr {
    LLVMModuleRef module; // its context owns it
    ModuleOptions options;
    OptLevel level;
    char *scheduler;
    char *assigner;
    char *disabled;   // as pass_settings_disabled_text gives it
    char *heuristics; // as heuristics_changed_text gives it
} StoredIr;

GBytes *stored_ir_pack(LLVMModuleRef module, const ModuleOptions *options,
                       const CodegenOptions *codegen);
bool stored_ir_unpack(LLVMContextRef context, const LinkInput *packed, StoredIr *stored,
                      Error *error);
// Adds its passes and heuristics to `passes`, whose own go first. A name that this release does not
// know is passed over.
void stored_ir_apply_tuning(const StoredIr *stored, PassSettings *passes);
void stored_ir_free(StoredIr *stored);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StoredIr, stored_ir_free)

// Makes the object that the module becomes carry the packed IR.
void stored_ir_attach(LLVMModuleRef module, GBytes *packed);

// What an object carries; NULL if nothing, or if it is no object.
GBytes *stored_ir_of(const LinkInput *object);
