// The ways in which the work-items of a group can be run: the values of --method.
#pragma once

typedef enum Method {
    METHOD_AUTO,
    METHOD_PLAIN,
    METHOD_LOOPS,
    METHOD_UNROLL,
    METHOD_REPLICATE,
    METHOD_WFV,
    METHOD_COUNT
} Method;

extern const char *const method_names[METHOD_COUNT + 1]; // NULL-terminated
