// Messages between Slotwise's processes: a line of JSON over a socket. Text and code both travel as
// base64, since neither need be UTF-8.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

// Both fail if the other side has gone.
bool message_send(int channel, const json_t *message);
json_t *message_receive(int channel);

// NULL leaves the key out.
void message_set_text(json_t *message, const char *key, const char *text);
void message_set_bytes(json_t *message, const char *key, GBytes *bytes);

// Both are NULL if the key is missing. Free the text with g_free.
char *message_text(const json_t *message, const char *key);
GBytes *message_bytes(const json_t *message, const char *key);
