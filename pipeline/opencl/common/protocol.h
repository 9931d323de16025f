// How the platform talks to its compiler, `slotwise opencl-compile`: one JSON object on the child's
// standard input, and one back on its standard output. Text and code both travel as base64, since
// neither need be UTF-8.
#pragma once

#include "pipeline/opencl/runtime/backend.h"

#include <glib.h>
#include <jansson.h>

#define COMPILE_COMMAND "opencl-compile"

enum { PROTOCOL_VERSION = 1 };

// Every request has `version`, `options` and `machine`, and every reply `outcome`, `log` and
// `code`.
//
// A build has `type`, and either `source` with `headers` (each a `name` and a `text`) or `inputs`
// (each a `code`). Its code is bitcode, and an executable also gets `descriptions`.
//
// A kernel's request has `kernel`, `group` and the `code` of its executable, and gets back a linked
// program.

// NULL leaves the key out.
void message_set_text(json_t *message, const char *key, const char *text);
void message_set_bytes(json_t *message, const char *key, GBytes *bytes);

// Both are NULL if the key is missing. Free the text with g_free.
char *message_text(const json_t *message, const char *key);
GBytes *message_bytes(const json_t *message, const char *key);
