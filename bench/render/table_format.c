// Writes a table for the terminal, as Markdown, as CSV or as LaTeX.
#include "bench/render/table.h"

#include "bench/data/csv_text.h"
#include "bench/render/escape.h"

#include <math.h>

enum { CAPTION_WIDTH = 100, HEADER_ROW = -1 };

const char *const table_format_names[TABLE_FORMAT_COUNT + 1] = {"text", "markdown", "csv", "latex",
                                                                NULL};

// The three aligned formats differ only in these.
typedef struct Syntax {
    char *(*escape)(const char *text);
    const char *row_start, *between, *row_end;
    const char *strong_start, *strong_end;
    bool shows_keys;
} Syntax;

typedef struct Layout {
    const Table *table;
    const Syntax *syntax;
    IntArray widths;
    GString *text;
} Layout;

static int display_width(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

static char *written_cell(const Layout *layout, int row, int column)
{
    const Syntax *syntax = layout->syntax;
    if (row == HEADER_ROW)
        return syntax->escape(syntax->shows_keys ? layout->table->header.items[column]
                                                 : table_title(layout->table, column));
    const Cell *cell = table_cell(layout->table, row, column);
    g_autofree char *plain =
        syntax->shows_keys && cell->text ? g_strdup(cell->text) : cell_format(cell);
    g_autofree char *escaped = syntax->escape(plain);
    if (!*escaped || !table_is_summary(layout->table, row))
        return g_steal_pointer(&escaped);
    return g_strconcat(syntax->strong_start, escaped, syntax->strong_end, NULL);
}

static void measure(Layout *layout)
{
    for (int column = 0; column < layout->table->header.count; column++) {
        int width = 3;
        for (int row = HEADER_ROW; row < table_row_count(layout->table); row++) {
            g_autofree char *cell = written_cell(layout, row, column);
            width = MAX(width, display_width(cell));
        }
        ARRAY_PUSH(&layout->widths, width);
    }
}

static void repeat(GString *text, char character, int count)
{
    for (; count > 0; count--)
        g_string_append_c(text, character);
}

static void append_row(const Layout *layout, int row)
{
    GString *text = layout->text;
    g_string_append(text, layout->syntax->row_start);
    for (int column = 0; column < layout->widths.count; column++) {
        g_autofree char *cell = written_cell(layout, row, column);
        const int padding = layout->widths.items[column] - display_width(cell);
        const bool flush_left = table_is_text_column(layout->table, column);
        const bool ends_line = column + 1 == layout->widths.count && !*layout->syntax->row_end;
        g_string_append(text, column ? layout->syntax->between : "");
        repeat(text, ' ', flush_left ? 0 : padding);
        g_string_append(text, cell);
        repeat(text, ' ', flush_left && !ends_line ? padding : 0);
    }
    g_string_append_printf(text, "%s\n", layout->syntax->row_end);
}

static void append_rule(const Layout *layout, bool marks_alignment)
{
    g_string_append(layout->text, layout->syntax->row_start);
    for (int column = 0; column < layout->widths.count; column++) {
        const bool marked = marks_alignment && !table_is_text_column(layout->table, column);
        g_string_append(layout->text, column ? layout->syntax->between : "");
        repeat(layout->text, '-', MIN(layout->widths.items[column], CAPTION_WIDTH) - marked);
        repeat(layout->text, ':', marked);
    }
    g_string_append_printf(layout->text, "%s\n", layout->syntax->row_end);
}

static void append_rows(const Layout *layout, const char *after_summary)
{
    for (int row = 0; row < table_row_count(layout->table); row++) {
        if (row > 0 && table_is_summary(layout->table, row - 1))
            g_string_append(layout->text, after_summary);
        append_row(layout, row);
    }
}

static void append_wrapped(GString *text, const char *paragraph)
{
    g_auto(GStrv) words = g_strsplit(paragraph, " ", -1);
    int width = 0;
    for (char **word = words; *word; word++) {
        const bool wraps = width > 0 && width + 1 + display_width(*word) > CAPTION_WIDTH;
        g_string_append_printf(text, "%s%s", wraps ? "\n" : width ? " " : "", *word);
        width = (wraps || !width ? 0 : width + 1) + display_width(*word);
    }
    g_string_append(text, "\n\n");
}

static void append_latex(const Layout *layout, const char *name, const char *caption)
{
    GString *text = layout->text;
    g_string_append_printf(text,
                           "%% Needs \\usepackage{booktabs}.\n\\begin{table}\n\\centering\n"
                           "\\caption{%s}\n\\label{tab:%s}\n\\begin{tabular}{",
                           caption, name);
    for (int column = 0; column < layout->widths.count; column++)
        g_string_append_c(text, table_is_text_column(layout->table, column) ? 'l' : 'r');
    g_string_append(text, "}\n\\toprule\n");
    append_row(layout, HEADER_ROW);
    g_string_append(text, "\\midrule\n");
    append_rows(layout, "\\midrule\n");
    g_string_append(text, "\\bottomrule\n\\end{tabular}\n\\end{table}\n");
}

static void append_csv(GString *text, const Table *table)
{
    for (int row = HEADER_ROW; row < table_row_count(table); row++)
        for (int column = 0; column < table->header.count; column++) {
            const Cell *cell = row == HEADER_ROW ? NULL : table_cell(table, row, column);
            if (!cell || cell->style == CELL_TEXT)
                csv_text_append_cell(text, cell ? cell->text : table->header.items[column]);
            else if (!isnan(cell->value))
                g_string_append_printf(text, "%.*f", cell->style == CELL_COUNT ? 0 : 6,
                                       cell->value);
            g_string_append_c(text, column + 1 < table->header.count ? ',' : '\n');
        }
}

char *table_format(const Table *table, const char *name, const char *caption, TableFormat format)
{
    static const Syntax syntaxes[TABLE_FORMAT_COUNT] = {
        [TABLE_TEXT] = {escape_for_terminal, "", "  ", "", "", "", true},
        [TABLE_MARKDOWN] = {escape_for_markdown, "| ", " | ", " |", "**", "**", false},
        [TABLE_LATEX] = {escape_for_latex, "", " & ", " \\\\", "\\textbf{", "}", false},
    };
    Layout layout = {table, &syntaxes[format], {0}, g_string_new(NULL)};
    if (format == TABLE_CSV) {
        append_csv(layout.text, table);
        return g_string_free(layout.text, FALSE);
    }
    measure(&layout);
    g_autofree char *escaped = layout.syntax->escape(caption);
    if (format == TABLE_LATEX) {
        append_latex(&layout, name, escaped);
    } else {
        if (format == TABLE_TEXT)
            append_wrapped(layout.text, escaped);
        else
            g_string_append_printf(layout.text, "%s\n\n", escaped);
        append_row(&layout, HEADER_ROW);
        append_rule(&layout, format == TABLE_MARKDOWN);
        append_rows(&layout, format == TABLE_TEXT ? "\n" : "");
    }
    ARRAY_FREE(&layout.widths);
    return g_string_free(layout.text, FALSE);
}
