// The sections [platform], [mesh], [node], [master] and [power] of a machine file.
#pragma once

#include "isa/machine/machine.h"
#include "support/ini_file.h"

#include <glib.h>

enum { MAX_PLATFORM_KEYS = 32 };

typedef struct PlatformReader {
    Machine *machine;
    Location given[MAX_PLATFORM_KEYS]; // no file for a key that has its default
} PlatformReader;

// Gives the machine's platform its defaults.
PlatformReader platform_reader_start(Machine *machine);
bool platform_reader_takes(const char *section);
bool platform_reader_read(PlatformReader *reader, const IniSection *section, Error *error);
bool platform_reader_finish(PlatformReader *reader, Error *error);

void platform_append_text(const Platform *platform, GString *text);
