#include "target/ir/access_metadata.h"

#include "target/ir/ir.h"

#include <glib.h>

static const char *const kinds[] = {"llvm.access.group", "alias.scope", "noalias"};

void copy_access_metadata(LLVMValueRef from, LLVMValueRef to)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        ir_set_metadata(to, kinds[i], ir_metadata(from, kinds[i]));
}

bool same_access_metadata(LLVMValueRef left, LLVMValueRef right)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (ir_metadata(left, kinds[i]) != ir_metadata(right, kinds[i]))
            return false;
    return true;
}
