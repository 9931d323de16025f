// Programs for tests, from assembly.
#pragma once

#include "isa/sim/stepping.h"

#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

// These fail the test on an error. `settings` is as for machine_load.
Machine test_machine(const char *name, const char *const *settings);
GBytes *test_object(const Machine *machine, const char *source);

// `source` follows the label _start.
Program *test_program(const Machine *machine, const char *source);
