// What the fuzz targets share. A target runs in the folder that seeds.sh filled, where it finds the
// files that its inputs name, and aborts when a promise is broken.
#pragma once

#include "isa/machine/machine.h"

#include <glib.h>

// Each target defines it, and libFuzzer or replay.c calls it.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) g_assert_true(condition)

// Saves the input, for the readers that take a path, and returns that path.
const char *fuzz_save(const uint8_t *data, size_t size);

// The input as file_read_text would give it, or NULL. Free it with g_free.
char *fuzz_text(const uint8_t *data, size_t size);

GBytes *fuzz_sample(const char *path);
Machine fuzz_machine(const char *name);

// Every refusal has to say something, and to end the program with a status of failure.
void fuzz_require_message(const Error *error);
