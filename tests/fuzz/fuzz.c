#include "tests/fuzz/fuzz.h"

#include "isa/machine/machine_file.h"
#include "support/file.h"

#include <stdio.h>

static const char input_path[] = "input";

const char *fuzz_save(const uint8_t *data, size_t size)
{
    // Truncating a file that holds data makes some file systems write it to the disk.
    remove(input_path);
    FILE *stream = fopen(input_path, "wbe");
    REQUIRE(stream && (size == 0 || fwrite(data, size, 1, stream) == 1));
    REQUIRE(fclose(stream) == 0);
    return input_path;
}

char *fuzz_text(const uint8_t *data, size_t size)
{
    g_autoptr(GString) ended = g_string_new_len((const char *)data, (gssize)size);
    g_autoptr(GBytes) bytes = g_bytes_new_static(ended->str, size);
    Error error;
    return file_decode_text(input_path, bytes, &error);
}

GBytes *fuzz_sample(const char *path)
{
    Error error;
    GBytes *bytes = file_read(path, G_MAXINT, &error);
    if (!bytes)
        g_error("%s", error.message);
    return bytes;
}

Machine fuzz_machine(const char *name)
{
    Machine machine;
    Error error;
    REQUIRE(machine_load(name, NULL, &machine, &error));
    return machine;
}

void fuzz_require_message(const Error *error)
{
    REQUIRE(error->status != EXIT_OK && strstr(error->message, "error: "));
}
