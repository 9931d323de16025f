#include "bench/sweep/plan.h"

#include "bench/common/paths.h"

#include <string.h>

static int digit_of(const Experiment *experiment, int combination, int axis)
{
    for (int i = experiment->axes.count - 1; i > axis; i--)
        combination /= MAX(experiment->axes.items[i].values.count, 1);
    return combination % MAX(experiment->axes.items[axis].values.count, 1);
}

// The baseline follows the problem and the group size, and no choice of machine or compiler.
static bool axis_varies(const Axis *axis, const Subject *subject, bool is_baseline)
{
    return axis_applies(axis, subject) &&
           (!is_baseline || axis->kind == AXIS_WG || axis->kind == AXIS_PARAM);
}

static const AxisValue *value_of(const Plan *plan, const Run *run, int index)
{
    const Experiment *experiment = plan->experiment;
    const Axis *axis = &experiment->axes.items[index];
    if (axis->values.count == 0 ||
        !axis_varies(axis, &experiment->subjects.items[run->subject], run->is_baseline))
        return NULL;
    return &axis->values.items[digit_of(experiment, run->combination, index)];
}

static bool has_preset(const Plan *plan, const Run *run)
{
    for (int i = 0; i < plan->experiment->axes.count; i++) {
        if (plan->experiment->axes.items[i].kind != AXIS_PRESET)
            continue;
        const AxisValue *value = value_of(plan, run, i);
        return value && strcmp(value->text, NO_VALUE) != 0;
    }
    return false;
}

const char *plan_label(const Plan *plan, const Run *run, int index)
{
    const Axis *axis = &plan->experiment->axes.items[index];
    const AxisValue *value = value_of(plan, run, index);
    if (value)
        return value->label;
    if (!axis_applies(axis, &plan->experiment->subjects.items[run->subject]))
        return "";
    switch (axis->kind) {
    case AXIS_MACHINE:
        return run->is_baseline ? BASELINE_MACHINE : DEFAULT_MACHINE;
    case AXIS_WG:
        return NULL;
    case AXIS_METHOD:
    case AXIS_SCHED:
        return has_preset(plan, run) ? NULL : "auto";
    default:
        return "";
    }
}

void axis_add_option(const Axis *axis, const AxisValue *value, Words *options)
{
    const char *name = axis_names[axis->kind];
    if (axis->kind >= AXIS_SET) {
        words_addf(options, "--%s=%s=%s", name, axis_short_name(axis->column), value->text);
    } else if (axis->kind < AXIS_PRESET) {
        words_addf(options, "--%s=%s", name, value->text);
    } else if (strcmp(value->text, NO_VALUE) != 0) {
        g_auto(GStrv) parts = g_strsplit(value->text, "+", -1);
        for (char **part = parts; *part; part++)
            words_addf(options, "--%s=%s", name, *part);
    }
}

static void fill_placeholder(Words *words, const char *name, const char *value)
{
    g_autofree char *placeholder = g_strdup_printf("{%s}", name);
    for (int i = 0; i < words->count; i++) {
        GString *word = g_string_new(words->items[i]);
        g_string_replace(word, placeholder, value, 0);
        g_free(words->items[i]);
        words->items[i] = g_string_free(word, FALSE);
    }
}

static void apply_axis(const Plan *plan, const Run *run, int index, Job *job)
{
    const Axis *axis = &plan->experiment->axes.items[index];
    const Subject *subject = &plan->experiment->subjects.items[run->subject];
    const AxisValue *value = value_of(plan, run, index);
    if (!value) {
        if (axis->kind == AXIS_MACHINE)
            words_addf(&job->options, "--machine=%s", plan_label(plan, run, index));
        return;
    }
    if (value->is_file)
        words_add(&job->inputs, value->text);

    if (subject->kind >= SUBJECT_PROGRAM && (axis->kind == AXIS_WG || axis->kind == AXIS_PARAM)) {
        fill_placeholder(&job->arguments, axis_short_name(axis->column), value->text);
        fill_placeholder(&job->options, axis_short_name(axis->column), value->text);
        if (axis->kind == AXIS_PARAM || subject->kind == SUBJECT_HOST ||
            !subject_has_kernels(subject))
            return;
    }
    // Leaving a default unsaid lets runs that differ in nothing else share their result.
    if (axis->kind >= AXIS_PRESET || strcmp(value->text, "auto") != 0 || has_preset(plan, run))
        axis_add_option(axis, value, &job->options);
}

// A word may be a file's name, or end in one, as in --input=FILE.
static void add_named_files(const Words *words, const char *directory, Words *inputs)
{
    for (int i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (word[0] == '-' && strchr(word, '='))
            word = strchr(word, '=') + 1;
        g_autofree char *path = g_canonicalize_filename(word, directory);
        if (path_is_file(path))
            words_add_once(inputs, path);
    }
}

