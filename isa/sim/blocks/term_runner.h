// Runs a meaning that the build has made no function of. Each term is one jump, to code that is
// made for its kind and for words, and that does all the lanes of a chunk.
#pragma once

#include "isa/operations/meaning.h"

enum { TERM_CHUNK = 4 };

uint32_t run_terms(const Meaning *meaning, uint32_t a, uint32_t b, uint32_t c);

// On TERM_CHUNK lanes. `result` may be one of the sources.
void run_terms_on_chunk(const Meaning *meaning, const uint32_t *const sources[MEANING_SOURCES],
                        uint32_t *result);
