#include "target/ir/serialize.h"

#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <string.h>

GBytes *ir_module_bitcode(LLVMModuleRef module)
{
    LLVMMemoryBufferRef buffer = LLVMWriteBitcodeToMemoryBuffer(module);
    GBytes *bytes = g_bytes_new(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMemoryBuffer(buffer);
    return bytes;
}

GBytes *ir_module_text(LLVMModuleRef module)
{
    char *text = LLVMPrintModuleToString(module);
    GBytes *bytes = g_bytes_new(text, strlen(text));
    LLVMDisposeMessage(text);
    return bytes;
}
