#include "bench/explore/machine_space.h"

#include "isa/machine/machine_file.h"
#include "support/ini_file.h"
#include "support/text.h"

#include <string.h>

enum { MAX_VALUES_PROBED = 16, COMBINATIONS_TRIED = 200 };

bool machine_space_build(const MachineSpace *space, const Choice *choice, Machine *machine,
                         Error *error)
{
    g_autoptr(GString) text = g_string_new("[machine]\n");
    g_auto(Words) settings = {0};
    for (int i = 0; i < space->dimensions.count; i++) {
        const Dimension *dimension = &space->dimensions.items[i];
        const char *value = dimension->values.items[choice->of[i]];
        if (dimension->kind == DIMENSION_BASE) {
            ini_append_entry(text, "base", value);
            g_string_append(text, space->unit_sections ? space->unit_sections : "");
        } else if (dimension->kind == DIMENSION_KEY) {
            words_addf(&settings, "%s=%s", dimension->name, value);
        } else if (choice->of[i] > 0) {
            g_string_append(text, dimension->section);
        }
    }
    return machine_parse("explore", text->str, words_vector(&settings), machine, error);
}

static char *identify(const DesignSpace *abstract, const Choice *choice, double *area)
{
    const MachineSpace *space = (const MachineSpace *)abstract;
    Machine machine;
    Error ignored;
    if (!machine_space_build(space, choice, &machine, &ignored))
        return NULL;
    *area = machine_area(&machine, &space->technology);
    g_autofree char *text = machine_to_text(&machine);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
}

static Dimension dimension_of_axis(const Axis *axis, DimensionKind kind, const char *name)
{
    Dimension dimension = {.kind = kind, .name = g_strdup(name)};
    for (int i = 0; i < axis->values.count; i++) {
        words_add(&dimension.values, axis->values.items[i].text);
        words_add(&dimension.labels, axis->values.items[i].label);
    }
    return dimension;
}

static void append_section(GString *text, const IniSection *section)
{
    g_string_append_printf(text, "[%s]\n", section->name);
    for (int i = 0; i < section->entries.count; i++)
        ini_append_entry(text, section->entries.items[i].key, section->entries.items[i].value);
}

// What follows `word` in the section's name, or NULL if that starts otherwise.
static const char *name_after(const IniSection *section, const char *word)
{
    const size_t length = strlen(word);
    const size_t spaces = g_ascii_strncasecmp(section->name, word, length) == 0
                              ? strspn(section->name + length, " \t")
                              : 0;
    return spaces ? section->name + length + spaces : NULL;
}

static void add_operation(MachineSpace *space, const IniSection *section, const char *name)
{
    GString *text = g_string_new(NULL);
    append_section(text, section);
    Dimension dimension = {.kind = DIMENSION_OPERATION,
                           .name = g_strconcat("operation.", name, NULL),
                           .section = g_string_free(text, FALSE)};
    words_add_vector(&dimension.values, (char *[]){"no", "yes", NULL});
    words_add_all(&dimension.labels, &dimension.values);
    ARRAY_PUSH(&space->dimensions, dimension);
}

// The file's machine is the base, unless another is named.
static bool read_operations(const char *path, MachineSpace *space, Error *error)
{
    IniFile file;
    Machine machine;
    if (!ini_file_read(path, &file, error))
        return false;
    const int before = space->dimensions.count;
    GString *units = g_string_new(NULL);
    Dimension *bases = &space->dimensions.items[0];
    const IniEntry *base = NULL;
    for (int i = 0; i < file.sections.count; i++)
        if (text_equal(file.sections.items[i].name, "machine"))
            base = ini_section_find(&file.sections.items[i], "base");
    if (base && bases->values.count == 0) {
        g_autofree char *absolute = g_canonicalize_filename(path, NULL);
        g_autofree char *folder = g_path_get_dirname(absolute);
        ARRAY_PUSH(&bases->values, text_find(base->value, machine_builtin_names) >= 0
                                       ? g_strdup(base->value)
                                       : g_canonicalize_filename(base->value, folder));
        words_add(&bases->labels, base->value);
    }
    for (const IniSection *section = file.sections.items;
         section < file.sections.items + file.sections.count; section++)
        if (name_after(section, "unit"))
            append_section(units, section);
        else if (name_after(section, "operation"))
            add_operation(space, section, name_after(section, "operation"));
    space->unit_sections = g_string_free(units, FALSE);
    ini_file_free(&file);
    return machine_load(path, NULL, &machine, error) &&
           (space->dimensions.count > before ||
            error_at(error, EXIT_BAD_INPUT, (Location){path, 0}, "it has no [operation] section"));
}

