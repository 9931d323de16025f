#include "pipeline/explain/explanation.h"

#include "pipeline/measure/explain_loops.h"
#include "support/file.h"

#include <string.h>

enum { MAX_SOURCE_SIZE = 1 << 26, MAX_QUOTED_LENGTH = 160 };

typedef struct SourceLines {
    const char *path;
    char **lines;
    const char *unnamed_text;
} SourceLines;

static int compare_places(const Remark *left, const Remark *right)
{
    const int by_file = g_strcmp0(left->file, right->file);
    return by_file != 0 || !left->file ? by_file : left->line - right->line;
}

static int compare_remarks(const void *left, const void *right)
{
    return compare_places(*(const Remark *const *)left, *(const Remark *const *)right);
}

static void quote_line(SourceLines *source, const Remark *remark, GString *text)
{
    if (g_strcmp0(source->path, remark->file) != 0) {
        Error ignored;
        g_autofree char *contents = g_str_equal(remark->file, UNNAMED_SOURCE)
                                        ? g_strdup(source->unnamed_text)
                                        : file_read_text(remark->file, MAX_SOURCE_SIZE, &ignored);
        g_strfreev(source->lines);
        source->path = remark->file;
        source->lines = g_strsplit(contents ? contents : "", "\n", -1);
    }
    g_autofree char *name = g_path_get_basename(remark->file);
    g_string_append_printf(text, "  %s:%d:", name, remark->line);
    if (remark->line > 0 && (guint)remark->line <= g_strv_length(source->lines)) {
        const char *whole = g_strstrip(source->lines[remark->line - 1]);
        g_autofree char *line = g_utf8_make_valid(whole, (gssize)strnlen(whole, MAX_QUOTED_LENGTH));
        g_string_append_printf(text, " %s", line);
    }
    g_string_append_c(text, '\n');
}

static void add_remarks(const RemarkArray *remarks, const char *unnamed_text, GString *text)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (int i = 0; i < remarks->count; i++)
        g_ptr_array_add(sorted, &remarks->items[i]);
    g_ptr_array_sort(sorted, compare_remarks); // stable
    SourceLines source = {.unnamed_text = unnamed_text};
    for (guint i = 0; i < sorted->len; i++) {
        const Remark *remark = sorted->pdata[i];
        if (remark->file && (i == 0 || compare_places(sorted->pdata[i - 1], remark) != 0))
            quote_line(&source, remark, text);
        g_string_append_printf(text, "%s%s\n", remark->file ? "      " : "  ", remark->text);
    }
    g_strfreev(source.lines);
}

void explain_detail(const ExplainedRun *run, GString *text)
{
    for (int i = 0; i < run->codes.count; i++) {
        const ExplainedCode *code = &run->codes.items[i];
        if (code->kernel) {
            g_string_append_printf(text, "\nkernel %s, in groups of %s\n", code->kernel,
                                   code->group_size);
            add_remarks(code->remarks, code->source, text);
        } else {
            g_string_append_printf(text, "\nprogram %s on %s\n", program_name(code->core->program),
                                   run->machine.name);
        }
        explain_loops(code->core, code->loops, run->account.cycles, text);
    }
}
