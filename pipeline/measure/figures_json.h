// Figures in the form that --stats writes. The keys are listed in docs/commands.md.
#pragma once

#include "pipeline/measure/account.h"
#include "vectorize/launch_abi.h"

#include <jansson.h>

enum { FIGURES_VERSION = 1 };

#define ACCOUNT_KEY "account"

typedef struct LaunchFigures {
    const char *kernel;
    const LaunchBlock *block;
    SimFigures total;
    SimFigures in_kernel;
} LaunchFigures;

// An object with the version and the machine, which the other figures are added to.
json_t *figures_new(const Machine *machine);

// Sets `cycles`, `words`, `ops`, `occupancy`, `slot_ops` and the other counts, and reads them back.
void figures_set_counts(json_t *object, const SimFigures *counts, const Machine *machine);
SimFigures figures_get_counts(const json_t *object, const Machine *machine);

void figures_set_kernel_counts(json_t *object, const SimFigures *counts, const Machine *machine);
SimFigures figures_get_kernel_counts(const json_t *object);

json_t *launch_figures_to_json(const LaunchFigures *launch, const Machine *machine);

// Sets `loops` to the innermost loops of the core's program, with their figures so far. The object
// and each loop also get an account, which can be summed over launches but is not for users.
void figures_set_accounts(json_t *object, const Core *core, bool only_marked);
Account figures_get_account(const json_t *object);
void figures_add_account(json_t *sum, const json_t *part);

// Replaces those accounts by what they say: `division`, `lane_use` and each loop's `cause`.
void figures_close_accounts(json_t *object, const Machine *machine);

// A loop that ran also carries all its counts under this key, until they have given its energy.
#define LOOP_COUNTS_KEY "counts"

void figures_add_loop_counts(json_t *loop, const SimFigures *counts, const Machine *machine);

// A string for any bytes: file names need not be UTF-8.
json_t *figures_text(const char *text);

json_int_t figures_integer(const json_t *object, const char *key);

// Sets `warnings` to all that this process has warned of.
void figures_set_warnings(json_t *figures);

// "-" is standard output.
bool figures_write(const json_t *figures, const char *path, Error *error);

// The main figures, for a person to read.
void figures_print(const json_t *figures, FILE *stream);
