#include "bench/experiment/experiment.h"

#include "bench/common/paths.h"
#include "isa/machine/machine_file.h"
#include "support/ini_file.h"
#include "support/passes.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_TIMEOUT_SECONDS = 600 };

static const char *const source_extensions[] = {".c", ".ll", ".bc", ".s", NULL};

Experiment experiment_new(void)
{
    Experiment experiment = {.timeout_seconds = DEFAULT_TIMEOUT_SECONDS,
                             .baseline_sizes = {.kind = AXIS_WG},
                             .fraction = 1,
                             .with_baseline = true,
                             .with_explanations = true};
    for (AxisKind kind = AXIS_MACHINE; kind < FIXED_AXIS_COUNT; kind++)
        ARRAY_PUSH(&experiment.axes, (Axis){.kind = kind, .column = g_strdup(axis_names[kind])});
    return experiment;
}

static void subject_free(Subject *subject)
{
    g_free(subject->name);
    g_free(subject->path);
    g_free(subject->directory);
    words_free(&subject->sources);
    words_free(&subject->flags);
    words_free(&subject->arguments);
    words_free(&subject->inputs);
}

static void axis_clear(Axis *axis)
{
    for (int i = 0; i < axis->values.count; i++) {
        g_free(axis->values.items[i].text);
        g_free(axis->values.items[i].label);
    }
    ARRAY_FREE(&axis->values);
    g_clear_pointer(&axis->file, g_free);
    axis->line = 0;
}

void experiment_free(Experiment *experiment)
{
    for (int i = 0; i < experiment->subjects.count; i++)
        subject_free(&experiment->subjects.items[i]);
    for (int i = 0; i < experiment->axes.count; i++) {
        axis_clear(&experiment->axes.items[i]);
        g_free(experiment->axes.items[i].column);
    }
    for (int i = 0; i < experiment->views.count; i++)
        view_request_free(&experiment->views.items[i]);
    axis_clear(&experiment->baseline_sizes);
    ARRAY_FREE(&experiment->subjects);
    ARRAY_FREE(&experiment->axes);
    ARRAY_FREE(&experiment->views);
    g_free(experiment->title);
    g_free(experiment->max_cycles);
    *experiment = (Experiment){0};
}

static bool names_file(const char *word, const char *directory)
{
    g_autofree char *path = g_canonicalize_filename(word, directory);
    return path_is_file(path);
}

static void add_piece(Words *items, char *piece, bool at_spaces, const char *directory)
{
    g_strstrip(piece);
    if (at_spaces && !names_file(piece, directory)) {
        g_auto(GStrv) parts = text_split_list(piece);
        words_add_vector(items, parts);
    } else if (*piece) {
        words_add(items, piece);
    }
}

// If a quoted item comes next, moves to its opening mark and returns its closing one.
static char *closing_quote(char **at)
{
    char *open = *at + strspn(*at, " \t");
    char *close = *open == '"' ? strchr(open + 1, '"') : NULL;
    if (close)
        *at = open;
    return close;
}

Words experiment_split_list(const char *list, bool at_spaces, const char *directory)
{
    Words items = {0};
    if (at_spaces && names_file(list, directory)) {
        words_add(&items, list);
        return items;
    }
    g_autofree char *text = g_strconcat(list, ",", NULL);
    char *piece = text;
    int depth = 0;
    for (char *at = text; *at; at++) {
        char *close = at_spaces && at == piece ? closing_quote(&at) : NULL;
        if (close) {
            *close = '\0';
            add_piece(&items, at + 1, at_spaces, directory);
            at = close;
            piece = at + 1;
            continue;
        }
        depth += (*at == '(') - (*at == ')');
        if (*at == ',' && (depth <= 0 || at[1] == '\0')) {
            *at = '\0';
            add_piece(&items, piece, at_spaces, directory);
            piece = at + 1;
        }
    }
    return items;
}

static const Subject *find_subject(const Experiment *experiment, const char *name)
{
    for (int i = 0; i < experiment->subjects.count; i++)
        if (strcmp(experiment->subjects.items[i].name, name) == 0)
            return &experiment->subjects.items[i];
    return NULL;
}

