// The passes that stock `opt` can load; docs/vectorizer.md lists them and their parameters.
#pragma once

#include "support/error.h"

#include <llvm-c/Types.h>

C_LINKAGE_BEGIN

// `pass` is one element of a pipeline, such as "slotwise-wfv<width=8;masked>".
bool opt_pass_exists(const char *pass);
bool opt_pass_run(const char *pass, LLVMModuleRef module, Error *error);

C_LINKAGE_END
