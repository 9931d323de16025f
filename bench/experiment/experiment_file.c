#include "bench/experiment/experiment_file.h"

#include "bench/common/paths.h"
#include "support/ini_file.h"
#include "support/text.h"

#include <string.h>

typedef enum SectionKind {
    SECTION_SWEEP,
    SECTION_SET,
    SECTION_HEURISTICS,
    SECTION_PARAMS,
    SECTION_PROGRAM,
    SECTION_HOST,
    SECTION_PLOT,
} SectionKind;

static const char *const section_kinds[] = {"sweep",   "set",  "heuristics", "params",
                                            "program", "host", "plot",       NULL};

// The first keys are the axes, in the order of AxisKind.
typedef enum SweepKey {
    KEY_BENCHMARKS = AXIS_BENCH,
    KEY_VERSION = AXIS_SET,
    KEY_TITLE,
    KEY_TIMEOUT,
    KEY_MAX_CYCLES,
    KEY_FRACTION,
    KEY_BASELINE,
    KEY_BASELINE_WG,
    KEY_EXPLAIN,
} SweepKey;

static const char *const sweep_keys[] = {
    "benchmarks",  "machine",    "wg",          "method",      "sched",      "assign",
    "preset",      "opt",        "disable",     "profile-use", "cost-model", "choices",
    "pass-plugin", "technology", "version",     "title",       "timeout",    "max_cycles",
    "fraction",    "baseline",   "baseline_wg", "explain",     NULL};

static const char *const program_keys[] = {"sources", "flags",          "args", "directory",
                                           "inputs",  "compare_output", NULL};
static const char *const host_keys[] = {"command", "directory", "inputs", NULL};

typedef struct Reader {
    Experiment *experiment;
    const Catalogue *catalogue; // NULL when only the views are wanted
    const char *directory;
    Error *error;
} Reader;

// The first word of a section's name, and what follows it.
static char *section_word(const IniSection *section, const char **rest)
{
    const size_t length = strcspn(section->name, " \t");
    *rest = section->name + length + strspn(section->name + length, " \t");
    return g_strndup(section->name, length);
}

bool experiment_file_recognize(const char *path)
{
    IniFile file;
    Error ignored;
    if (!path_is_file(path) || !ini_file_read(path, &file, &ignored))
        return false;
    bool is_launch = false;
    for (int i = 0; i < file.sections.count; i++) {
        const char *rest;
        g_autofree char *word = section_word(&file.sections.items[i], &rest);
        is_launch = is_launch || text_equal(word, "launch") || text_equal(word, "args");
    }
    const bool has_sections = file.sections.count > 0;
    ini_file_free(&file);
    return has_sections && !is_launch;
}

static bool split_words(const char *text, Location where, Words *words, Error *error)
{
    g_auto(GStrv) vector = text_split_command(text);
    if (!vector)
        return error_at(error, EXIT_BAD_INPUT, where, "a quote is left open in: %s", text);
    words_add_vector(words, vector);
    return true;
}

bool experiment_add_flags(Subject *subject, const char *text, Location where, Error *error)
{
    static const AxisKind labelled[] = {AXIS_MACHINE,     AXIS_SET,        AXIS_METHOD,
                                        AXIS_SCHED,       AXIS_ASSIGN,     AXIS_PRESET,
                                        AXIS_PROFILE_USE, AXIS_COST_MODEL, AXIS_CHOICES,
                                        AXIS_PASS_PLUGIN, AXIS_TECHNOLOGY};
    if (!split_words(text, where, &subject->flags, error))
        return false;
    for (int i = 0; i < subject->flags.count; i++) {
        const char *flag = subject->flags.items[i];
        g_autofree char *option = g_strndup(flag, strcspn(flag, "="));
        bool is_axis = g_str_equal(option, "-fprofile-use") ||
                       g_str_equal(option, "-fprofile-instr-use") ||
                       g_str_equal(option, "-fpass-plugin");
        for (size_t j = 0; j < G_N_ELEMENTS(labelled); j++)
            is_axis |=
                g_str_has_prefix(option, "--") && g_str_equal(option + 2, axis_names[labelled[j]]);
        if (is_axis)
            return error_at(error, EXIT_BAD_INPUT, where,
                            "no row would show %s among a program's flags; give it to the sweep",
                            option);
    }
    return true;
}

static bool check_keys(const Reader *reader, const IniSection *section, const char *const *keys)
{
    for (int i = 0; i < section->entries.count; i++) {
        const IniEntry *entry = &section->entries.items[i];
        if (text_find(entry->key, keys) < 0) {
            error_at(reader->error, EXIT_BAD_INPUT, entry->where, "[%s] has no key '%s'",
                     section->name, entry->key);
            return error_suggest(reader->error, entry->key, keys);
        }
    }
    return true;
}

static bool read_number(const Reader *reader, const IniEntry *entry, int high, int *result)
{
    int64_t value;
    if (!text_to_integer(entry->value, 1, high, &value))
        return error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                        "%s must be a whole number from 1 to %d, not '%s'", entry->key, high,
                        entry->value);
    *result = (int)value;
    return true;
}