bool experiment_add_subject(Experiment *experiment, Subject subject, Location where, Error *error)
{
    const Subject *twin = find_subject(experiment, subject.name);
    if (!twin && experiment->subjects.count < MAX_SUBJECTS) {
        ARRAY_PUSH(&experiment->subjects, subject);
        return true;
    }
    const bool repeated = twin && twin->kind == subject.kind && subject.kind <= SUBJECT_LAUNCH &&
                          g_strcmp0(twin->path, subject.path) == 0;
    if (!twin)
        error_at(error, EXIT_BAD_INPUT, where, "a sweep takes at most %d benchmarks", MAX_SUBJECTS);
    else if (!repeated)
        error_at(error, EXIT_BAD_INPUT, where, "two benchmarks are named '%s'; rename one",
                 subject.name);
    subject_free(&subject);
    return repeated;
}

// A file is known by its stem; if that is taken, by its folder and its name.
static char *name_for_file(const Experiment *experiment, const char *path)
{
    g_autofree char *stem = path_stem(path);
    const Subject *twin = find_subject(experiment, stem);
    if (!twin || g_strcmp0(twin->path, path) == 0)
        return g_steal_pointer(&stem);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *parent = g_path_get_dirname(folder);
    return path_relative(path, parent);
}

static bool add_file(Experiment *experiment, const char *word, Origin origin, Error *error)
{
    g_autofree char *path = g_canonicalize_filename(word, origin.directory);
    const char *extension = strrchr(path, '.') ? strrchr(path, '.') : "";
    if (text_equal(extension, ".elf") || text_equal(extension, ".cl"))
        return error_at(error, EXIT_BAD_INPUT, origin.where, "'%s' cannot be swept; %s", word,
                        text_equal(extension, ".cl")
                            ? "write a launch file that says how to run the kernel"
                            : "it is compiled for one machine, so give its source");
    Subject subject = {.kind = SUBJECT_LAUNCH, .name = name_for_file(experiment, path)};
    if (text_find(extension, source_extensions) >= 0) {
        subject.kind = SUBJECT_PROGRAM;
        subject.directory = g_strdup(origin.directory);
        words_addf(&subject.sources, "%s%s", word[0] == '-' ? "./" : "", word);
    } else {
        subject.path = g_steal_pointer(&path);
    }
    return experiment_add_subject(experiment, subject, origin.where, error);
}

bool experiment_add_benchmark(Experiment *experiment, const Catalogue *catalogue, const char *word,
                              Origin origin, Error *error)
{
    g_auto(Words) names = {0};
    if (!catalogue_expand(catalogue, word, &names))
        return names_file(word, origin.directory)
                   ? add_file(experiment, word, origin, error)
                   : catalogue_refuse(catalogue, word, origin.where, error);
    for (int i = 0; i < names.count; i++) {
        const Subject subject = {.kind = SUBJECT_BUILTIN,
                                 .name = g_strdup(names.items[i]),
                                 .is_c = words_find(&catalogue->programs, names.items[i]) >= 0};
        if (!experiment_add_subject(experiment, subject, origin.where, error))
            return false;
    }
    return true;
}

static Axis *find_or_add_axis(Experiment *experiment, AxisKind kind, const char *key)
{
    g_autofree char *typed = g_strjoin(".", axis_names[kind], key, NULL);
    g_autofree char *column = g_ascii_strdown(typed, -1);
    for (int i = 0; i < experiment->axes.count; i++)
        if (strcmp(experiment->axes.items[i].column, column) == 0)
            return &experiment->axes.items[i];
    if (experiment->axes.count == MAX_AXES)
        return NULL;
    ARRAY_PUSH(&experiment->axes, (Axis){0});
    int place = experiment->axes.count - 1;
    for (; experiment->axes.items[place - 1].kind > kind; place--)
        experiment->axes.items[place] = experiment->axes.items[place - 1];
    experiment->axes.items[place] = (Axis){.kind = kind, .column = g_steal_pointer(&column)};
    return &experiment->axes.items[place];
}

static bool add_value(Axis *axis, const char *word, Origin origin, Error *error)
{
    // Only a word that looks like a path is one, so that a stray file named `list` changes nothing.
    const bool is_file =
        (axis->kind == AXIS_MACHINE || axis->kind == AXIS_SCHED || axis->kind == AXIS_ASSIGN ||
         (axis->kind >= AXIS_PROFILE_USE && axis->kind < AXIS_SET)) &&
        strpbrk(word, "./") && names_file(word, origin.directory);
    g_autofree char *text = is_file ? g_canonicalize_filename(word, origin.directory)
                            : axis->kind >= AXIS_SET ? g_strdup(word)
                            : strpbrk(word, "./")    ? g_strdup(word)
                                                     : g_ascii_strdown(word, -1);
    for (int i = 0; i < axis->values.count; i++)
        if (strcmp(axis->values.items[i].text, text) == 0)
            return true;
    if (axis->values.count == MAX_AXIS_VALUES)
        return error_at(error, EXIT_BAD_INPUT, origin.where, "an axis takes at most %d values",
                        MAX_AXIS_VALUES);
    ARRAY_PUSH(&axis->values, (AxisValue){.text = g_steal_pointer(&text), .is_file = is_file});
    return true;
}

