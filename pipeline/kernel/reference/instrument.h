// Turns a kernel into its reference build, whose probes let the host (pipeline/check) find
// overruns, races, reads of unwritten memory and stray barriers.
//
//     int p[4];                   p = private_arena + offset + item * stride;
//     s = p[j];            =>     note(site 7, &p[j], 4);  s = p[j];
//     out[i] = s;                 write(site 8, &out[i], 4);  out[i] = s;
//     barrier(flags);             write(site 9);  barrier(flags);  turn(site 10, item);
//
// Each variable that could be overrun moves far away from all else. The variable nearest to an
// address is then the one that was meant, however the pointer was passed on.
#pragma once

#include "pipeline/launch/launch_range.h"
#include "support/error.h"
#include "vectorize/kernel/kernel_info.h"

#include <llvm-c/Types.h>

// The built-in functions must be linked in, and the kernel must not be recursive.
bool instrument_kernel(LLVMModuleRef module, const KernelInfo *kernel, Extent group, Error *error);

// The tables for the host, which no code uses, so that the linker must be told to keep them.
enum { INSTRUMENT_TABLE_COUNT = 2 };
extern const char *const instrument_tables[INSTRUMENT_TABLE_COUNT];

// Lets the linker see the tables again, once the kernel compiler has made all variables internal.
void instrument_export_tables(LLVMModuleRef module);
