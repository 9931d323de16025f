// reference BENCHMARK PARAMETER=VALUE... FOLDER: computes a built-in benchmark's result on the
// host, in the files FOLDER/BUFFER.bin. A launch file's [check] section runs it.
#include "bench/reference/reference.h"

#include "support/array.h"
#include "support/file.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct Buffer {
    char *path;
    void *data;
    size_t size;
} Buffer;

struct Reference {
    char *const *parameters;
    int parameter_count;
    const char *folder;
    ARRAY(Buffer) buffers;
};

typedef struct NamedReference {
    const char *name;
    void (*compute)(Reference *run);
} NamedReference;

static const NamedReference references[] = {
#define REFERENCE(name) {#name, reference_##name},
#include "bench/reference/references.def"
#undef REFERENCE
};

int reference_parameter(const Reference *run, const char *name)
{
    const size_t length = strlen(name);
    for (int i = 0; i < run->parameter_count; i++) {
        const char *word = run->parameters[i];
        int64_t value;
        if (strncmp(word, name, length) == 0 && word[length] == '=' &&
            text_to_integer(word + length + 1, INT32_MIN, INT32_MAX, &value))
            return (int)value;
    }
    Error error;
    error_set(&error, EXIT_BAD_INPUT, "the reference needs %s=NUMBER", name);
    exit(error_report(&error));
}

void *reference_buffer(Reference *run, const char *name, size_t size)
{
    Error error;
    Buffer buffer = {.path = g_strdup_printf("%s/%s.bin", run->folder, name)};
    GBytes *bytes = file_read(buffer.path, size, &error);
    if (!bytes)
        exit(error_report(&error));
    buffer.data = g_bytes_unref_to_data(bytes, &buffer.size);
    ARRAY_PUSH(&run->buffers, buffer);
    if (buffer.size != size) {
        error_set(&error, EXIT_BAD_INPUT, "the reference expects %zu bytes in '%s', not %zu", size,
                  name, buffer.size);
        exit(error_report(&error));
    }
    return buffer.data;
}

static bool write_back_and_free(Reference *run, Error *error)
{
    bool ok = true;
    for (int i = 0; i < run->buffers.count; i++) {
        const Buffer *buffer = &run->buffers.items[i];
        ok = ok && file_write(buffer->path, buffer->data, buffer->size, error);
        g_free(buffer->path);
        g_free(buffer->data);
    }
    ARRAY_FREE(&run->buffers);
    return ok;
}

int main(int argc, char **argv)
{
    Error error;
    for (size_t i = 0; argc >= 3 && i < G_N_ELEMENTS(references); i++) {
        if (strcmp(argv[1], references[i].name) != 0)
            continue;
        Reference run = {
            .parameters = argv + 2, .parameter_count = argc - 3, .folder = argv[argc - 1]};
        references[i].compute(&run);
        return write_back_and_free(&run, &error) ? EXIT_OK : error_report(&error);
    }
    error_set(&error, EXIT_BAD_INPUT, "usage: reference BENCHMARK PARAMETER=VALUE... FOLDER");
    return error_report(&error);
}