static bool read_switch(const Reader *reader, const IniEntry *entry, bool *result)
{
    return text_to_bool(entry->value, result) ||
           error_at(reader->error, EXIT_BAD_INPUT, entry->where, "%s must be yes or no, not '%s'",
                    entry->key, entry->value);
}

static bool read_version(const Reader *reader, const IniEntry *entry)
{
    int version = 0;
    return read_number(reader, entry, INT32_MAX, &version) &&
           (version <= EXPERIMENT_FORMAT_VERSION ||
            error_at(reader->error, EXIT_BAD_INPUT, entry->where,
                     "format version %d needs a newer Slotwise; this one reads up to %d", version,
                     EXPERIMENT_FORMAT_VERSION));
}

static bool read_benchmarks(const Reader *reader, const IniEntry *entry)
{
    g_auto(Words) words = experiment_split_list(entry->value, true, reader->directory);
    if (words.count == 0)
        return error_at(reader->error, EXIT_BAD_INPUT, entry->where, "'%s' is given no value",
                        entry->key);
    for (int i = 0; i < words.count; i++)
        if (!experiment_add_benchmark(reader->experiment, reader->catalogue, words.items[i],
                                      (Origin){entry->where, reader->directory}, reader->error))
            return false;
    return true;
}

static bool read_sweep_entry(const Reader *reader, const IniEntry *entry)
{
    Experiment *experiment = reader->experiment;
    const int key = text_find(entry->key, sweep_keys);
    switch (key) {
    case KEY_VERSION:
        return read_version(reader, entry);
    case KEY_TITLE:
        g_free(experiment->title);
        experiment->title = g_strdup(entry->value);
        return true;
    case KEY_TIMEOUT:
        return read_number(reader, entry, MAX_TIMEOUT_SECONDS, &experiment->timeout_seconds);
    case KEY_MAX_CYCLES:
        g_free(experiment->max_cycles);
        experiment->max_cycles = g_strdup(entry->value);
        return true;
    case KEY_FRACTION:
        return read_number(reader, entry, MAX_RUNS, &experiment->fraction);
    case KEY_BASELINE:
        return read_switch(reader, entry, &experiment->with_baseline);
    case KEY_BASELINE_WG:
        return experiment_add_baseline_sizes(
            experiment, entry->value, (Origin){entry->where, reader->directory}, reader->error);
    case KEY_EXPLAIN:
        return read_switch(reader, entry, &experiment->with_explanations);
    case KEY_BENCHMARKS:
        return !reader->catalogue || read_benchmarks(reader, entry);
    default:
        return experiment_add_values(experiment, (AxisKind)key, NULL, entry->value,
                                     (Origin){entry->where, reader->directory}, reader->error);
    }
}

static bool read_sweep(const Reader *reader, const IniSection *section)
{
    // A newer version explains unknown keys.
    const IniEntry *version = ini_section_find(section, "version");
    bool ok =
        (!version || read_version(reader, version)) && check_keys(reader, section, sweep_keys);
    for (int i = 0; ok && i < section->entries.count; i++)
        ok = read_sweep_entry(reader, &section->entries.items[i]);
    return ok;
}

static bool read_keyed_axes(const Reader *reader, const IniSection *section, AxisKind kind)
{
    for (int i = 0; i < section->entries.count; i++) {
        const IniEntry *entry = &section->entries.items[i];
        if (!experiment_add_values(reader->experiment, kind, entry->key, entry->value,
                                   (Origin){entry->where, reader->directory}, reader->error))
            return false;
    }
    return true;
}

// [params NAME] fixes parameters of one benchmark, where [params] sweeps them for all.
static bool read_own_parameters(const Reader *reader, const IniSection *section, const char *name)
{
    for (int i = 0; i < reader->experiment->subjects.count; i++) {
        Subject *subject = &reader->experiment->subjects.items[i];
        if (subject->kind > SUBJECT_LAUNCH || !text_equal(subject->name, name))
            continue;
        for (int j = 0; j < section->entries.count; j++)
            words_addf(&subject->flags, PARAMETER_FLAG "%s=%s", section->entries.items[j].key,
                       section->entries.items[j].value);
        return true;
    }
    return error_at(reader->error, EXIT_BAD_INPUT, section->where,
                    "'%s' is not among the benchmarks that [sweep] lists above", name);
}

static bool read_words(const Reader *reader, const IniSection *section, const char *key,
                       Words *words)
{
    const IniEntry *entry = ini_section_find(section, key);
    return !entry || split_words(entry->value, entry->where, words, reader->error);
}

static bool read_files(const Reader *reader, const IniSection *section, const char *key,
                       const char *directory, Words *files)
{
    const IniEntry *entry = ini_section_find(section, key);
    if (!entry)
        return true;
    *files = experiment_split_list(entry->value, true, directory);
    for (int i = 0; i < files->count; i++) {
        g_autofree char *path = g_canonicalize_filename(files->items[i], directory);
        if (!path_is_file(path))
            return error_at(reader->error, EXIT_BAD_INPUT, entry->where, "there is no file '%s'",
                            path);
    }
    return true;
}

