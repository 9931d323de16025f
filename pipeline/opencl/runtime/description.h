// What the runtime knows of compiled kernels. The compiler hands it over as text with one field to
// a line, through a pipe on the host and inside the program on the core. The fields of a kernel are
// those of the structs below, in order, after the format's version.
#pragma once

#include "pipeline/launch/launch_range.h"

#include <stddef.h>

// Version 1 lacks `may_be_written`, and versions 1 and 2 all that follows `parameters`.
enum { DESCRIPTION_VERSION = 3 };

// Stands before a macro without which the source would have compiled to other code.
#define SELECTING_MARK "!"

typedef enum ParameterKind {
    PARAMETER_VALUE,
    PARAMETER_GLOBAL,
    PARAMETER_CONSTANT,
    PARAMETER_LOCAL,
    PARAMETER_IMAGE,
    PARAMETER_SAMPLER,
} ParameterKind;

typedef struct ParameterDescription {
    ParameterKind kind;
    const char *name;
    const char *type;
    const char *base_type;
    const char *qualifiers;
    const char *access;
    uint32_t offset; // in the launch block
    uint32_t size;
    bool may_be_written; // its buffer or image, by the kernel
} ParameterDescription;

typedef struct KernelDescription {
    const char *name;
    const char *attributes;
    const char *macros; // that -D defined, as NAME=VALUE, each followed by a tab
    Extent fixed_size;  // by reqd_work_group_size or by the compiler; zeroed if it takes any
    uint32_t local_bytes;
    uint32_t private_bytes;
    uint32_t block_size;
    uint32_t parameter_count;
    ParameterDescription *parameters;
    uint32_t declared_count; // any parameter beyond is the buffer of the program's variables
    uint32_t sub_group_size; // 0 for the lanes
    bool takes_partial_groups;
    // Their image (pipeline/launch/variables_image.h), in the first kernel of a file that has
    // variables; else empty.
    const char *variables;
} KernelDescription;

typedef struct Descriptions {
    char *text; // that the strings point into
    KernelDescription *kernels;
    uint32_t count;
} Descriptions;

// Takes over `text`, which is from malloc. On failure there is nothing to free.
bool descriptions_parse(char *text, Descriptions *descriptions);
void descriptions_free(Descriptions *descriptions);
