// The options that several commands take. A command lists the ones that it wants; the readers
// below use the default for any that it left out.
#pragma once

#include "support/command_line.h"
#include "target/codegen/codegen.h"

extern const Option machine_option, set_option;
extern const Option sched_option, disable_option, dump_after_option;
extern const Option method_option, wg_option, preset_option;
extern const Option stats_option, trace_option, max_cycles_option;

#define MACHINE_OPTIONS &machine_option, &set_option
#define CODEGEN_OPTIONS MACHINE_OPTIONS, &sched_option, &disable_option, &dump_after_option
#define KERNEL_OPTIONS CODEGEN_OPTIONS, &method_option, &wg_option, &preset_option
#define SIMULATION_OPTIONS &stats_option, &trace_option, &max_cycles_option

// From MACHINE_OPTIONS.
bool options_read_machine(const CommandLine *line, Machine *machine, Error *error);

// From CODEGEN_OPTIONS, at -O2.
bool options_read_codegen(const CommandLine *line, CodegenOptions *options, Error *error);