static bool read_subject(const Reader *reader, const IniSection *section, SubjectKind kind,
                         const char *name)
{
    const bool is_host = kind == SUBJECT_HOST;
    const IniEntry *directory = ini_section_find(section, "directory");
    const Subject empty = {.kind = kind,
                           .name = g_strdup(name),
                           .directory = g_canonicalize_filename(directory ? directory->value : ".",
                                                                reader->directory)};
    Experiment *experiment = reader->experiment;
    if (!experiment_add_subject(experiment, empty, section->where, reader->error))
        return false;

    Subject *subject = &experiment->subjects.items[experiment->subjects.count - 1];
    const IniEntry *compare = ini_section_find(section, "compare_output");
    const IniEntry *flags = ini_section_find(section, "flags");
    bool compares = true;
    if (!check_keys(reader, section, is_host ? host_keys : program_keys) ||
        !read_files(reader, section, "sources", subject->directory, &subject->sources) ||
        !read_files(reader, section, "inputs", subject->directory, &subject->inputs) ||
        (flags && !experiment_add_flags(subject, flags->value, flags->where, reader->error)) ||
        !read_words(reader, section, is_host ? "command" : "args", &subject->arguments) ||
        (compare && !read_switch(reader, compare, &compares)))
        return false;
    subject->ignores_output = !compares;
    return (is_host ? subject->arguments.count : subject->sources.count) > 0 ||
           error_at(reader->error, EXIT_BAD_INPUT, section->where, "[%s] needs '%s = ...'",
                    section->name, is_host ? "command" : "sources");
}

static bool read_view(const Reader *reader, const IniSection *section, const char *name)
{
    if (!view_name_check(name, section->where, reader->error) ||
        !check_keys(reader, section, view_keys))
        return false;
    ViewRequest view = {.name = g_strdup(name), .file = g_strdup(section->where.file)};
    for (ViewKey key = 0; key < VIEW_KEY_COUNT; key++) {
        const IniEntry *entry = ini_section_find(section, view_keys[key]);
        view.values[key] = entry ? g_strdup(entry->value) : NULL;
        view.lines[key] = entry ? entry->where.line : section->where.line;
    }
    ARRAY_PUSH(&reader->experiment->views, view);
    return true;
}

static bool read_section(const Reader *reader, const IniSection *section)
{
    const char *name;
    g_autofree char *word = section_word(section, &name);
    // That section may also be named as its option is.
    const int kind = text_equal(word, axis_names[AXIS_HEURISTIC]) ? SECTION_HEURISTICS
                                                                  : text_find(word, section_kinds);
    if (kind < 0) {
        error_at(reader->error, EXIT_BAD_INPUT, section->where, "an experiment has no section [%s]",
                 section->name);
        return error_suggest(reader->error, word, section_kinds);
    }
    if (kind == SECTION_PARAMS && *name)
        return !reader->catalogue || read_own_parameters(reader, section, name);
    if ((kind >= SECTION_PROGRAM) != (*name != '\0'))
        return error_at(reader->error, EXIT_BAD_INPUT, section->where, "write this as [%s%s]",
                        section_kinds[kind], *name ? "" : " NAME");
    switch ((SectionKind)kind) {
    case SECTION_SWEEP:
        return read_sweep(reader, section);
    case SECTION_SET:
        return read_keyed_axes(reader, section, AXIS_SET);
    case SECTION_HEURISTICS:
        return read_keyed_axes(reader, section, AXIS_HEURISTIC);
    case SECTION_PARAMS:
        return read_keyed_axes(reader, section, AXIS_PARAM);
    case SECTION_PROGRAM:
        return !reader->catalogue || read_subject(reader, section, SUBJECT_PROGRAM, name);
    case SECTION_HOST:
        return !reader->catalogue || read_subject(reader, section, SUBJECT_HOST, name);
    case SECTION_PLOT:
        break;
    }
    return read_view(reader, section, name);
}

static bool check_sections_differ(const IniFile *file, Error *error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < file->sections.count; i++) {
        const IniSection *section = &file->sections.items[i];
        if (!g_hash_table_add(seen, g_ascii_strdown(section->name, -1)))
            return error_at(error, EXIT_BAD_INPUT, section->where,
                            "[%s] already stands above; merge the two", section->name);
    }
    return true;
}

bool experiment_file_read(const char *path, const Catalogue *catalogue, Experiment *experiment,
                          Error *error)
{
    IniFile file;
    if (!ini_file_read(path, &file, error))
        return false;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *directory = g_path_get_dirname(absolute);
    const Reader reader = {experiment, catalogue, directory, error};
    bool ok = check_sections_differ(&file, error);
    for (int i = 0; ok && i < file.sections.count; i++)
        ok = read_section(&reader, &file.sections.items[i]);
    ini_file_free(&file);
    return ok;
}

bool experiment_file_read_views(const char *path, Experiment *experiment, Error *error)
{
    return experiment_file_read(path, NULL, experiment, error);
}
