#include "vectorize/arithmetic/arithmetic.h"

bool arithmetic_lower_module(LLVMModuleRef module, const ArithmeticOptions *options)
{
    (void)module;
    (void)options;
    return false;
}