static bool add_every_switch(Axis *axis, Origin origin, Error *error)
{
    bool ok = add_value(axis, NO_VALUE, origin, error);
    for (Pass pass = 0; ok && pass < PASS_COUNT; pass++)
        if (pass_info(pass)->kind != PASS_KIND_REQUIRED)
            ok = add_value(axis, pass_info(pass)->name, origin, error);
    return ok;
}

// LOW..HIGH stands for every whole number between the two, and `each` for every switch in turn.
static bool add_value_or_range(Axis *axis, const char *word, Origin origin, Error *error)
{
    if (axis->kind == AXIS_DISABLE && text_equal(word, "each"))
        return add_every_switch(axis, origin, error);
    g_auto(GStrv) ends = g_strsplit(word, "..", 2);
    int64_t low, high;
    if (g_strv_length(ends) != 2 || !text_to_integer(ends[0], INT32_MIN, INT32_MAX, &low) ||
        !text_to_integer(ends[1], INT32_MIN, INT32_MAX, &high))
        return add_value(axis, word, origin, error);
    if (low > high)
        return error_at(error, EXIT_BAD_INPUT, origin.where,
                        "the range %s is empty; put the smaller number first", word);
    for (int64_t value = low; value <= high; value++) {
        g_autofree char *text = g_strdup_printf("%" PRId64, value);
        if (!add_value(axis, text, origin, error))
            return false;
    }
    return true;
}

static bool add_list(Axis *axis, const char *name, const char *list, Origin origin, Error *error)
{
    const AxisKind kind = axis->kind;
    if (axis->file)
        axis_clear(axis);
    if (origin.where.line > 0) {
        axis->file = g_strdup(origin.where.file);
        axis->line = origin.where.line;
    }
    // Spaces belong to the value in `load.slots = 2 3` and in `wg = 8 x 4`.
    const bool at_spaces = kind < AXIS_SET && !(kind == AXIS_WG && strpbrk(list, "xX"));
    g_auto(Words) words = experiment_split_list(list, at_spaces, origin.directory);
    if (words.count == 0)
        return error_at(error, EXIT_BAD_INPUT, origin.where, "'%s' is given no value", name);
    for (int i = 0; i < words.count; i++)
        if (!add_value_or_range(axis, words.items[i], origin, error))
            return false;
    return true;
}

bool experiment_add_values(Experiment *experiment, AxisKind kind, const char *key, const char *list,
                           Origin origin, Error *error)
{
    Axis *axis = find_or_add_axis(experiment, kind, key);
    if (!axis)
        return error_at(error, EXIT_BAD_INPUT, origin.where, "a sweep has at most %d axes",
                        MAX_AXES);
    return add_list(axis, key ? key : axis_names[kind], list, origin, error);
}

bool experiment_add_baseline_sizes(Experiment *experiment, const char *list, Origin origin,
                                   Error *error)
{
    return add_list(&experiment->baseline_sizes, "baseline_wg", list, origin, error);
}

// A faulty file gets its error from `slotwise run`.
static char *declared_machine_name(const char *path)
{
    IniFile file;
    Error ignored;
    if (!ini_file_read(path, &file, &ignored))
        return NULL;
    char *name = NULL;
    for (int i = 0; !name && i < file.sections.count; i++) {
        const IniEntry *entry = ini_section_find(&file.sections.items[i], "name");
        if (entry && text_equal(file.sections.items[i].name, "machine"))
            name = g_strdup(entry->value);
    }
    ini_file_free(&file);
    return name;
}

typedef enum FileLabel { LABEL_DECLARED, LABEL_STEM, LABEL_PATH } FileLabel;

