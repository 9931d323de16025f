#include "pipeline/opencl/common/settings.h"

#include "isa/machine/machine_file.h"
#include "isa/sim/simulator.h"
#include "pipeline/launch/file/extent.h"
#include "support/file.h"
#include "support/text.h"

#include <string.h>
#include <unistd.h>

enum { DEFAULT_CAPTURE_LIMIT = 100 };

char *platform_variable_name(const char *option)
{
    g_autofree char *words = g_ascii_strup(option + strspn(option, "-"), -1);
    return g_strconcat("SLOTWISE_", g_strdelimit(words, "-", '_'), NULL);
}

// NULL if it is unset or empty.
static const char *value_of(const char *option)
{
    g_autofree char *name = platform_variable_name(option);
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

// The host program may change its folder later.
static char *path_of(const char *option)
{
    const char *path = value_of(option);
    return path && strcmp(path, "-") != 0 ? g_canonicalize_filename(path, NULL) : g_strdup(path);
}

static bool read_machine(Machine *machine, Error *error)
{
    const char *name = value_of("--machine"), *changes = value_of("--set");
    g_auto(GStrv) settings = g_strsplit(changes ? changes : "", ";", -1);
    return machine_load(name ? name : DEFAULT_MACHINE, (const char *const *)settings, machine,
                        error);
}

// The first of the names is the default.
static bool read_choice(const char *option, const char *const *names, int *index, Error *error)
{
    const char *name = value_of(option);
    *index = name ? text_find(name, names) : 0;
    if (*index >= 0)
        return true;
    g_autofree char *variable = platform_variable_name(option);
    error_at(error, EXIT_BAD_INPUT, (Location){variable, 0}, "unknown value '%s'", name);
    return error_suggest(error, name, names);
}

static bool read_device_types(cl_device_type *types, Error *error)
{
    static const char *const names[] = {"accelerator", "cpu", "gpu", "any", NULL};
    static const cl_device_type values[] = {
        CL_DEVICE_TYPE_ACCELERATOR, CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU,
        CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU};
    int index;
    if (!read_choice("--device-type", names, &index, error))
        return false;
    *types = values[index];
    return true;
}

static bool read_checks(PlatformSettings *settings, Error *error)
{
    static const char *const references[] = {"scalar", "none", NULL};
    static const char *const launches[] = {"some", "all", NULL};
    int reference, checked;
    if (!read_choice("--reference", references, &reference, error) ||
        !read_choice("--check-launches", launches, &checked, error))
        return false;
    settings->has_reference = reference == 0;
    settings->checks_every_launch = checked > 0;
    return true;
}

// Leaves `count` as it is if the option is not given.
static bool read_count(const char *option, uint64_t *count, Error *error)
{
    const char *text = value_of(option);
    g_autofree char *variable = platform_variable_name(option);
    int64_t value = (int64_t)*count;
    if (text && !text_to_integer(text, 1, INT64_MAX, &value))
        return error_at(error, EXIT_BAD_INPUT, (Location){variable, 0},
                        "'%s' is not a whole number above 0", text);
    *count = value;
    return true;
}

static void add_pass_plugins(GStrvBuilder *words)
{
    const char *list = value_of("--pass-plugin");
    g_auto(GStrv) paths = g_strsplit(list ? list : "", ";", -1);
    for (char **path = paths; *path; path++) {
        g_autofree char *absolute = g_canonicalize_filename(*path, NULL);
        g_strv_builder_add_many(words, "--pass-plugin", absolute, NULL);
    }
}

static char **compiler_words(void)
{
    static const char *const options[] = {
        "--method",     "--sched",      "--preset",         "--opt",   "--disable", "--heuristic",
        "--dump-after", "--cost-model", "--sub-group-size", "--assign"};
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        const char *value = value_of(options[i]);
        if (!value)
            continue;
        const bool is_name_or_path =
            g_str_equal(options[i], "--sched") || g_str_equal(options[i], "--assign");
        const bool is_plug_in =
            g_str_equal(options[i], "--cost-model") || (is_name_or_path && strpbrk(value, "/."));
        g_autofree char *word =
            is_plug_in ? path_of(options[i]) : g_strdelimit(g_strdup(value), ";", ',');
        g_strv_builder_add_many(words, options[i], word, NULL);
    }
    add_pass_plugins(words);
    const char *timing = value_of("--time-passes");
    bool times = false;
    if (timing && text_to_bool(timing, &times) && times)
        g_strv_builder_add(words, "--time-passes");
    return g_strv_builder_end(words);
}

bool platform_settings_read(PlatformSettings *settings, Error *error)
{
    const bool is_under_exec = g_getenv(JOURNAL_VARIABLE) != NULL;
    *settings = (PlatformSettings){.max_cycles = SIM_DEFAULT_MAX_CYCLES,
                                   .explains = is_under_exec && value_of("--explain"),
                                   .profiles = is_under_exec &&
                                               (value_of("--profile") || value_of("--explain")),
                                   .capture_limit = DEFAULT_CAPTURE_LIMIT,
                                   .capture_path = path_of("--capture"),
                                   .stats_path = path_of("--stats"),
                                   .trace_path = path_of("--trace"),
                                   .journal_path = g_strdup(g_getenv(JOURNAL_VARIABLE)),
                                   .compiler_words = compiler_words()};
    if (!technology_load(is_under_exec ? NULL : value_of("--technology"), &settings->technology,
                         error))
        return false;
    const char *size = value_of("--wg");
    return read_machine(&settings->machine, error) &&
           read_device_types(&settings->device_types, error) && read_checks(settings, error) &&
           read_count("--max-cycles", &settings->max_cycles, error) &&
           read_count("--capture-limit", &settings->capture_limit, error) &&
           (!size || group_size_parse("SLOTWISE_WG", size, &settings->group_size, error));
}

void platform_settings_free(PlatformSettings *settings)
{
    g_free(settings->capture_path);
    g_free(settings->stats_path);
    g_free(settings->trace_path);
    g_free(settings->journal_path);
    g_strfreev(settings->compiler_words);
}

bool platform_settings_prepare_capture(const PlatformSettings *settings, Error *error)
{
    const char *path = settings->capture_path;
    return !path || (g_mkdir_with_parents(path, 0777) == 0 && access(path, W_OK) == 0) ||
           file_error(error, path, "capture into");
}

// Those that choose the machine and the code.
static const char *const sealed_options[] = {
    "--machine", "--set",     "--method",    "--sched",      "--preset",      "--opt",
    "--wg",      "--disable", "--heuristic", "--cost-model", "--pass-plugin", "--sub-group-size",
    "--assign"};

static char *seal_name(const char *option)
{
    g_autofree char *name = platform_variable_name(option);
    return g_strconcat(name, "_OF_EXEC", NULL);
}

void platform_settings_seal(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sealed_options); i++) {
        g_autofree char *name = seal_name(sealed_options[i]);
        const char *value = value_of(sealed_options[i]);
        g_setenv(name, value ? value : "", true);
    }
}

bool platform_settings_check_seal(Error *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sealed_options); i++) {
        g_autofree char *name = seal_name(sealed_options[i]);
        g_autofree char *variable = platform_variable_name(sealed_options[i]);
        const char *sealed = g_getenv(name), *value = value_of(sealed_options[i]);
        if (sealed && strcmp(sealed, value ? value : "") != 0)
            return error_at(error, EXIT_BAD_INPUT, (Location){variable, 0},
                            "it was changed under 'slotwise exec', whose figures would not show "
                            "that; give %s to exec or the sweep instead",
                            sealed_options[i]);
    }
    return true;
}
