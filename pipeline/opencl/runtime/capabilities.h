// Which extensions and optional features the device has.
#pragma once

#include "pipeline/opencl/runtime/device.h"

// Only then does it have sub-groups, partial groups, and atomics that order other accesses.
bool device_is_one_core(void);

// Both are names with spaces between.
const char *device_extensions(void);
const char *device_language_features(void);
// Gives such names as an array of cl_name_version.
cl_int answer_names_with_versions(Query query, const char *names);

cl_device_atomic_capabilities device_atomic_capabilities(bool of_fences);