Job plan_job(const Plan *plan, const Run *run)
{
    const Subject *subject = &plan->experiment->subjects.items[run->subject];
    Job job = {.kind = subject->kind, .directory = g_strdup(subject->directory)};
    if (subject->kind <= SUBJECT_LAUNCH)
        words_add(&job.sources, subject->path ? subject->path : subject->name);
    if (subject->path)
        words_add(&job.inputs, subject->path);
    words_add_all(&job.sources, &subject->sources);
    words_add_all(&job.options, &subject->flags);
    words_add_all(&job.arguments, &subject->arguments);
    for (int i = 0; i < plan->experiment->axes.count; i++)
        apply_axis(plan, run, i, &job);

    if (subject->kind >= SUBJECT_PROGRAM) {
        add_named_files(&subject->sources, subject->directory, &job.inputs);
        add_named_files(&subject->flags, subject->directory, &job.inputs);
        add_named_files(&subject->inputs, subject->directory, &job.inputs);
        add_named_files(&job.arguments, subject->directory, &job.inputs);
        words_add_all(&job.inputs, &plan->host_inputs.items[run->subject]);
    }
    return job;
}

static RunKey key_of(const Plan *plan, const Run *run)
{
    g_auto(Job) job = plan_job(plan, run);
    return job_key(&job);
}

RunKey plan_baseline_key(const Plan *plan, const Run *run)
{
    Run baseline = *run;
    baseline.is_baseline = true;
    return key_of(plan, &baseline);
}

static void add_kernel_files(const char *folder, Words *inputs)
{
    g_auto(Words) names = folder_list(folder);
    for (int i = 0; i < names.count; i++)
        if (g_str_has_suffix(names.items[i], ".cl") || g_str_has_suffix(names.items[i], ".h")) {
            g_autofree char *path = g_build_filename(folder, names.items[i], NULL);
            words_add_once(inputs, path);
        }
}

// What a native program opens cannot be seen, so take the kernels in the places where it would
// look.
static Words guess_host_inputs(const Subject *subject)
{
    Words inputs = {0};
    if (subject->kind != SUBJECT_HOST)
        return inputs;
    const char *command = subject->arguments.items[0];
    g_autofree char *program = strchr(command, '/')
                                   ? g_canonicalize_filename(command, subject->directory)
                                   : g_find_program_in_path(command);
    add_kernel_files(subject->directory, &inputs);
    if (program) {
        g_autofree char *folder = g_path_get_dirname(program);
        add_kernel_files(folder, &inputs);
        words_add(&inputs, program);
    }
    return inputs;
}

// An axis that makes no difference stays at its first value.
static bool is_wanted(const Experiment *experiment, const Run *run)
{
    int rest = run->combination, digit_sum = run->subject;
    for (int i = experiment->axes.count - 1; i >= 0; i--) {
        const Axis *axis = &experiment->axes.items[i];
        const int digit = rest % MAX(axis->values.count, 1);
        rest /= MAX(axis->values.count, 1);
        digit_sum += digit;
        if (digit > 0 &&
            !axis_varies(axis, &experiment->subjects.items[run->subject], run->is_baseline))
            return false;
    }
    return run->is_baseline || digit_sum % experiment->fraction == 0;
}

static void add_runs(Plan *plan, bool is_baseline)
{
    const Experiment *experiment = plan->experiment;
    int combinations = 1;
    for (int i = 0; i < experiment->axes.count; i++)
        combinations *= MAX(experiment->axes.items[i].values.count, 1);
    for (int subject = 0; subject < experiment->subjects.count; subject++)
        for (int combination = 0; combination < combinations; combination++) {
            Run run = {.is_baseline = is_baseline, .subject = subject, .combination = combination};
            if (!is_wanted(experiment, &run))
                continue;
            run.key = key_of(plan, &run);
            ARRAY_PUSH(&plan->runs, run);
        }
}

Plan plan_make(const Experiment *experiment)
{
    Plan plan = {.experiment = experiment};
    for (int i = 0; i < experiment->subjects.count; i++)
        ARRAY_PUSH(&plan.host_inputs, guess_host_inputs(&experiment->subjects.items[i]));
    add_runs(&plan, false);
    if (experiment->with_baseline)
        add_runs(&plan, true);
    return plan;
}

void plan_free(Plan *plan)
{
    for (int i = 0; i < plan->host_inputs.count; i++)
        words_free(&plan->host_inputs.items[i]);
    ARRAY_FREE(&plan->host_inputs);
    ARRAY_FREE(&plan->runs);
}
