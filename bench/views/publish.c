#include "bench/views/publish.h"

#include "bench/common/paths.h"
#include "support/text.h"

#include <stdio.h>

// The tables' formats, the images', and then other names for some.
static const char *const format_names[] = {"text", "markdown", "csv", "latex", "svg", "png",
                                           "pdf",  "terminal", "md",  "tex",   NULL};
static const TableFormat other_names[] = {TABLE_TEXT, TABLE_MARKDOWN, TABLE_LATEX};
static const char *const table_extensions[TABLE_FORMAT_COUNT] = {NULL, "md", "csv", "tex"};

bool formats_parse(const char *list, Location where, Formats *formats, Error *error)
{
    *formats = (Formats){0};
    g_auto(GStrv) names = text_split_list(list);
    for (char **name = names; *name || name == names; name++) {
        const int index = *name ? text_find(*name, format_names) : -1;
        if (index < 0) {
            error_at(error, EXIT_BAD_INPUT, where, "there is no format '%s'", *name ? *name : "");
            return error_suggest(error, *name ? *name : "", format_names);
        }
        if (index < TABLE_FORMAT_COUNT)
            formats->tables[index] = true;
        else if (index < TABLE_FORMAT_COUNT + IMAGE_FORMAT_COUNT)
            formats->images[index - TABLE_FORMAT_COUNT] = true;
        else
            formats->tables[other_names[index - TABLE_FORMAT_COUNT - IMAGE_FORMAT_COUNT]] = true;
    }
    return true;
}

void view_print(const View *view, TableFormat format)
{
    if (view->table.header.count == 0)
        return;
    g_autofree char *text = table_format(&view->table, view->name, view->caption, format);
    fputs(text, stdout);
}

static bool write_tables(const View *view, const Formats *formats, const char *folder, Error *error)
{
    for (TableFormat format = 0; format < TABLE_FORMAT_COUNT; format++) {
        if (!formats->tables[format] || !table_extensions[format] || view->table.header.count == 0)
            continue;
        g_autofree char *name = g_strjoin(".", view->name, table_extensions[format], NULL);
        g_autofree char *text = table_format(&view->table, view->name, view->caption, format);
        if (!folder_create(folder, error) || !folder_write_text(folder, name, text, error))
            return false;
    }
    return true;
}

static bool write_images(const View *view, const Formats *formats, const char *folder, Error *error)
{
    bool has_script = false;
    for (ImageFormat format = 0; format < IMAGE_FORMAT_COUNT; format++) {
        if (!formats->images[format] || view->chart.kind == CHART_NONE)
            continue;
        has_script =
            has_script || (folder_create(folder, error) &&
                           chart_write(&view->chart, view->name, view->caption, folder, error));
        if (!has_script || !chart_draw(view->name, folder, format, error))
            return false;
    }
    return true;
}

// The tables come first, so that they are there even if gnuplot is not.
bool views_write(const Views *views, const Formats *formats, const char *folder, Error *error)
{
    bool ok = true;
    for (int i = 0; ok && i < views->count; i++)
        ok = write_tables(&views->items[i], formats, folder, error);
    for (int i = 0; ok && i < views->count; i++)
        ok = write_images(&views->items[i], formats, folder, error);
    return ok;
}
