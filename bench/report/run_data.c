#include "bench/report/run_data.h"

#include "bench/common/paths.h"
#include "bench/data/filter.h"
#include "bench/data/grouping.h"
#include "support/file.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

// Beyond this, a browser would be slow to open the page.
enum { MAX_EXPLANATION_BYTES = 48 << 20 };

// A `<` could end the script element.
static int write_inert(const char *text, size_t size, void *page)
{
    for (size_t i = 0; i < size; i++)
        if (text[i] == '<')
            fputs("\\u003c", page);
        else
            putc_unlocked(text[i], page);
    return 0;
}

static void write_json(FILE *page, const char *before, json_t *value)
{
    fputs(before, page);
    json_dump_callback(value, write_inert, page,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
}

static void add_names(json_t *names, const Column *columns, int count)
{
    for (int i = 0; i < count; i++)
        json_array_append_new(names, json_string(columns[i].name));
}

static void add_cells(json_t *cells, const Dataset *dataset, int row, const Column *columns,
                      int count)
{
    for (int i = 0; i < count; i++) {
        const int column = dataset_column(dataset, columns[i].name);
        const double number =
            columns[i].type == COLUMN_TEXT ? NAN : dataset_number(dataset, row, column);
        json_array_append_new(cells, isnan(number)
                                         ? json_string(sheet_cell(&dataset->sheet, row, column))
                                     : columns[i].type == COLUMN_COUNT && number < 0x1p62
                                         ? json_integer((json_int_t)number)
                                         : json_real(number));
    }
}

static void write_runs(const Dataset *runs, FILE *page)
{
    json_t *names = json_array();
    for (int i = 0; i < runs->facets.count; i++)
        json_array_append_new(names, json_string(runs->facets.items[i].column));
    add_names(names, run_columns, RUN_COLUMN_COUNT);
    fprintf(page, "\"axisCount\":%d", runs->facets.count);
    write_json(page, ",\n\"runColumns\":", names);
    fputs(",\n\"runs\":[", page);
    for (int row = 0; row < dataset_row_count(runs); row++) {
        json_t *cells = json_array();
        for (int i = 0; i < runs->facets.count; i++)
            json_array_append_new(cells, json_string(dataset_label(runs, row, i)));
        add_cells(cells, runs, row, run_columns, RUN_COLUMN_COUNT);
        write_json(page, row ? ",\n" : "\n", cells);
    }
    fputs("]", page);
}

// Each loop starts with the number of its run.
static void write_loops(const Results *results, FILE *page)
{
    g_auto(Words) axes = {0};
    for (int i = 0; i < results->runs.facets.count; i++)
        words_add(&axes, results->runs.facets.items[i].column);
    g_auto(IntArray) rows = filter_rows(&(Filter){0}, &results->runs);
    g_auto(RowIndex) index = row_index_new(&results->runs, &axes, &rows);

    json_t *names = json_array();
    add_names(names, loop_columns, LOOP_COLUMN_COUNT);
    write_json(page, ",\n\"loopColumns\":", names);
    fputs(",\n\"loops\":[", page);
    for (int row = 0; row < dataset_row_count(&results->loops); row++) {
        json_t *cells = json_pack("[i]", row_index_find(&index, &results->loops, row));
        add_cells(cells, &results->loops, row, loop_columns, LOOP_COLUMN_COUNT);
        write_json(page, row ? ",\n" : "\n", cells);
    }
    fputs("]", page);
}

static void write_explanations(const Results *results, FILE *page)
{
    const Dataset *runs = &results->runs;
    const int column = dataset_column(runs, run_columns[RUN_EXPLANATION].name);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    size_t room = MAX_EXPLANATION_BYTES;
    const char *comma = "\n";
    fputs(",\n\"explanations\":[", page);
    for (int row = 0; row < dataset_row_count(runs); row++) {
        const char *name = sheet_cell(&runs->sheet, row, column);
        if (!*name || strchr(name, '/') || !g_hash_table_add(seen, (char *)name))
            continue;
        Error ignored;
        g_autofree char *path = g_build_filename(results->folder, EXPLANATIONS_FOLDER, name, NULL);
        g_autofree char *text = file_read_text(path, room, &ignored);
        if (!text)
            continue;
        room -= MIN(strlen(text), room);
        write_json(page, comma, json_pack("[ss]", name, text));
        comma = ",\n";
    }
    fputs("]", page);
}

// The way from the report to the explanations, as a URL. On standard output, the report is taken to
// be in the working folder.
static char *link_to_explanations(const char *explanations, const char *report)
{
    g_autofree char *folder = g_path_get_dirname(report);
    g_autofree char *from = realpath(folder, NULL);
    g_autofree char *to = realpath(explanations, NULL);
    g_autofree char *way = from && to ? path_relative(to, from) : NULL;
    return way ? g_uri_escape_string(way, "/", false) : NULL;
}

// For each run, the link to its page, or "".
static void write_page_links(const Results *results, const char *report, FILE *page)
{
    const Dataset *runs = &results->runs;
    const int column = dataset_column(runs, run_columns[RUN_EXPLANATION].name);
    g_autofree char *explanations = g_build_filename(results->folder, EXPLANATIONS_FOLDER, NULL);
    g_autofree char *way = link_to_explanations(explanations, report);
    json_t *links = json_array();
    for (int row = 0; row < dataset_row_count(runs); row++) {
        g_autofree char *stem = path_stem(sheet_cell(&runs->sheet, row, column));
        g_autofree char *path = g_strdup_printf("%s/%s.html", explanations, stem);
        g_autofree char *name = g_uri_escape_string(stem, NULL, false);
        json_array_append_new(links, way && path_is_file(path)
                                         ? json_sprintf("%s/%s.html", way, name)
                                         : json_string(""));
    }
    write_json(page, ",\n\"pages\":", links);
}

void run_data_write(const Results *results, const char *path, FILE *page)
{
    fputs("<script id=\"run-data\" type=\"application/json\">{", page);
    write_runs(&results->runs, page);
    write_loops(results, page);
    write_explanations(results, page);
    write_page_links(results, path, page);
    fputs("}</script>\n", page);
}
