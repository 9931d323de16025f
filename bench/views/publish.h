// Prints views, and writes them as files.
#pragma once

#include "bench/views/view.h"

typedef struct Formats {
    bool tables[TABLE_FORMAT_COUNT];
    bool images[IMAGE_FORMAT_COUNT];
} Formats;

// From a list such as "markdown,svg".
bool formats_parse(const char *list, Location where, Formats *formats, Error *error);

void view_print(const View *view, TableFormat format);

// Writes NAME.md, NAME.csv, NAME.tex, and NAME.gp and NAME.dat with the images drawn from them.
// The terminal's format makes no file.
bool views_write(const Views *views, const Formats *formats, const char *folder, Error *error);
