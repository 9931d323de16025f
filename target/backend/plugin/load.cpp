// Registers the target as soon as a stock LLVM tool loads this library.
#include "target/codegen/codegen.h"

__attribute__((constructor)) static void registerTarget()
{
    codegen_register_target();
}
