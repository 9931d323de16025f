// The columns of results.csv and loops.csv, for the code that writes them and that which reads
// them.
#pragma once

#include <stdbool.h>

enum { RESULTS_FORMAT_VERSION = 1 };

#define RESULTS_FILE "results.csv"
#define BASELINE_FILE "baseline.csv"
#define LOOPS_FILE "loops.csv"
#define REPEAT_FILE "repeat.ini"
#define MANIFEST_FILE "sweep.json"
#define REPORT_FILE "report.html"
#define EXPLANATIONS_FOLDER "explanations"
#define PLOTS_FOLDER "plots"

// The axes of a sweep: what tells one run from another. The first five are in every sweep.
typedef enum AxisKind {
    AXIS_BENCH,
    AXIS_MACHINE,
    AXIS_WG,
    AXIS_METHOD,
    AXIS_SCHED,
    AXIS_ASSIGN,
    AXIS_PRESET,
    AXIS_OPT,
    AXIS_DISABLE,
    AXIS_PROFILE_USE,
    AXIS_COST_MODEL,
    AXIS_CHOICES,
    AXIS_PASS_PLUGIN,
    AXIS_TECHNOLOGY,
    AXIS_SET,       // the column is set.KEY
    AXIS_HEURISTIC, // the column is heuristic.NAME
    AXIS_PARAM,     // the column is param.NAME
    AXIS_KIND_COUNT,
    FIXED_AXIS_COUNT = AXIS_ASSIGN,
} AxisKind;

// NULL-terminated. Each is also an option of `slotwise run`, and a key of an experiment file.
extern const char *const axis_names[AXIS_KIND_COUNT + 1];

// Whether a column is an axis, and which.
bool axis_of_column(const char *column, AxisKind *kind);

// A column's name without its "set.", "heuristic." or "param.".
const char *axis_short_name(const char *column);

typedef enum ColumnType { COLUMN_TEXT, COLUMN_COUNT, COLUMN_REAL, COLUMN_FRACTION } ColumnType;

// Named as in the JSON of --stats.
typedef struct Column {
    const char *name;
    ColumnType type;
} Column;

typedef enum RunColumn {
    RUN_CYCLES,
    RUN_WORDS,
    RUN_OPS,
    RUN_OCCUPANCY,
    RUN_CHECK, // the axes beyond the first five follow it
    RUN_KERNEL_OCCUPANCY,
    RUN_CODE_SIZE,
    RUN_MEMORY_STALLS,
    RUN_MEMORY_BYTES,
    RUN_SLOT_OPS,
    RUN_CLUSTER_COPIES,
    RUN_COMPUTE_SHARE, // from here to RUN_FLITS, of a manycore
    RUN_TRANSFER_SHARE,
    RUN_BARRIER_SHARE,
    RUN_IDLE_SHARE,
    RUN_MASTER_SHARE,
    RUN_OFF_CYCLES,
    RUN_INTERRUPTS,
    RUN_FLITS,
    RUN_AREA,
    RUN_ENERGY,
    RUN_REFERENCE, // from here on, also of runs that have no figures
    RUN_WARNINGS,
    RUN_OUTPUT,   // from here on, not from --stats: a digest of what no outside reference passed
    RUN_BASELINE, // the scalar machine that the run is compared with
    RUN_FIXED_PARAMS, // those of the benchmark's [params] section
    RUN_REASON,
    RUN_EXPLANATION,
    RUN_COLUMN_COUNT
} RunColumn;

typedef enum LoopColumn {
    LOOP_ID,
    LOOP_LINE,
    LOOP_II,
    LOOP_ITEMS,
    LOOP_RES_MII,
    LOOP_REC_MII,
    LOOP_STAGES,
    LOOP_MAX_LIVE,
    LOOP_SPILLS,
    LOOP_OPTIMAL,
    LOOP_CYCLES,
    LOOP_SOURCE_MII,
    LOOP_RAW_II,
    LOOP_RAW_MAX_LIVE,
    LOOP_REPAIRS,
    LOOP_ENERGY,
    LOOP_CLUSTER_COPIES,
    LOOP_CODE_WORDS,
    LOOP_CAUSE,
    LOOP_COLUMN_COUNT
} LoopColumn;

extern const Column run_columns[RUN_COLUMN_COUNT];
extern const Column loop_columns[LOOP_COLUMN_COUNT];

#define FORMAT_COLUMN "format"
#define WARNING_SEPARATOR " | "
#define BASELINE_MACHINE "urisc"

// The `check` column. Only the first two have figures.
typedef enum Check {
    CHECK_PASS,
    CHECK_NONE,
    CHECK_SKIPPED, // the combination does not apply
    CHECK_FAIL,    // the result is wrong
    CHECK_ERROR,
    CHECK_TIMEOUT,
    CHECK_COUNT
} Check;

extern const char *const check_names[CHECK_COUNT + 1];

bool check_has_figures(Check check);
bool check_is_failure(Check check);
