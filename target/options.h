// What the back end is asked to compile for, and how.
#pragma once

#include "isa/machine/machine.h"
#include "support/pass_runner.h"
#include "target/cost/loop_costs.h"

C_LINKAGE_BEGIN

#define TARGET_TRIPLE "urisc-unknown-elf"
#define TARGET_DATA_LAYOUT "e-m:e-p:32:32-i64:64-n32-S128"

typedef enum OptLevel { OPT_NONE, OPT_1, OPT_2, OPT_3, OPT_SIZE } OptLevel;

typedef struct CodegenOptions {
    Machine machine;
    OptLevel level;
    const char *scheduler; // the value of --sched; NULL is "auto"
    const char *assigner;  // and of --assign
    PassSettings passes;
    bool verify;           // run LLVM's machine verifier between the passes
    LoopCosts *loop_costs; // if not NULL, is added to for each function
} CodegenOptions;

// Which vectorizers may run. `loops` stands for the project's and for LLVM's.
typedef struct Vectorizers {
    bool loops;
    bool slp;
} Vectorizers;

C_LINKAGE_END
