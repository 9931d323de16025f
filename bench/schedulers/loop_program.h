// Seeded C programs made of loops: streams, recurrences, aliasing stores, guards and early exits.
#pragma once

#include <stdint.h>

// The program writes a checksum of all that its loops compute. Free the text with g_free.
char *loop_program_text(uint32_t seed);