static char *label_for(const Axis *axis, const AxisValue *value, FileLabel style)
{
    if (!value->is_file || style == LABEL_PATH)
        return g_strdup(value->text);
    if (axis->kind == AXIS_PROFILE_USE || axis->kind == AXIS_CHOICES)
        return g_path_get_basename(value->text);
    if (axis->kind != AXIS_MACHINE)
        return path_stem(value->text);
    // An edited copy of a built-in machine must not pass for it.
    g_autofree char *declared = style == LABEL_DECLARED ? declared_machine_name(value->text) : NULL;
    g_autofree char *stem = path_stem(value->text);
    if (declared && text_find(declared, machine_builtin_names) < 0)
        return g_steal_pointer(&declared);
    return text_find(stem, machine_builtin_names) < 0 ? g_steal_pointer(&stem)
                                                      : g_path_get_basename(value->text);
}

// Takes the shortest style of label that tells the values apart.
static void label_values(Axis *axis)
{
    for (FileLabel style = LABEL_DECLARED; style <= LABEL_PATH; style++) {
        g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
        for (int i = 0; i < axis->values.count; i++) {
            AxisValue *value = &axis->values.items[i];
            g_free(value->label);
            value->label = label_for(axis, value, style);
            g_hash_table_add(labels, value->label);
        }
        if ((int)g_hash_table_size(labels) == axis->values.count)
            return;
    }
}

void experiment_drop_machines(Experiment *experiment)
{
    int kept = 0;
    for (int i = 0; i < experiment->axes.count; i++) {
        Axis *axis = &experiment->axes.items[i];
        if (axis->kind == AXIS_MACHINE || axis->kind == AXIS_SET)
            axis_clear(axis);
        if (axis->kind == AXIS_SET)
            g_free(axis->column);
        else
            experiment->axes.items[kept++] = *axis;
    }
    experiment->axes.count = kept;
}

void experiment_label_values(Experiment *experiment)
{
    label_values(&experiment->baseline_sizes);
    for (int i = 0; i < experiment->axes.count; i++)
        label_values(&experiment->axes.items[i]);
}

bool experiment_finish(Experiment *experiment, Error *error)
{
    experiment_label_values(experiment);
    double runs = experiment->subjects.count;
    for (int i = 0; i < experiment->axes.count; i++)
        runs *= MAX(experiment->axes.items[i].values.count, 1);
    return runs <= MAX_RUNS ||
           error_set(error, EXIT_BAD_INPUT,
                     "this sweep has %.0f combinations, and the limit is %d; split it", runs,
                     MAX_RUNS);
}

bool experiment_has_subject(const Experiment *experiment, SubjectKind kind)
{
    for (int i = 0; i < experiment->subjects.count; i++)
        if (experiment->subjects.items[i].kind == kind)
            return true;
    return false;
}

bool experiment_sweeps_parameter(const Experiment *experiment, const char *setting)
{
    g_autofree char *name = g_strndup(setting, strcspn(setting, "="));
    for (int i = 0; i < experiment->axes.count; i++)
        if (experiment->axes.items[i].kind == AXIS_PARAM &&
            text_equal(axis_short_name(experiment->axes.items[i].column), name))
            return true;
    return false;
}

bool subject_has_kernels(const Subject *subject)
{
    for (int i = 0; i < subject->sources.count; i++)
        if (g_str_has_suffix(subject->sources.items[i], ".cl"))
            return true;
    return subject->kind != SUBJECT_PROGRAM && !subject->is_c;
}

static bool mentions(const Words *words, const char *placeholder)
{
    for (int i = 0; i < words->count; i++)
        if (strstr(words->items[i], placeholder))
            return true;
    return false;
}

static bool has_placeholder(const Subject *subject, const char *name)
{
    g_autofree char *placeholder = g_strdup_printf("{%s}", name);
    return mentions(&subject->arguments, placeholder) || mentions(&subject->flags, placeholder);
}

bool axis_applies(const Axis *axis, const Subject *subject)
{
    switch (axis->kind) {
    case AXIS_WG:
        return has_placeholder(subject, axis_names[AXIS_WG]) ||
               (subject->kind != SUBJECT_HOST && subject_has_kernels(subject));
    case AXIS_METHOD:
    case AXIS_PRESET:
        return subject_has_kernels(subject);
    case AXIS_PROFILE_USE:
    case AXIS_CHOICES:
        return subject->kind != SUBJECT_HOST;
    case AXIS_PARAM:
        return (subject->kind <= SUBJECT_LAUNCH && !subject->is_c) ||
               has_placeholder(subject, axis_short_name(axis->column));
    default:
        return true;
    }
}
