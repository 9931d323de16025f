#include "pipeline/cli/outputs.h"

#include "pipeline/cli/run_options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// NULL unless the argument names a file to write.
static const char *output_path(Argument argument, const Option *const *outputs)
{
    while (*outputs && *outputs != argument.option)
        outputs++;
    if (!*outputs)
        return NULL;
    const char *path = argument.value;
    if (argument.option == &dump_option) {
        const char *equals = strchr(path, '=');
        path = equals && equals[1] ? equals + 1 : NULL;
    }
    return g_strcmp0(path, "-") == 0 ? NULL : path;
}

// The same for all of a file's names, also before it exists. NULL for a device or a pipe, which
// any number of outputs may share.
static char *file_identity(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISREG(status.st_mode)
                   ? g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)
                   : NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *name = g_path_get_basename(path);
    return real_folder ? g_build_filename(real_folder, name, NULL) : NULL;
}

static void add_input(GHashTable *identities, const char *path)
{
    char *identity = g_file_test(path, G_FILE_TEST_EXISTS) ? file_identity(path) : NULL;
    if (identity)
        g_hash_table_add(identities, identity);
}

static GHashTable *input_identities(const CommandLine *line, char *const *inputs)
{
    GHashTable *identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < line->arguments.count; i++) {
        const Argument argument = line->arguments.items[i];
        if (!argument.option || argument.option == &machine_option ||
            argument.option == &sched_option || argument.option == &choices_option ||
            argument.option == &cost_model_option || argument.option == &pass_plugin_option ||
            argument.option == &profile_use_option || argument.option == &technology_option ||
            argument.option == &assign_option)
            add_input(identities, argument.value);
    }
    for (; inputs && *inputs; inputs++)
        add_input(identities, *inputs);
    return identities;
}

// The errno that writing would give, or 0.
static int write_failure(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return EISDIR;
    if (access(path, W_OK) == 0)
        return 0;
    if (errno != ENOENT)
        return errno;
    g_autofree char *folder = g_path_get_dirname(path);
    return access(folder, W_OK) == 0 ? 0 : errno;
}

bool outputs_check(const CommandLine *line, const Option *const *outputs, char *const *inputs,
                   Error *error)
{
    g_autoptr(GHashTable) read = input_identities(line, inputs);
    g_autoptr(GHashTable) writers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < line->arguments.count; i++) {
        const Argument argument = line->arguments.items[i];
        const char *path = output_path(argument, outputs);
        if (!path)
            continue;
        const char *option = argument.option->name;
        if (!*path)
            return error_set(error, EXIT_BAD_INPUT, "%s needs a file's name", option);
        const Location where = {path, 0};
        const int failure = write_failure(path);
        if (failure)
            return error_at(error, EXIT_BAD_INPUT, where, "cannot write it: %s",
                            g_strerror(failure));
        g_autofree char *identity = file_identity(path);
        if (!identity)
            continue;
        if (g_hash_table_contains(read, identity))
            return error_at(error, EXIT_BAD_INPUT, where,
                            "%s would overwrite this input; name another file", option);
        const char *other = g_hash_table_lookup(writers, identity);
        if (other)
            return error_at(error, EXIT_BAD_INPUT, where,
                            "%s and %s would both write it; name two files", other, option);
        g_hash_table_insert(writers, g_steal_pointer(&identity), (char *)option);
    }
    return true;
}
