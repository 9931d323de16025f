// A manycore's figures, as --stats writes them and as a person reads them. See docs/manycores.md.
#pragma once

#include "isa/manycore/manycore.h"

#include <jansson.h>

// An object to merge into the figures: the sums over the workers, and the details under "manycore".
json_t *manycore_figures(const Manycore *manycore);

// Adds those of another process on the same machine. No timeline covers both.
void manycore_figures_add(json_t *sum, json_t *part);

// Prints nothing for a single core.
void manycore_figures_print(const json_t *figures, FILE *stream);
