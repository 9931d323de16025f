// IR from a user's own front end.
#pragma once

#include "support/error.h"

#include <glib.h>
#include <llvm-c/Core.h>

// Reads text or bitcode, and refuses a module that is broken or made for another pointer size.
LLVMModuleRef ir_input_parse(LLVMContextRef context, const char *path, GBytes *contents,
                             Error *error);
