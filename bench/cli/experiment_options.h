// The options that define an experiment.
#pragma once

#include "bench/cli/commands.h"

extern const Option axis_options[AXIS_KIND_COUNT];
extern const Option out_option, flags_option, ignore_output_option, timeout_option,
    max_cycles_option, fraction_option, no_baseline_option, baseline_wg_option, no_explain_option;

// What is run, and how it is checked.
#define RUN_OPTIONS                                                                                \
    &axis_options[AXIS_WG], &axis_options[AXIS_METHOD], &axis_options[AXIS_SCHED],                 \
        &axis_options[AXIS_ASSIGN], &axis_options[AXIS_SET], &axis_options[AXIS_HEURISTIC],        \
        &axis_options[AXIS_PARAM], &axis_options[AXIS_PRESET], &axis_options[AXIS_OPT],            \
        &axis_options[AXIS_DISABLE], &axis_options[AXIS_PROFILE_USE],                              \
        &axis_options[AXIS_COST_MODEL], &axis_options[AXIS_CHOICES],                               \
        &axis_options[AXIS_PASS_PLUGIN], &axis_options[AXIS_TECHNOLOGY], &flags_option,            \
        &ignore_output_option, &timeout_option, &max_cycles_option, &overwrite_option

// All but --out and --machine.
#define EXPERIMENT_OPTIONS RUN_OPTIONS, &fraction_option, &no_baseline_option, &no_explain_option

// `usual_set` is run if no benchmark is named. The caller finishes the experiment.
bool experiment_options_read(const CommandLine *line, const char *usual_set, Experiment *experiment,
                             Error *error);

bool experiment_options_folder(const CommandLine *line, const char **folder, Error *error);
