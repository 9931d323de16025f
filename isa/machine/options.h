// The keys of [machine] that add operations or mechanisms to the reference instruction set.
#pragma once

#include "isa/machine/machine.h"

C_LINKAGE_BEGIN

typedef enum MachineOption {
    OPTION_MAC,
    OPTION_SATURATE,
    OPTION_PACKED,
    OPTION_POST_INCREMENT,
    OPTION_PREDICATION,
    OPTION_SPECULATIVE_LOADS,
    OPTION_ROTATING_REGISTERS,
    OPTION_STOP_BITS,
    // These two are numbers, and a machine has them if they are above the lowest.
    OPTION_HARDWARE_LOOPS,
    OPTION_CLUSTERS,
    OPTION_COUNT
} MachineOption;

typedef uint32_t OptionSet; // bit n stands for option n

extern const char *const machine_option_names[OPTION_COUNT + 1]; // the keys, and then NULL

OptionSet machine_options(const Machine *machine);

C_LINKAGE_END
