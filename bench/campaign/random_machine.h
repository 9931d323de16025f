// Machine files drawn from the whole range that Slotwise allows.
#pragma once

#include <stdint.h>

// The machine is named random-SEED, and the same seed always gives the same text. Free it with
// g_free.
char *random_machine_text(uint32_t seed);
