// OpenCL's printf is not C's: it formats vectors.
#pragma once

#include <llvm-c/Core.h>

// Makes every call of printf one of __opencl_printf (in the system library), which gets the
// elements of a vector as so many promoted scalar arguments.
void printf_calls_lower(LLVMModuleRef module);
