// Run by the build: turns the operations, as JSON from llvm-tblgen, into the decoder's C tables and
// the manual's table.
#include "isa/decode/generator/records.h"

#include <stdio.h>

static bool write_file(const char *path, void (*write)(const Record *, size_t, GString *),
                       const Record *records, size_t count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    write(records, count, text);
    if (!g_file_set_contents(path, text->str, (gssize)text->len, &error))
        fprintf(stderr, "error: %s\n", error->message);
    return !error;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "usage: %s OPERATIONS.json TABLES.inc TABLE.md\n", argv[0]);
        return EXIT_FAILURE;
    }
    json_error_t error;
    json_auto_t *root = json_load_file(argv[1], 0, &error);
    if (!root) {
        fprintf(stderr, "%s:%d: error: %s\n", argv[1], error.line, error.text);
        return EXIT_FAILURE;
    }
    size_t count;
    g_autofree Record *records = records_read(root, &count);
    const bool ok = records && write_file(argv[2], records_write_c_tables, records, count) &&
                    write_file(argv[3], records_write_manual_table, records, count);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
