// A program's training copy has a probe on every branch of its source (pipeline/feedback/probes.h).
// It is built from the program's recipe, so that any program can be profiled for --profile-use.
#pragma once

#include "isa/elf/program.h"

Program *training_copy_build(const Program *program, Error *error);
