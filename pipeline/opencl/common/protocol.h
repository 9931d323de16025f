// How the platform talks to its compiler, `slotwise opencl-compile`: a line of JSON over a socket,
// and a line back. Text and code both travel as base64, since neither need be UTF-8.
#pragma once

#include "pipeline/opencl/runtime/backend.h"

#include <glib.h>
#include <jansson.h>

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
// gets `descriptions`.
//
// A kernel's request has `kernel`, `group` and the `code` of its executable, and gets back a linked
// program.

// Both fail if the other side has gone.
bool message_send(int channel, const json_t *message);
json_t *message_receive(int channel);

// NULL leaves the key out.
void message_set_text(json_t *message, const char *key, const char *text);
void message_set_bytes(json_t *message, const char *key, GBytes *bytes);

// Both are NULL if the key is missing. Free the text with g_free.
char *message_text(const json_t *message, const char *key);
GBytes *message_bytes(const json_t *message, const char *key);
