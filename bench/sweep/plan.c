#include "bench/sweep/plan.h"

#include "bench/sweep/equipment.h"
#include "bench/sweep/sub_group_use.h"
#include "isa/machine/machine_file.h"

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

static const AxisValue *value_of(const SweepPlan *plan, const Run *run, int index)
{
    const Experiment *experiment = plan->experiment;
    const Axis *axis = &experiment->axes.items[index];
    if (axis->kind == AXIS_WG && run->group_size)
        return run->group_size;
    if (axis->values.count == 0 ||
        !axis_varies(axis, &experiment->subjects.items[run->subject], run->is_baseline))
        return NULL;
    return &axis->values.items[digit_of(experiment, run->combination, index)];
}

static bool has_preset(const SweepPlan *plan, const Run *run)
{
    for (int i = 0; i < plan->experiment->axes.count; i++) {
        if (plan->experiment->axes.items[i].kind != AXIS_PRESET)
            continue;
        const AxisValue *value = value_of(plan, run, i);
        return value && strcmp(value->text, NO_VALUE) != 0;
    }
    return false;
}

const char *plan_label(const SweepPlan *plan, const Run *run, int index)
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
    } else if (axis->kind < AXIS_PRESET || value->is_file) {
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

static void apply_axis(const SweepPlan *plan, const Run *run, int index, Job *job)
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
    job->has_swept_size |= axis->kind == AXIS_WG || axis->kind == AXIS_PARAM;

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

static void add_named_files(const Words *names, const char *directory, Words *inputs)
{
    for (int i = 0; i < names->count; i++)
        ARRAY_PUSH(inputs, g_canonicalize_filename(names->items[i], directory));
}

Job plan_job(const SweepPlan *plan, const Run *run)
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
    if (run->is_baseline)
        equipment_add_options(&plan->equipments.items[run->equipment], &job.equipment);

    if (subject->kind >= SUBJECT_PROGRAM) {
        add_named_files(&subject->sources, subject->directory, &job.inputs);
        add_named_files(&subject->inputs, subject->directory, &job.inputs);
    }
    return job;
}

static RunKey key_of(const SweepPlan *plan, const Run *run)
{
    g_auto(Job) job = plan_job(plan, run);
    return job_key(&job);
}

RunKey plan_baseline_key(const SweepPlan *plan, const Run *run)
{
    Run baseline = *run;
    baseline.is_baseline = true;
    return key_of(plan, &baseline);
}

char *plan_baseline_label(const SweepPlan *plan, const Run *run)
{
    if (!plan->experiment->with_baseline)
        return g_strdup("");
    g_autofree char *settings = words_join(&plan->equipments.items[run->equipment], "; ");
    return g_strconcat(BASELINE_MACHINE, *settings ? " with " : "", settings, NULL);
}

char *plan_fixed_parameters(const SweepPlan *plan, const Run *run)
{
    const Subject *subject = &plan->experiment->subjects.items[run->subject];
    g_auto(Words) settings = {0};
    for (int i = 0; subject->kind <= SUBJECT_LAUNCH && i < subject->flags.count; i++) {
        const char *setting = subject->flags.items[i] + strlen(PARAMETER_FLAG);
        if (!experiment_sweeps_parameter(plan->experiment, setting))
            words_add(&settings, setting);
    }
    return words_join(&settings, " ");
}

// Finds each combination's equipment, and loads each machine once.
typedef struct EquipmentFinder {
    SweepPlan *plan;
    GHashTable
        *by_machine; // its digits and whether with sub-groups, to an index in equipments plus 1
    GHashTable *by_settings;
    IntArray
        *serves; // for each equipment: bit 0 if subjects without sub-groups need it, bit 1 with
} EquipmentFinder;

static int add_equipment(const EquipmentFinder *finder, Words equipment)
{
    char *settings = words_join(&equipment, "\n");
    const int known = GPOINTER_TO_INT(g_hash_table_lookup(finder->by_settings, settings));
    if (known) {
        g_free(settings);
        words_free(&equipment);
        return known - 1;
    }
    ARRAY_PUSH(&finder->plan->equipments, equipment);
    g_hash_table_insert(finder->by_settings, settings,
                        GINT_TO_POINTER(finder->plan->equipments.count));
    return finder->plan->equipments.count - 1;
}

