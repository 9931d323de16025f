// An installed `ar` archive of bitcode, searched through its symbol index.
#pragma once

#include "support/error.h"

#include <glib.h>

typedef struct BitcodeArchive BitcodeArchive;

BitcodeArchive *bitcode_archive_open(const char *path, Error *error);
void bitcode_archive_close(BitcodeArchive *archive);

// The member that defines `symbol`, or NULL. Free `*name` with g_free.
GBytes *bitcode_archive_find(const BitcodeArchive *archive, const char *symbol, char **name);
