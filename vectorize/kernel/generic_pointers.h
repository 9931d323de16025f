// OpenCL C 2.0's generic pointers. All memory is one address space on the core, so such a pointer
// is a plain address, with the IR type of a private one. Where its origin can be seen, its accesses
// get their space back, and to_global and its relatives fold:
//
//     int *p = c ? &tile[i] : &tile[j];      local int *p = c ? &tile[i] : &tile[j];
//     if (to_local(p)) *p = 1;          =>   *p = 1;
//
// Elsewhere its accesses may touch anything, and to_local compares the address with the bounds of
// each local variable and argument, as to_private does with the private ones.
#pragma once

#include "vectorize/kernel/compilation.h"

// The calls that ask for a pointer's space must be inlined, and with them all their callers.
Transform generic_pointers_resolve;
