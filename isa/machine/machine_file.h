// Machine files, and the built-in machines, which are such files. See docs/machines.md.
#pragma once

#include "isa/machine/machine.h"

C_LINKAGE_BEGIN

#define DEFAULT_MACHINE "vliw4-simd"

extern const char *const machine_builtin_names[]; // NULL-terminated

// Reads a built-in machine or a machine file, and then applies `settings`: a NULL-terminated list
// such as {"mul.latency=2", "lanes=8"}, or NULL for none.
bool machine_load(const char *name_or_path, const char *const *settings, Machine *machine,
                  Error *error);

// The same from a machine file's text; `origin` names it in errors.
bool machine_parse(const char *origin, const char *text, const char *const *settings,
                   Machine *machine, Error *error);

// The machine as a machine file: the form in which it travels in modules, objects and programs.
// Free it with g_free.
char *machine_to_text(const Machine *machine);

C_LINKAGE_END
