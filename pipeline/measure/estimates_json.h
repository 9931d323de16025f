// The estimates of area and energy, among the figures of --stats.
#pragma once

#include "isa/area/area.h"

#include <jansson.h>
#include <stdio.h>

// Sets `area` and `area_parts`.
void figures_set_area(json_t *figures, const Machine *machine, const Technology *technology);

// The same, and from the counts that are there, `energy_nj` and `energy_parts` of the run, of its
// `region` and `host`, and of each loop that ran. Call it last, since it drops the loops' counts.
void figures_set_estimates(json_t *figures, const Machine *machine, const Technology *technology);

// Prints whichever of the two the figures have, with its largest parts.
void figures_print_estimates(const json_t *figures, FILE *stream);
