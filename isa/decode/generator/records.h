// The operations as TableGen's JSON describes them.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { RECORD_BITS = 32, RECORD_MAX_SOURCES = 4 };

typedef enum FieldKind {
    FIELD_SCALAR,
    FIELD_VECTOR,
    FIELD_IMMEDIATE,
    FIELD_LANE,
    FIELD_TARGET
} FieldKind;

typedef struct Field {
    const char *name; // as in the operation's text; NULL if there is no such operand
    const char *type; // "GPR", "simm14"...
    FieldKind kind;
    int position;
    int width;
    bool is_signed;
} Field;

// Its strings belong to the JSON.
typedef struct Record {
    const char *name;
    const char *mnemonic;
    const char *text;
    const char *action;
    const char *unit;
    const char *summary;
    int access_bytes;
    bool sign_extends;
    uint32_t mask;  // the bits that are not operands,
    uint32_t match; // and what they must be
    Field result;
    Field sources[RECORD_MAX_SOURCES];
} Record;

// Returns them by `match`, or NULL after a message on stderr.
Record *records_read(const json_t *root, size_t *count);

void records_write_c_tables(const Record *records, size_t count, GString *text);
void records_write_manual_table(const Record *records, size_t count, GString *text);
