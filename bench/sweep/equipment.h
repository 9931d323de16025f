// What the scalar baseline takes over from a measured machine: its memories, cache and mapping, its
// FPU and its divider. A speedup then shows what slots, lanes and the compiler bring, and not that
// only one side waited for memory or computed floats in software.
#pragma once

#include "bench/common/words.h"

// The settings, as KEY=VALUE, that give those parts to a machine of one slot. `changes` are made to
// the measured machine first. One that does not load has none; its own runs report the error.
// `with_sub_groups` adds the size of its sub-groups.
Words equipment_of(const char *name, Words *changes, bool with_sub_groups);

// Adds the options that give those settings to a run.
void equipment_add_options(const Words *settings, Words *options);
