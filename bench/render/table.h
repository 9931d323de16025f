// A table, and its four written forms.
#pragma once

#include "bench/common/words.h"

typedef enum CellStyle {
    CELL_TEXT,
    CELL_COUNT,   // 12,345
    CELL_REAL,    // 1.23, 12.3 or 1,234
    CELL_RATIO,   // 1.23
    CELL_PERCENT, // of a fraction: 12.3%
    CELL_CHANGE,  // of a fraction: +1.23%
} CellStyle;

typedef struct Cell {
    CellStyle style;
    char *text;
    double value; // NAN for no figure
    char *title;  // NULL if the text will do for a reader too
} Cell;

// CSV and the terminal show keys, as scripts and options use them. The other forms are for readers,
// and show titles where there are some.
typedef struct Table {
    Words header;
    Words titles;          // of the first columns
    ARRAY(Cell) cells;     // row by row
    IntArray summary_rows; // such as means, in rising order
} Table;

// How the values of a figure are shown.
CellStyle figure_style(const char *name);

void table_add_column(Table *table, const char *key, const char *title);
const char *table_title(const Table *table, int column);

void table_add_text(Table *table, const char *text);
void table_add_titled_text(Table *table, const char *text, const char *title);
void table_add_number(Table *table, double value, CellStyle style);

// Marks the row that is about to be added.
void table_mark_summary(Table *table);

int table_row_count(const Table *table);
const Cell *table_cell(const Table *table, int row, int column);
bool table_is_summary(const Table *table, int row);
bool table_is_text_column(const Table *table, int column);

// As a reader wants it, with a dash for no figure. Free it with g_free.
char *cell_format(const Cell *cell);

void table_free(Table *table);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_free)

typedef enum TableFormat {
    TABLE_TEXT,
    TABLE_MARKDOWN,
    TABLE_CSV, // has no caption, and its numbers are plain and unrounded
    TABLE_LATEX,
    TABLE_FORMAT_COUNT
} TableFormat;

extern const char *const table_format_names[TABLE_FORMAT_COUNT + 1];

// `name` is for LaTeX's label. Free the result with g_free.
char *table_format(const Table *table, const char *name, const char *caption, TableFormat format);
