// What a task's interrupts carry to the operating system. The other task is the cause's operand.
#pragma once

#include "isa/manycore/calls.h"

#include <arachnoc.h>

// For CAUSE_EXEC, and followed by the tasks to wait for, for CAUSE_SYNEXEC.
typedef struct ExecRequest {
    uint32_t function;
    uint32_t argument;
} ExecRequest;

typedef struct ReceiveRequest {
    uint32_t data;
    uint32_t size;
} ReceiveRequest;
