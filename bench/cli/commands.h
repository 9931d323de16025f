// The commands of slotwise-bench, and the options that several of them take.
#pragma once

#include "bench/sweep/sweep.h"
#include "support/command_line.h"

extern const Command sweep_command, plot_command, compare_command, report_command, results_command,
    campaign_command, mesh_command, schedulers_command, tune_command, task_command;
extern const Command explore_command, suggest_command;

extern const Option jobs_option, overwrite_option, fresh_option, slotwise_option, slurm_option,
    sbatch_option, runs_per_task_option, where_option;

#define RUNNING_OPTIONS                                                                            \
    &jobs_option, &fresh_option, &slotwise_option, &slurm_option, &sbatch_option,                  \
        &runs_per_task_option

// How sweeps are to be run, from RUNNING_OPTIONS and --overwrite.
typedef struct Running {
    SweepOptions sweep; // all but its folder
    SlurmOptions slurm;
} Running;

// Free it also on failure.
bool running_read(const CommandLine *line, Running *running, Error *error);
void running_free(Running *running);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Running, running_free)

// The exit status for the end of a sweep. After an interrupt, it does not return.
ExitStatus sweep_exit_status(SweepEnd end, const Error *error);

// Adds the words of each --cflags.
bool add_compiler_flags(const CommandLine *line, Words *words, Error *error);

// Every value of an option with commas between them, or NULL. Free it with g_free.
char *option_joined(const CommandLine *line, const Option *option);
