// The operations as TableGen's JSON describes them.
#pragma once

#include "isa/operations/meaning.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

enum { RECORD_MAX_SOURCES = 4 };

typedef enum FieldKind {
    FIELD_SCALAR,
    FIELD_VECTOR,
    FIELD_IMMEDIATE,
    FIELD_LANE,
    FIELD_TARGET
} FieldKind;

typedef struct RecordField {
    const char *name; // as in the operation's text; NULL if there is no such operand
    const char *type; // "GPR", "simm14"...
    FieldKind kind;
    int position;
    int width;
    bool is_signed;
} RecordField;

// An expression, shared by the records that have it for the same action.
typedef struct RecordMeaning {
    const char *name; // the shortest of their mnemonics
    const char *action;
    Meaning *compiled;
} RecordMeaning;

// Its strings belong to the JSON.
typedef struct OperationRecord {
    const char *name;
    const char *mnemonic;
    const char *text;
    const char *action;
    const char *unit;
    const char *summary;
    const RecordMeaning *meaning; // or NULL
    int access_bytes;
    bool sign_extends;
    bool is_speculative;
    const char *options; // with spaces between them
    uint64_t mask;       // the bits that are not operands,
    uint64_t match;      // and what they must be
    RecordField result;
    RecordField sources[RECORD_MAX_SOURCES];
} OperationRecord;

typedef struct InstructionSet {
    OperationRecord *records; // by `match`
    int count;
    RecordMeaning *meanings;
    int meaning_count;
} InstructionSet;

// False after a message on stderr. The set is to be freed in either case.
bool instruction_set_read(const json_t *root, InstructionSet *set);
void instruction_set_free(InstructionSet *set);

// Each writes one of the generated files.
void write_forms(const InstructionSet *set, GString *text);
void write_meanings(const InstructionSet *set, GString *text);
void write_patterns(const InstructionSet *set, GString *text);
void write_manual_table(const InstructionSet *set, GString *text);

// Writes "MaskBits" as "MASK_BITS", after the prefix.
void write_constant(GString *text, const char *prefix, const char *name);