static int find_equipment(const EquipmentFinder *finder, const Run *run, bool with_sub_groups)
{
    const Experiment *experiment = finder->plan->experiment;
    const char *machine = DEFAULT_MACHINE;
    g_auto(Words) changes = {0};
    int digits = 0;
    for (int i = 0; i < experiment->axes.count; i++) {
        const Axis *axis = &experiment->axes.items[i];
        const AxisValue *value = value_of(finder->plan, run, i);
        if (!value || (axis->kind != AXIS_MACHINE && axis->kind != AXIS_SET))
            continue;
        digits = digits * axis->values.count + (int)(value - axis->values.items);
        if (axis->kind == AXIS_MACHINE)
            machine = value->text;
        else
            words_addf(&changes, "%s=%s", axis_short_name(axis->column), value->text);
    }
    digits = 2 * digits + with_sub_groups;
    const int known =
        GPOINTER_TO_INT(g_hash_table_lookup(finder->by_machine, GINT_TO_POINTER(digits)));
    const int index =
        known ? known - 1 : add_equipment(finder, equipment_of(machine, &changes, with_sub_groups));
    g_hash_table_insert(finder->by_machine, GINT_TO_POINTER(digits), GINT_TO_POINTER(index + 1));
    if (index == finder->serves->count)
        ARRAY_PUSH(finder->serves, 0);
    finder->serves->items[index] |= 1 << with_sub_groups;
    return index;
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

static void add_run(SweepPlan *plan, Run run)
{
    run.key = key_of(plan, &run);
    ARRAY_PUSH(&plan->runs, run);
}

static bool has_value(const Axis *axis, const AxisValue *value)
{
    for (int i = 0; value && i < axis->values.count; i++)
        if (strcmp(axis->values.items[i].text, value->text) == 0)
            return true;
    return false;
}

// Sizes of the baseline's own replace the sweep's, except that a C program's output is checked
// against the baseline's at the same size.
static void add_baseline_runs(SweepPlan *plan, Run run)
{
    enum { WG_INDEX = AXIS_WG - AXIS_MACHINE };
    const Experiment *experiment = plan->experiment;
    const Subject *subject = &experiment->subjects.items[run.subject];
    const Axis *own = &experiment->baseline_sizes;
    const int own_count = axis_applies(own, subject) ? own->values.count : 0;
    if (own_count == 0 ||
        (subject->kind == SUBJECT_PROGRAM && !has_value(own, value_of(plan, &run, WG_INDEX))))
        add_run(plan, run);
    for (int i = 0; i < own_count && digit_of(experiment, run.combination, WG_INDEX) == 0; i++) {
        run.group_size = &own->values.items[i];
        add_run(plan, run);
    }
}

static void add_runs(const EquipmentFinder *finder, bool is_baseline)
{
    SweepPlan *plan = finder->plan;
    const Experiment *experiment = plan->experiment;
    int combinations = 1;
    for (int i = 0; i < experiment->axes.count; i++)
        combinations *= MAX(experiment->axes.items[i].values.count, 1);
    for (int subject = 0; subject < experiment->subjects.count; subject++) {
        const bool with_sub_groups =
            experiment->with_baseline &&
            subject_mentions_sub_groups(&experiment->subjects.items[subject]);
        for (int combination = 0; combination < combinations; combination++) {
            Run run = {.is_baseline = is_baseline, .subject = subject, .combination = combination};
            if (!is_wanted(experiment, &run))
                continue;
            if (is_baseline) {
                for (; run.equipment < plan->equipments.count; run.equipment++)
                    if (finder->serves->items[run.equipment] & 1 << with_sub_groups)
                        add_baseline_runs(plan, run);
            } else {
                run.equipment =
                    experiment->with_baseline ? find_equipment(finder, &run, with_sub_groups) : 0;
                add_run(plan, run);
            }
        }
    }
}

SweepPlan plan_make(const Experiment *experiment)
{
    SweepPlan plan = {.experiment = experiment};
    g_autoptr(GHashTable) by_machine = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_settings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    IntArray serves = {0};
    const EquipmentFinder finder = {&plan, by_machine, by_settings, &serves};
    add_runs(&finder, false);
    if (experiment->with_baseline)
        add_runs(&finder, true);
    ARRAY_FREE(&serves);
    return plan;
}

void plan_free(SweepPlan *plan)
{
    for (int i = 0; i < plan->equipments.count; i++)
        words_free(&plan->equipments.items[i]);
    ARRAY_FREE(&plan->equipments);
    ARRAY_FREE(&plan->runs);
}
