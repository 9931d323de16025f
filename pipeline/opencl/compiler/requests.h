// The compiler's side of pipeline/opencl/common/protocol.h.
#pragma once

#include "pipeline/kernel/kernel_compile.h"
#include "pipeline/opencl/common/protocol.h"

// `settings` names all that `options` were made from besides the machine, for the cache; with NULL
// the cache is left alone.
json_t *compile_request_answer(const json_t *request, const KernelOptions *options,
                               const char *settings);
