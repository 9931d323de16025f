// The source files that a page shows, and what the run spent on each of their lines.
#pragma once

#include "support/error.h"

#include <glib.h>
#include <jansson.h>

typedef struct Sources Sources;

Sources *sources_new(void);
void sources_free(Sources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, sources_free)

// The number by which the page knows a line, the same for all names of its file; 0 if it has none.
int sources_place(Sources *sources, Location where);

void sources_charge(Sources *sources, int place, double cycles);

// Sets `files`, each with its text if that can be read, and `places`: [file, line, cycles].
void sources_describe(const Sources *sources, json_t *run);
