// Local memory ends with its group, so once every load of it has been replaced by the value that
// was stored, the stores can go too.
#pragma once

#include "vectorize/kernel/compilation.h"

Transform remove_dead_locals;

bool function_uses_local_memory(LLVMValueRef function);
