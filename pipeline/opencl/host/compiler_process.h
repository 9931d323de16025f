// The compiler runs in a child process, so that nothing it does can end the host program.
#pragma once

#include "pipeline/opencl/common/protocol.h"

// Completes the request, which it takes over, and returns the reply. If the child gives none, that
// is a failed build whose log says why.
json_t *compiler_process_ask(json_t *request, const char *build_options);

BuildOutcome reply_outcome(const json_t *reply);
