// What a benchmark's plain C reference is given: the launch file's parameters, and its buffers,
// which the reference turns from their initial contents into their final ones.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Reference Reference;

// Both end the program with a message if the launch file disagrees with the reference.
int reference_parameter(const Reference *run, const char *name);
void *reference_buffer(Reference *run, const char *name, size_t size);

#define REFERENCE_BUFFER(run, Type, name, count)                                                   \
    ((Type *)reference_buffer(run, name, sizeof(Type) * (size_t)(count)))

#define REFERENCE(name) void reference_##name(Reference *run);
#include "bench/reference/references.def"
#undef REFERENCE
