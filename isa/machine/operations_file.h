// The [operation NAME] sections of a machine file.
#pragma once

#include "isa/machine/defined_operations.h"
#include "support/ini_file.h"

// A later layer may change single keys of an operation, and may add the unit that it names, so
// nothing is checked against the machine until all is read.
typedef struct OperationSection {
    char *name;
    char *computes; // these two are NULL until they are given
    char *unit;
    int latency;
    bool by_lane;
    bool warns;
    Location where;
    Location unit_given;
} OperationSection;

typedef struct OperationsReader {
    Machine *machine;
    ARRAY(OperationSection) sections;
} OperationsReader;

// Also [NAME] for an operation that has been read, so that `--set NAME.latency=2` works.
bool operations_reader_takes(const OperationsReader *reader, const char *section);
bool operations_reader_read(OperationsReader *reader, const IniSection *section, Error *error);

// After the machine has been replaced by the one named at `where`.
void operations_reader_adopt(OperationsReader *reader, Location where);

// Gives the machine its table of operations.
bool operations_reader_finish(const OperationsReader *reader, Error *error);
void operations_reader_clear(OperationsReader *reader);

// One [operation] section; `machine` names its unit.
void operation_append_text(const OperationDefinition *definition, const Machine *machine,
                           GString *text);
void operations_append_text(const Machine *machine, GString *text);
