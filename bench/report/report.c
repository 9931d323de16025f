#include "bench/report/report.h"

#include "bench/common/new_file.h"
#include "bench/common/paths.h"
#include "bench/report/run_data.h"
#include "support/file.h"

enum { MAX_PART_SIZE = 1 << 26, MAX_TABLE_ROWS = 2000 };

// Every %s is escaped.
__attribute__((format(printf, 2, 3))) static void write_markup(FILE *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    fputs(markup, page);
}

static bool write_asset(FILE *page, const char *element, const char *name, Error *error)
{
    g_autofree char *relative = g_build_filename("share/slotwise/report", name, NULL);
    g_autofree char *path = file_installed_path(relative);
    g_autofree char *text = file_read_text(path, MAX_PART_SIZE, error);
    if (text)
        fprintf(page, "<%s>\n%s</%s>\n", element, text, element);
    return text != NULL;
}

static void write_row(FILE *page, const Table *table, int row)
{
    fputs(table_is_summary(table, row) ? "<tr class=\"summary\">" : "<tr>", page);
    for (int column = 0; column < table->header.count; column++) {
        const Cell *cell = table_cell(table, row, column);
        g_autofree char *text = cell_format(cell);
        if (cell->style == CELL_TEXT)
            write_markup(page, "<td>%s</td>", text);
        else
            write_markup(page, "<td class=\"number\" data-value=\"%.10g\">%s</td>", cell->value,
                         text);
    }
    fputs("</tr>\n", page);
}

static void write_table(FILE *page, const Table *table)
{
    fputs("<div class=\"scroll\"><table class=\"sortable\">\n<thead><tr>", page);
    for (int column = 0; column < table->header.count; column++)
        write_markup(page, "<th scope=\"col\" class=\"%s\"><button>%s</button></th>",
                     table_is_text_column(table, column) ? "text" : "number",
                     table_title(table, column));
    fputs("</tr></thead>\n<tbody>\n", page);
    for (int row = 0; row < MIN(table_row_count(table), MAX_TABLE_ROWS); row++)
        write_row(page, table, row);
    fputs("</tbody></table></div>\n", page);
    if (table_row_count(table) > MAX_TABLE_ROWS)
        fprintf(page,
                "<p>The first %d of %d rows. <code>slotwise plot</code> writes them all.</p>\n",
                MAX_TABLE_ROWS, table_row_count(table));
}

// As an image, one figure's SVG cannot disturb another's.
static bool write_figure(FILE *page, const View *view, const char *scratch, Error *error)
{
    if (!chart_write(&view->chart, view->name, view->caption, scratch, error) ||
        !chart_draw(view->name, scratch, IMAGE_SVG, error))
        return false;
    g_autofree char *path = g_strdup_printf("%s/%s.svg", scratch, view->name);
    g_autoptr(GBytes) image = file_read(path, MAX_PART_SIZE, error);
    if (!image)
        return false;
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
    write_markup(page, "<img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n", view->caption,
                 encoded);
    return true;
}

static bool write_views(FILE *page, const Views *views, Error *error)
{
    g_autofree char *scratch = g_dir_make_tmp("slotwise-report-XXXXXX", NULL);
    if (!scratch)
        return file_error(error, g_get_tmp_dir(), "write");
    bool ok = true;
    for (const View *view = views->items; ok && view < views->items + views->count; view++) {
        write_markup(page,
                     "<section id=\"view-%s\">\n<h2>%s</h2>\n<p>%s</p>\n<div class=\"view\">\n",
                     view->name, view->name, view->caption);
        ok = view->chart.kind == CHART_NONE || write_figure(page, view, scratch, error);
        if (view->table.header.count > 0)
            write_table(page, &view->table);
        fputs("</div>\n</section>\n", page);
    }
    path_remove(scratch);
    return ok;
}

static void write_header(FILE *page, const Dataset *runs, const Views *views, const char *title)
{
    int counts[CHECK_COUNT] = {0};
    for (int row = 0; row < dataset_row_count(runs); row++)
        counts[dataset_check(runs, row)]++;
    write_markup(page, "<header>\n<h1>%s</h1>\n<p id=\"tally\">%d runs.", title,
                 dataset_row_count(runs));
    for (Check check = 0; check < CHECK_COUNT; check++)
        if (counts[check] > 0)
            write_markup(page, " <span class=\"check %s\">%s: %d</span>", check_names[check],
                         check_names[check], counts[check]);
    fputs("</p>\n<nav>", page);
    for (int i = 0; i < views->count; i++)
        write_markup(page, "<a href=\"#view-%s\">%s</a> ", views->items[i].name,
                     views->items[i].name);
    fputs("<a href=\"#runs\">runs</a></nav>\n</header>\n", page);
}

static void write_definition(FILE *page, const char *folder)
{
    Error ignored;
    g_autofree char *path = g_build_filename(folder, REPEAT_FILE, NULL);
    g_autofree char *text = file_read_text(path, MAX_PART_SIZE, &ignored);
    if (text)
        write_markup(
            page, "<section id=\"definition\">\n<h2>definition</h2>\n<pre>%s</pre>\n</section>\n",
            text);
}

static bool write_page(FILE *page, const char *path, const Results *results, const Views *views,
                       Error *error)
{
    g_autofree char *absolute = g_canonicalize_filename(results->folder, NULL);
    g_autofree char *folder = g_filename_display_basename(absolute);
    const char *title = results->definition.title ? results->definition.title : folder;
    write_markup(page,
                 "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                 "<title>%s - Slotwise</title>\n",
                 title);
    if (!write_asset(page, "style", "report.css", error))
        return false;
    fputs("</head>\n<body>\n", page);
    write_header(page, &results->runs, views, title);
    if (!write_views(page, views, error))
        return false;
    fputs("<section id=\"runs\">\n<h2>runs</h2>\n<noscript>The list of runs needs "
          "JavaScript.</noscript>\n"
          "</section>\n",
          page);
    write_definition(page, results->folder);
    run_data_write(results, path, page);
    if (!write_asset(page, "script", "report.js", error))
        return false;
    fputs("</body>\n</html>\n", page);
    return true;
}

bool report_write(const Results *results, const Views *views, const char *path, Error *error)
{
    NewFile file;
    const bool ok = new_file_open(&file, path, error) &&
                    write_page(file.stream, path, results, views, error) &&
                    new_file_commit(&file, error);
    new_file_discard(&file);
    return ok;
}
