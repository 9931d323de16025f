#include "pipeline/messages/message.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

bool message_send(int channel, const json_t *message)
{
    g_autofree char *line = json_dumps(message, JSON_COMPACT);
    if (!line)
        return false;
    const size_t length = strlen(line) + 1;
    line[length - 1] = '\n';
    for (size_t sent = 0; sent < length;) {
        const ssize_t count = send(channel, line + sent, length - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        sent += MAX(count, 0);
    }
    return true;
}

// The two sides take turns, so nothing follows a line's end.
json_t *message_receive(int channel)
{
    g_autoptr(GString) line = g_string_new(NULL);
    while (line->len == 0 || line->str[line->len - 1] != '\n') {
        char part[BUFSIZ];
        const ssize_t count = recv(channel, part, sizeof part, 0);
        if (count == 0 || (count < 0 && errno != EINTR))
            return NULL;
        g_string_append_len(line, part, MAX(count, 0));
    }
    return json_loadb(line->str, line->len, 0, NULL);
}

static void set_encoded(json_t *message, const char *key, const void *data, size_t size)
{
    g_autofree char *encoded = g_base64_encode(data, size);
    json_object_set_new(message, key, json_string(encoded));
}

void message_set_text(json_t *message, const char *key, const char *text)
{
    if (text)
        set_encoded(message, key, text, strlen(text));
}

void message_set_bytes(json_t *message, const char *key, GBytes *bytes)
{
    if (bytes)
        set_encoded(message, key, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

GBytes *message_bytes(const json_t *message, const char *key)
{
    const char *encoded = json_string_value(json_object_get(message, key));
    if (!encoded)
        return NULL;
    size_t size;
    guchar *data = g_base64_decode(encoded, &size);
    return g_bytes_new_take(data, size);
}

char *message_text(const json_t *message, const char *key)
{
    g_autoptr(GBytes) bytes = message_bytes(message, key);
    if (!bytes)
        return NULL;
    const size_t size = g_bytes_get_size(bytes);
    return g_strndup(size ? g_bytes_get_data(bytes, NULL) : "", size);
}
