// The loader's script: which sections go to which regions of memory, and which regions to which
// image files. See docs/loader.md.
#pragma once

#include "support/array.h"
#include "support/error.h"

#include <glib.h>
#include <stdint.h>

enum { LOAD_WORD_BYTES = 4, LOAD_MAX_WORDS = 32 << 20, LOAD_MAX_ENTRIES = 4096 };

// A region or a file.
typedef struct Area {
    const char *name;
    Location where;
    uint64_t origin; // in bytes
    uint64_t words;
    IntArray regions; // of a file
} Area;

typedef struct SectionRule {
    const char *pattern; // a name, in which * stands for any text
    Location where;
    int region;
} SectionRule;

typedef ARRAY(Area) AreaArray;

typedef struct LoadScript {
    GStringChunk *names;
    Location sections_where;
    AreaArray regions;
    ARRAY(SectionRule) rules;
    AreaArray files;
} LoadScript;

// Checks all that can be checked without a program. Free the script even after a failure.
bool load_script_parse(const char *path, const char *text, LoadScript *script, Error *error);
void load_script_free(LoadScript *script);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LoadScript, load_script_free)

static inline uint64_t area_end(const Area *area)
{
    return area->origin + area->words * LOAD_WORD_BYTES;
}
