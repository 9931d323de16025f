// A module as the bytes of a file.
#pragma once

#include <glib.h>
#include <llvm-c/Types.h>

GBytes *ir_module_bitcode(LLVMModuleRef module);
GBytes *ir_module_text(LLVMModuleRef module);
