// A CSV file of results as cells of text, however a spreadsheet saved it: with another separator,
// a title above the header, empty rows, or the columns in another order or letter case.
#pragma once

#include "bench/common/words.h"
#include "support/error.h"

enum { MAX_SHEET_SIZE = 1 << 30, MAX_SHEET_COLUMNS = 1024 };

typedef struct Sheet {
    char *path;
    char separator;
    int header_line;
    Words columns;             // in lower case
    IntArray lines;            // where each row ends in the file
    IntArray cells;            // row by row, as indices into `texts`
    ARRAY(const char *) texts; // each distinct text once
    GStringChunk *storage;
} Sheet;

// The header is the first line that has the column `bench`. Free the sheet also on failure.
bool sheet_read(const char *path, Sheet *sheet, Error *error);
void sheet_free(Sheet *sheet);

int sheet_row_count(const Sheet *sheet);

// Equal texts have equal numbers.
int sheet_text_number(const Sheet *sheet, int row, int column);

// Column -1, which words_find gives for one that is missing, is empty.
const char *sheet_cell(const Sheet *sheet, int row, int column);
