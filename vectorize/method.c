#include "vectorize/method.h"

#include <stddef.h>

const char *const method_names[METHOD_COUNT + 1] = {
    [METHOD_AUTO] = "auto",     [METHOD_PLAIN] = "plain",         [METHOD_LOOPS] = "loops",
    [METHOD_UNROLL] = "unroll", [METHOD_REPLICATE] = "replicate", [METHOD_WFV] = "wfv",
    [METHOD_COUNT] = NULL,
};
