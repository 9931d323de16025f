#include "pipeline/opencl/common/protocol.h"

#include <string.h>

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
