// Program binaries: a header with a version and a checksum, and then machine-neutral bitcode. So a
// binary that a program has saved runs on any machine, with any method.
#pragma once

#include "pipeline/opencl/runtime/backend.h"

#include <glib.h>

// Its bytes are NULL if there is no memory.
Binary binary_wrap(cl_program_binary_type type, GBytes *bitcode);

// The binary must have a type.
GBytes *binary_bitcode(Binary binary);
