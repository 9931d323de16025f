// LLVM's ORC JIT, for the processor that the simulator runs on.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct HostCompiler HostCompiler;

// NULL if LLVM cannot compile for this host.
HostCompiler *host_compiler_new(void);
void host_compiler_free(HostCompiler *compiler); // and all its code

// Optimizes, compiles and loads the module, which stays the caller's.
bool host_compiler_add(HostCompiler *compiler, LLVMModuleRef module);

// The address of a function that was added; 0 if it cannot be loaded.
uintptr_t host_compiler_find(HostCompiler *compiler, const char *name);
