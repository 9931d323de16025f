// A file too large to build in memory, which replaces the old one only once it is all on disk.
#pragma once

#include "support/error.h"

#include <stdio.h>

typedef struct NewFile {
    FILE *stream;
    char *path;
    char *draft_path;
} NewFile;

bool new_file_open(NewFile *file, const char *path, Error *error);

// Either one closes the file. Discarding one that is closed, or zeroed, does nothing.
bool new_file_commit(NewFile *file, Error *error);
void new_file_discard(NewFile *file);
