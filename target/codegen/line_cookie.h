// LLVM hands an inline assembly statement's !srcloc number back with its errors. Our front end
// makes that number the source line, plus this mark, which another front end's numbers lack.
#pragma once

#include <stdint.h>

#define LINE_COOKIE_MARK (UINT64_C(1) << 62)
