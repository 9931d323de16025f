// Contexts. Each has the one device.
#pragma once

#include "pipeline/opencl/runtime/device.h"

// Tells the user, and the context's callback if it has one.
void context_report(cl_context context, const char *message);
