// One compilation and simulation of what is being tuned, in child processes.
#pragma once

#include "bench/common/words.h"
#include "support/decisions/choices_file.h"

#include <jansson.h>

typedef struct Tunable {
    const char *slotwise;
    bool is_program; // for `slotwise cc`; else a benchmark or a launch file, for `slotwise run`
    bool ignores_output;
    bool keeps_messages;
    Words code;    // the benchmark or the sources, and the options that choose the code
    Words running; // options for the simulation, and then `--` and a program's arguments
    int timeout_seconds;
    const char *scratch;
} Tunable;

// Whether `slotwise cc` takes a file of this name.
bool tunable_is_source(const char *path);

typedef enum TrialEnd {
    TRIAL_PASSED,
    TRIAL_FAILED,
    TRIAL_REFUSED, // as bad input
    TRIAL_INTERRUPTED,
} TrialEnd;

typedef struct Trial {
    TrialEnd end;
    char *complaint; // unless it passed
    int64_t cycles;
    char *output; // a digest of the results that no reference has checked, and of what it printed
    json_t *figures;
    char *messages;    // the compiler's standard error, if it was asked for
    Choices decisions; // if they were asked for
} Trial;

// With no `choices` and no listing, this is just what the user would run.
Trial trial_run(const Tunable *tunable, const Choices *choices, bool lists_decisions);
void trial_free(Trial *trial);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_free)
