// What the kernel compiler is asked to compile for, and how.
#pragma once

#include "isa/machine/machine.h"
#include "support/pass_runner.h"
#include "vectorize/launch_abi.h"
#include "vectorize/method.h"
#include "vectorize/trials.h"

#include <llvm-c/TargetMachine.h>

// The launches that a kernel's code is made for; launch_abi.h says when buffers are apart.
typedef enum BufferOverlap {
    BUFFERS_OVERLAP, // the code is right for any launch
    BUFFERS_APART,
    BUFFERS_EITHER, // a second launcher is made for buffers that are apart, if that gains
} BufferOverlap;

typedef struct VectorizeOptions {
    const Machine *machine;
    LLVMTargetMachineRef target; // supplies the cost model of LLVM's passes; may be NULL
    PassRunner *runner;
    const char *work_item_passes; // LLVM passes for each optimized work-item function, or NULL
    Method method;
    int group_size[LAUNCH_DIMENSIONS]; // zeros: a kernel's required size, or else any
    BufferOverlap buffers;
    bool call_per_group;
    bool one_item_per_task; // on a manycore
    bool skips_estimates; // of what the code costs, which nobody will see; needs the method `plain`
    // For the reference run, whose sub-groups always take turns: the name of its TurnObserver.
    const char *turn_observer;
    Trials *trials; // NULL if the planner's own choices stand
} VectorizeOptions;
