// Expressions that C spells in `int`, but whose operands and result fit narrower parts, although
// what lies between them does not: clamps, averages, distances and high products.
#pragma once

#include "target/packed/parts.h"

// False if the member ends none of them.
bool pack_idiom(Packer *packer, LLVMValueRef member);
