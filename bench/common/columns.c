#include "bench/common/columns.h"

#include <string.h>

const char *const axis_names[AXIS_KIND_COUNT + 1] = {
    "bench",       "machine",    "wg",      "method",      "sched",      "assign",
    "preset",      "opt",        "disable", "profile-use", "cost-model", "choices",
    "pass-plugin", "technology", "set",     "heuristic",   "param",      NULL};

const Column run_columns[RUN_COLUMN_COUNT] = {
    [RUN_CYCLES] = {"cycles", COLUMN_COUNT},
    [RUN_WORDS] = {"words", COLUMN_COUNT},
    [RUN_OPS] = {"ops", COLUMN_COUNT},
    [RUN_OCCUPANCY] = {"occupancy", COLUMN_FRACTION},
    [RUN_CHECK] = {"check", COLUMN_TEXT},
    [RUN_KERNEL_OCCUPANCY] = {"kernel_occupancy", COLUMN_FRACTION},
    [RUN_CODE_SIZE] = {"code_size", COLUMN_COUNT},
    [RUN_MEMORY_STALLS] = {"memory_stalls", COLUMN_COUNT},
    [RUN_MEMORY_BYTES] = {"memory_bytes", COLUMN_COUNT},
    [RUN_SLOT_OPS] = {"slot_ops", COLUMN_TEXT},
    [RUN_CLUSTER_COPIES] = {"cluster_copies", COLUMN_COUNT},
    [RUN_COMPUTE_SHARE] = {"compute_share", COLUMN_FRACTION},
    [RUN_TRANSFER_SHARE] = {"transfer_share", COLUMN_FRACTION},
    [RUN_BARRIER_SHARE] = {"barrier_share", COLUMN_FRACTION},
    [RUN_IDLE_SHARE] = {"idle_share", COLUMN_FRACTION},
    [RUN_MASTER_SHARE] = {"master_share", COLUMN_FRACTION},
    [RUN_OFF_CYCLES] = {"off_cycles", COLUMN_COUNT},
    [RUN_INTERRUPTS] = {"interrupts", COLUMN_COUNT},
    [RUN_FLITS] = {"flits", COLUMN_COUNT},
    [RUN_AREA] = {"area", COLUMN_REAL},
    [RUN_ENERGY] = {"energy_nj", COLUMN_REAL},
    [RUN_REFERENCE] = {"reference", COLUMN_TEXT},
    [RUN_WARNINGS] = {"warnings", COLUMN_TEXT},
    [RUN_OUTPUT] = {"output", COLUMN_TEXT},
    [RUN_BASELINE] = {"baseline", COLUMN_TEXT},
    [RUN_FIXED_PARAMS] = {"fixed_params", COLUMN_TEXT},
    [RUN_REASON] = {"reason", COLUMN_TEXT},
    [RUN_EXPLANATION] = {"explanation", COLUMN_TEXT},
};

const Column loop_columns[LOOP_COLUMN_COUNT] = {
    [LOOP_ID] = {"id", COLUMN_TEXT},
    [LOOP_LINE] = {"line", COLUMN_COUNT},
    [LOOP_II] = {"ii", COLUMN_COUNT},
    [LOOP_ITEMS] = {"items", COLUMN_COUNT},
    [LOOP_RES_MII] = {"res_mii", COLUMN_COUNT},
    [LOOP_REC_MII] = {"rec_mii", COLUMN_COUNT},
    [LOOP_STAGES] = {"stages", COLUMN_COUNT},
    [LOOP_MAX_LIVE] = {"max_live", COLUMN_TEXT},
    [LOOP_SPILLS] = {"spills", COLUMN_COUNT},
    [LOOP_OPTIMAL] = {"optimal", COLUMN_TEXT},
    [LOOP_CYCLES] = {"cycles", COLUMN_COUNT},
    [LOOP_SOURCE_MII] = {"source_mii", COLUMN_COUNT},
    [LOOP_RAW_II] = {"raw_ii", COLUMN_COUNT},
    [LOOP_RAW_MAX_LIVE] = {"raw_max_live", COLUMN_COUNT},
    [LOOP_CLUSTER_COPIES] = {"cluster_copies", COLUMN_COUNT},
    [LOOP_REPAIRS] = {"repairs", COLUMN_TEXT},
    [LOOP_ENERGY] = {"energy_nj", COLUMN_REAL},
    [LOOP_CODE_WORDS] = {"code_words", COLUMN_COUNT},
    [LOOP_CAUSE] = {"cause", COLUMN_TEXT},
};

const char *const check_names[CHECK_COUNT + 1] = {"pass",  "none",    "skipped", "fail",
                                                  "error", "timeout", NULL};

bool axis_of_column(const char *column, AxisKind *kind)
{
    for (*kind = AXIS_BENCH; *kind < AXIS_KIND_COUNT; ++*kind) {
        const size_t length = strlen(axis_names[*kind]);
        if (strncmp(column, axis_names[*kind], length) == 0 &&
            column[length] == (*kind >= AXIS_SET ? '.' : '\0'))
            return true;
    }
    return false;
}

const char *axis_short_name(const char *column)
{
    AxisKind kind;
    return axis_of_column(column, &kind) && kind >= AXIS_SET ? strchr(column, '.') + 1 : column;
}

bool check_has_figures(Check check)
{
    return check == CHECK_PASS || check == CHECK_NONE;
}

bool check_is_failure(Check check)
{
    return check > CHECK_SKIPPED;
}
