// The figures of Šnobl's thesis beside ours.
#pragma once

#include "bench/views/view.h"

// `repeated` is the sweep with --preset thesis, and `best` the one with the defaults.
bool published_add_views(Views *views, const Results *repeated, const Results *best, Error *error);
