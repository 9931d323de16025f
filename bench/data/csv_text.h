// Cells of CSV files, as Slotwise writes them and as spreadsheets give them back.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Quotes the cell if need be. Text that a spreadsheet would run as a formula gets an apostrophe.
void csv_text_append_cell(GString *line, const char *text);

// The text without that apostrophe.
const char *csv_text_unguard(const char *cell);

// Reads a number that may have grouped digits, an exponent or a percent sign. `decimal_mark` is '.'
// or ','; the other one can only group.
bool csv_text_to_number(const char *cell, char decimal_mark, double *value);
