// The options that several commands take. A command lists the ones that it wants; the readers
// below use the default for any that it left out.
#pragma once

#include "pipeline/cli/estimate_options.h"
#include "pipeline/cli/steering_options.h"
#include "pipeline/kernel/kernel_compile.h"
#include "support/command_line.h"

#include <jansson.h>

extern const Option machine_option, set_option;
extern const Option sched_option, assign_option, disable_option, heuristic_option,
    dump_after_option, time_passes_option;
extern const Option method_option, wg_option, sub_group_size_option, preset_option, opt_option;
extern const Option profile_use_option, pass_plugin_option;
extern const Option stats_option, trace_option, max_cycles_option, quiet_option;

#define MACHINE_OPTIONS &machine_option, &set_option
#define PASS_OPTIONS                                                                               \
    &assign_option, &cost_model_option, &pass_plugin_option, &disable_option, &heuristic_option,   \
        &dump_after_option, &time_passes_option
#define CODEGEN_OPTIONS MACHINE_OPTIONS, &technology_option, &sched_option, PASS_OPTIONS
#define KERNEL_OPTIONS                                                                             \
    CODEGEN_OPTIONS, &method_option, &wg_option, &sub_group_size_option, &preset_option, &opt_option
#define SIMULATION_OPTIONS &stats_option, &trace_option, &max_cycles_option, &quiet_option

// `origin` is the file or the option that made the machine so.
void warn_of_empty_slot(const Machine *machine, const char *origin);

// From MACHINE_OPTIONS.
bool options_read_machine(const CommandLine *line, Machine *machine, Error *error);

// From KERNEL_OPTIONS. --method and --sched go before what --preset says.
bool options_read_kernel(const CommandLine *line, KernelOptions *options, Error *error);
bool options_read_kernel_for(const CommandLine *line, const Machine *machine,
                             KernelOptions *options, Error *error);

// Reads the profile of --profile-use, if that is given. The caller frees `*profile`.
bool options_read_profile(const CommandLine *line, BranchCounts **profile, Error *error);

// Sets `method`, `sched` and, where they are given, `assign`, `preset`, `disable`, `heuristic`,
// `pass_plugin` and `profile_use` in the figures.
void options_describe_kernel(const CommandLine *line, const KernelOptions *options,
                             json_t *figures);