// A value may be right only together with certain others. The first try has the first of each.
static bool fits_some_machine(const MachineSpace *space, int dimension, int value, Error *error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int attempt = 0; attempt < COMBINATIONS_TRIED; attempt++) {
        Choice choice = {0};
        for (int i = 0; attempt > 0 && i < space->dimensions.count; i++)
            choice.of[i] = (uint16_t)g_rand_int_range(random, 0, space->space.sizes[i]);
        choice.of[dimension] = (uint16_t)value;
        Machine machine;
        Error later;
        if (machine_space_build(space, &choice, &machine, attempt == 0 ? error : &later))
            return true;
    }
    return false;
}

static bool check_values(const MachineSpace *space, Error *error)
{
    Machine machine;
    const Words *bases = &space->dimensions.items[0].values;
    for (int i = 0; i < bases->count; i++)
        if (!machine_load(bases->items[i], NULL, &machine, error))
            return false;
    for (int dimension = 0; dimension < space->dimensions.count; dimension++) {
        const int size = space->space.sizes[dimension], probed = MIN(size, MAX_VALUES_PROBED);
        for (int i = 0; i < probed; i++)
            if (!fits_some_machine(space, dimension, i * (size - 1) / MAX(probed - 1, 1), error))
                return false;
    }
    return true;
}

// Only the machine may differ between the runs of a benchmark.
static bool read_other_axes(const Experiment *experiment, MachineSpace *space, Error *error)
{
    const char *technology = NULL;
    for (const Axis *axis = experiment->axes.items + 1;
         axis < experiment->axes.items + experiment->axes.count; axis++) {
        if (axis->values.count > 1)
            return error_at(error, EXIT_BAD_INPUT, (Location){axis->file, axis->line},
                            "a search varies only the machine; give '%s' one value",
                            axis_short_name(axis->column));
        if (axis->kind == AXIS_TECHNOLOGY && !g_str_equal(axis->values.items[0].text, NO_VALUE))
            technology = axis->values.items[0].text;
    }
    return technology_load(technology, &space->technology, error);
}

bool machine_space_make(Experiment *experiment, const char *operations, MachineSpace *space,
                        Error *error)
{
    *space = (MachineSpace){.space.identify = identify};
    experiment_label_values(experiment);
    for (int i = 0; i < experiment->axes.count; i++) {
        const Axis *axis = &experiment->axes.items[i];
        if (axis->kind == AXIS_MACHINE)
            ARRAY_PUSH(&space->dimensions, dimension_of_axis(axis, DIMENSION_BASE, "base"));
        if (axis->kind == AXIS_SET)
            ARRAY_PUSH(&space->dimensions,
                       dimension_of_axis(axis, DIMENSION_KEY, axis_short_name(axis->column)));
    }
    experiment_drop_machines(experiment);
    if (!read_other_axes(experiment, space, error) || !experiment_finish(experiment, error) ||
        (operations && !read_operations(operations, space, error)))
        return false;
    Dimension *bases = &space->dimensions.items[0];
    if (bases->values.count == 0) {
        words_add(&bases->values, DEFAULT_MACHINE);
        words_add(&bases->labels, DEFAULT_MACHINE);
    }
    if (space->dimensions.count > MAX_DIMENSIONS)
        return error_set(error, EXIT_BAD_INPUT, "a search takes at most %d keys and operations",
                         MAX_DIMENSIONS - 1);
    space->space.dimensions = space->dimensions.count;
    for (int i = 0; i < space->dimensions.count; i++)
        space->space.sizes[i] = space->dimensions.items[i].values.count;
    if (design_space_size(&space->space) == 1)
        return error_set(error, EXIT_BAD_INPUT,
                         "there is only one machine to choose; give some keys several values, as "
                         "in --set lanes=1,4,8");
    return check_values(space, error);
}

void machine_space_free(MachineSpace *space)
{
    for (int i = 0; i < space->dimensions.count; i++) {
        Dimension *dimension = &space->dimensions.items[i];
        g_free(dimension->name);
        g_free(dimension->section);
        words_free(&dimension->values);
        words_free(&dimension->labels);
    }
    ARRAY_FREE(&space->dimensions);
    g_free(space->unit_sections);
}
