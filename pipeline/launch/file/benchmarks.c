#include "pipeline/launch/file/benchmarks.h"

#include "support/file.h"
#include "support/text.h"

#include <string.h>

static char *launch_file_of(const char *folder, const char *name)
{
    return g_strdup_printf("%s/%s/%s.ini", folder, name, name);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static char **list_benchmarks(const char *folder)
{
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = launch_file_of(folder, name);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    return (char **)g_ptr_array_free(names, false);
}

char *benchmark_find(const char *name, bool *is_built_in, Error *error)
{
    *is_built_in = false;
    if (g_str_has_suffix(name, ".cl") || g_str_has_suffix(name, ".c")) {
        error_at(error, EXIT_BAD_INPUT, (Location){name, 0}, "source cannot be run as it is; %s",
                 g_str_has_suffix(name, ".c")
                     ? "compile it with 'slotwise cc'"
                     : "write a launch file that gives its range and arguments");
        return NULL;
    }
    const bool is_file =
        g_file_test(name, G_FILE_TEST_EXISTS) && !g_file_test(name, G_FILE_TEST_IS_DIR);
    if (is_file || strpbrk(name, "/."))
        return g_strdup(name);

    g_autofree char *folder = file_installed_path("share/slotwise/benchmarks");
    g_auto(GStrv) names = list_benchmarks(folder);
    const int index = text_find(name, (const char *const *)names);
    *is_built_in = index >= 0;
    if (index >= 0)
        return launch_file_of(folder, names[index]);
    error_set(error, EXIT_BAD_INPUT, "'%s' is neither a file nor a built-in benchmark", name);
    error_suggest(error, name, (const char *const *)names);
    return NULL;
}
