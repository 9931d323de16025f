// One input to one result, in memory.
#pragma once

#include "pipeline/driver/driver.h"

// Takes an input as far as the job's stage; an object stands for a program. `output` is the file
// that the result is meant for, which dependency files name.
GBytes *translate_input(const DriverJob *job, const Codegen *codegen, const DriverInput *input,
                        const char *output, Error *error);

// The path with another suffix. Free it with g_free.
char *path_with_suffix(const char *path, const char *suffix);
