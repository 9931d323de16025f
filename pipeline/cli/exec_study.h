// The explanation and the profiles of `slotwise exec`.
#pragma once

#include "pipeline/measure/totals.h"
#include "pipeline/opencl/common/settings.h"
#include "support/command_line.h"

// What the platform has left of the program's launches.
typedef struct ExecRecords {
    FILE *journal;
    const char *journal_path;
    const FigureTotals *totals;
    const PlatformSettings *settings;
    const char *captures; // the folder of their launch files, or NULL
} ExecRecords;

// Writes what --explain and --profile ask for.
bool exec_write_studies(const CommandLine *line, const ExecRecords *records, Error *error);
