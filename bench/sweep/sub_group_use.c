#include "bench/sweep/sub_group_use.h"

#include "bench/common/paths.h"
#include "support/ini_file.h"

static void add_file(Words *files, const char *name, const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(name, folder);
    if (path_is_file(path))
        words_add_once(files, path);
}

static void add_files(Words *files, const Words *names, const char *folder)
{
    for (int i = 0; i < names->count; i++)
        add_file(files, names->items[i], folder);
}

// A launch file that does not parse has none; its own runs report the error.
static void add_launch_sources(Words *files, const char *path)
{
    IniFile file;
    Error ignored;
    if (!ini_file_read(path, &file, &ignored))
        return;
    g_autofree char *folder = g_path_get_dirname(path);
    for (int i = 0; i < file.sections.count; i++) {
        const IniEntry *source = ini_section_find(&file.sections.items[i], "source");
        g_autofree char *unquoted = source ? g_shell_unquote(source->value, NULL) : NULL;
        if (source)
            add_file(files, source->value, folder);
        if (unquoted)
            add_file(files, unquoted, folder);
    }
    ini_file_free(&file);
}

static void add_kernel_files(Words *files, const char *folder)
{
    g_auto(Words) names = folder_list(folder);
    for (int i = 0; i < names.count; i++)
        if (g_str_has_suffix(names.items[i], ".cl"))
            add_file(files, names.items[i], folder);
}

static Words files_of(const Subject *subject)
{
    Words files = {0};
    if (subject->kind == SUBJECT_LAUNCH)
        add_launch_sources(&files, subject->path);
    add_files(&files, &subject->sources, subject->directory);
    add_files(&files, &subject->inputs, subject->directory);
    if (subject->kind == SUBJECT_HOST) {
        g_autofree char *here = g_canonicalize_filename(".", subject->directory);
        g_autofree char *program = g_canonicalize_filename(subject->arguments.items[0], here);
        g_autofree char *beside = g_path_get_dirname(program);
        add_files(&files, &subject->arguments, here);
        add_kernel_files(&files, here);
        add_kernel_files(&files, beside);
    }
    return files;
}

static void add_includes(Words *files, const char *path, const char *text, size_t size)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GRegex) include =
        g_regex_new("#\\s*include\\s*[\"<]([^\">\\n]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match_full(include, text, (gssize)size, 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        add_file(files, name, folder);
    }
}

bool subject_mentions_sub_groups(const Subject *subject)
{
    g_autoptr(GRegex) function = g_regex_new("(?<!intel_reqd_)sub_group", G_REGEX_RAW, 0, NULL);
    if (!subject_has_kernels(subject))
        return false;
    g_auto(Words) files = files_of(subject);
    for (int i = 0; i < files.count; i++) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(files.items[i], false, NULL);
        const char *text = file ? g_mapped_file_get_contents(file) : NULL;
        if (!text)
            continue;
        if (g_regex_match_full(function, text, (gssize)g_mapped_file_get_length(file), 0, 0, NULL,
                               NULL))
            return true;
        add_includes(&files, files.items[i], text, g_mapped_file_get_length(file));
    }
    return false;
}
