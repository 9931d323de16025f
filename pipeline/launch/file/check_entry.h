// The lines of a [check] section.
#pragma once

#include "pipeline/launch/file/template.h"

typedef struct CheckEntry {
    const char *buffer;
    Location where;
    bool skip;
    const char *expected_path;
    const Expression *tolerance; // one or two bounds
    const Expression *ulps;
} CheckEntry;

typedef enum ReferenceKind {
    REFERENCE_SCALAR,
    REFERENCE_NONE,
    REFERENCE_OPENCL,
    REFERENCE_PROGRAM,
} ReferenceKind;

typedef struct Reference {
    ReferenceKind kind;
    Location where;
    const char *platform;         // a part of its name; "" for any
    const TemplatePiece *command; // of a program
} Reference;

bool check_entry_parse(Scanner *scanner, CheckEntry *entry);
bool reference_parse(Scanner *scanner, Reference *reference);
