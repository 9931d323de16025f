#include "bench/render/table.h"

#include "bench/common/figure_names.h"

#include <math.h>
#include <stdlib.h>

CellStyle figure_style(const char *name)
{
    const ColumnType type = figure_type(name);
    return type == COLUMN_FRACTION ? CELL_PERCENT : type == COLUMN_REAL ? CELL_REAL : CELL_COUNT;
}

void table_add_column(Table *table, const char *key, const char *title)
{
    words_add(&table->header, key);
    words_add(&table->titles, title);
}

const char *table_title(const Table *table, int column)
{
    return (column < table->titles.count ? &table->titles : &table->header)->items[column];
}

void table_add_titled_text(Table *table, const char *text, const char *title)
{
    ARRAY_PUSH(&table->cells, (Cell){CELL_TEXT, g_strdup(text), NAN, g_strdup(title)});
}

void table_add_text(Table *table, const char *text)
{
    table_add_titled_text(table, text, NULL);
}

void table_add_number(Table *table, double value, CellStyle style)
{
    ARRAY_PUSH(&table->cells, (Cell){style, NULL, isfinite(value) ? value : NAN, NULL});
}

void table_mark_summary(Table *table)
{
    ARRAY_PUSH(&table->summary_rows, table_row_count(table));
}

int table_row_count(const Table *table)
{
    return table->header.count ? table->cells.count / table->header.count : 0;
}

const Cell *table_cell(const Table *table, int row, int column)
{
    return &table->cells.items[row * table->header.count + column];
}

static int compare_rows(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

bool table_is_summary(const Table *table, int row)
{
    return table->summary_rows.count > 0 &&
           bsearch(&row, table->summary_rows.items, table->summary_rows.count, sizeof row,
                   compare_rows);
}

bool table_is_text_column(const Table *table, int column)
{
    return table_row_count(table) == 0 || table_cell(table, 0, column)->style == CELL_TEXT;
}

static char *format_count(double value)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%.0f", value);
    for (gssize place = (gssize)text->len - 3; place > (value < 0); place -= 3)
        g_string_insert_c(text, place, ',');
    return g_string_free(text, FALSE);
}

char *cell_format(const Cell *cell)
{
    if (cell->style == CELL_TEXT)
        return g_strdup(cell->title ? cell->title : cell->text);
    if (isnan(cell->value))
        return g_strdup("-");
    switch (cell->style) {
    case CELL_COUNT:
        return format_count(cell->value);
    case CELL_REAL:
        return cell->value >= 100 ? format_count(cell->value)
                                  : g_strdup_printf("%.3g", cell->value);
    case CELL_PERCENT:
        return g_strdup_printf("%.1f%%", 100 * cell->value);
    case CELL_CHANGE:
        return g_strdup_printf("%+.2f%%", 100 * cell->value);
    default:
        return g_strdup_printf("%.2f", cell->value);
    }
}

void table_free(Table *table)
{
    for (int i = 0; i < table->cells.count; i++) {
        g_free(table->cells.items[i].text);
        g_free(table->cells.items[i].title);
    }
    words_free(&table->titles);
    words_free(&table->header);
    ARRAY_FREE(&table->cells);
    ARRAY_FREE(&table->summary_rows);
}
