// Operations that are defined by an expression when a machine is read: those of its [operation]
// sections, and those that `mac` and `saturate` stand for. See docs/own-operations.md.
#pragma once

#include "isa/machine/operations.h"

#include <glib.h>

C_LINKAGE_BEGIN

enum { MAX_OWN_OPERATIONS = 64, OPERATION_NAME_SIZE = 32, NO_FORM = -1 };

// What an [operation] section says.
typedef struct OperationDefinition {
    const char *name; // as it was typed; the mnemonic is in lower case
    const char *computes;
    Unit unit;
    int latency; // 0 if it is the unit's
    bool by_lane;
    bool is_quiet; // it draws no warnings
} OperationDefinition;

typedef unsigned SourceSet; // bit n stands for source n

struct DefinedOperation {
    OperationDefinition definition;
    const Meaning *meaning;
    int source_count; // up to the last that its expression names
    bool is_own;      // it comes from a section, not from an option
    bool is_packed;   // it is one of packed_operations.def, which target/packed selects
    // Indexes into the table. A vector form is listed under those of its sources that are scalar
    // registers; all but the first may be NO_FORM, since the encoding has room for only so many.
    int scalar_form;
    int vector_forms[1 << MEANING_SOURCES];
};

extern const char *const operation_source_names[MEANING_SOURCES + 1]; // a, b, c and NULL

int meaning_source_count(const Meaning *meaning);

// By its name in any letter case; NULL if there is none.
const DefinedOperation *machine_find_defined(const Machine *machine, const char *name);

// The operations of the machine's sections, in their order. Returns how many there are.
int machine_own_operations(const Machine *machine, OperationDefinition own[MAX_OWN_OPERATIONS]);

static inline int defined_latency(const Machine *machine, const DefinedOperation *operation)
{
    return machine_form_latency(machine, &machine->operations->forms[operation->scalar_form]);
}

// For operation_table.c. Sets the table's `defined`, and appends their forms in 32 bits to `forms`,
// which has room for defined_forms_bound more. Every expression must compile.
int defined_forms_bound(int own_count);
void defined_forms_add(OperationTable *table, OperationForm *forms, OptionSet options,
                       const OperationDefinition *own, int own_count);

C_LINKAGE_END
