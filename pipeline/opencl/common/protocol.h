// How the platform talks to its compiler, `slotwise opencl-compile`: one reply to each request.
#pragma once

#include "pipeline/messages/message.h"
#include "pipeline/opencl/runtime/backend.h"

#define COMPILE_COMMAND "opencl-compile"

enum {
    PROTOCOL_VERSION = 1,
    PROTOCOL_CHANNEL = 3, // the socket's descriptor in the compiler
};

// Every request has `version`, `options` and `machine`, and every reply `outcome`, `log` and
// `code`.
//
// A build has `type`, the host's working `folder`, and either `source` with `headers` (each a
// `name` and a `text`) or `inputs` (each a `code`). Its code is bitcode, and an executable also
// gets `descriptions`. If it `captures`, a source that includes files comes back with their text in
// it, as `whole_source`.
//
// A kernel's request has `kernel`, `group`, whether that is `partial`, whether it is for the
// `reference` build, and the `code` of its executable, and gets back a linked program; also its
// `remarks`, if it `explains`.
