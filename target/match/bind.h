// Makes the code's calls of defined operations fit the machine.
#pragma once

#include "isa/machine/defined_operations.h"

#include <llvm-c/Types.h>

// A call of an operation that the machine lacks becomes its expression, and `llvm.fma` becomes the
// fused operation if there is one. Returns whether the function has changed.
bool bind_operations(LLVMValueRef function, const Machine *machine);

// a * b + c, rounded once, on floats or vectors of them.
LLVMValueRef build_fused_multiply_add(LLVMBuilderRef builder, const DefinedOperation *fused,
                                      const LLVMValueRef floats[MEANING_SOURCES]);

// Adds the -D options that let C and OpenCL call each operation of a table as __op_NAME.
void add_operation_macros(GStrvBuilder *options, const OperationTable *table);

// Lets the products and sums of a module from the front end be fused if it was compiled with
// -cl-mad-enable, or with an option that implies it. Clang does so for the options of C.
void allow_requested_contraction(LLVMModuleRef module, const Machine *machine);
