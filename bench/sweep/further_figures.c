#include "bench/sweep/further_figures.h"

#include "bench/common/columns.h"
#include "support/warnings.h"

#include <string.h>

// A longer array, such as one with an item for each node of a mesh, is detail rather than figures.
enum { MAX_ITEMS = 8 };

static bool has_fixed_column(const char *name)
{
    AxisKind axis;
    for (RunColumn column = 0; column < RUN_COLUMN_COUNT; column++)
        if (g_str_equal(name, run_columns[column].name))
            return true;
    return axis_of_column(name, &axis) || g_str_equal(name, "version");
}

static void flatten(const json_t *value, const char *name, GString *text);

static void flatten_member(const json_t *value, const char *parent, const char *member,
                           GString *text)
{
    g_autofree char *joined = g_strjoin(*parent ? "." : "", parent, member, NULL);
    g_autofree char *name = g_ascii_strdown(joined, -1);
    flatten(value, g_strcanon(name, G_CSET_a_2_z G_CSET_DIGITS "._-", '_'), text);
}

// An item goes by its `name`, or if it is a number by its index.
static void flatten(const json_t *value, const char *name, GString *text)
{
    const char *key;
    const json_t *member;
    if (json_is_integer(value) && !has_fixed_column(name))
        g_string_append_printf(text, "%s=%" JSON_INTEGER_FORMAT " ", name,
                               json_integer_value(value));
    if (json_is_real(value) && !has_fixed_column(name))
        g_string_append_printf(text, "%s=%.10g ", name, json_real_value(value));
    json_object_foreach((json_t *)value, key, member) flatten_member(member, name, key, text);
    for (size_t i = 0; json_array_size(value) <= MAX_ITEMS && i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);
        g_autofree char *index = g_strdup_printf("%zu", i);
        const char *label =
            json_is_number(item) ? index : json_string_value(json_object_get(item, "name"));
        if (label)
            flatten_member(item, name, label, text);
    }
}

char *further_figures_from_stats(const json_t *stats)
{
    GString *text = g_string_new(NULL);
    flatten(stats, "", text);
    return g_strchomp(g_string_free(text, FALSE));
}

// Cuts the next pair off `*rest`, and returns its name.
static char *next_pair(char **rest, char **value)
{
    *value = strsep(rest, " ");
    return strsep(value, "=");
}

// A journal may have been edited, and the cells are written as they are.
static bool is_sound(const char *name, const char *value)
{
    return name[0] >= 'a' && !name[strspn(name, G_CSET_a_2_z G_CSET_DIGITS "._-")] && value &&
           !value[strspn(value, G_CSET_DIGITS ".e+-")];
}

void further_figures_gather(const char *figures, GHashTable *names)
{
    g_autofree char *copy = g_strdup(figures);
    for (char *rest = copy, *value; rest;) {
        const char *name = next_pair(&rest, &value);
        if (is_sound(name, value) && !g_hash_table_contains(names, name))
            g_hash_table_add(names, g_strdup(name));
    }
}

// --stats leaves out the operations that never ran.
static bool counts_operation(const char *name)
{
    return strstr(name, "operations.") != NULL;
}

static int rank_of(const char *name)
{
    return counts_operation(name) ? 2 + !g_str_has_prefix(name, "operations.")
                                  : strchr(name, '.') != NULL;
}

static int compare_names(const void *left, const void *right)
{
    const char *first = *(const char *const *)left, *second = *(const char *const *)right;
    return rank_of(first) != rank_of(second) ? rank_of(first) - rank_of(second)
                                             : strcmp(first, second);
}

Words further_figures_columns(GHashTable *names)
{
    guint count;
    g_autofree const char **sorted = (const char **)g_hash_table_get_keys_as_array(names, &count);
    qsort((void *)sorted, count, sizeof *sorted, compare_names);
    if (count > MAX_FURTHER_FIGURES)
        warning_at((Location){RESULTS_FILE, 0},
                   "it has room for %d further figures; those from %s on are left out",
                   MAX_FURTHER_FIGURES, sorted[MAX_FURTHER_FIGURES]);
    Words columns = {0};
    for (guint i = 0; i < MIN(count, MAX_FURTHER_FIGURES); i++)
        words_add(&columns, sorted[i]);
    return columns;
}

void further_figures_append_cells(const char *figures, const Words *columns, GString *line)
{
    g_autofree char *copy = g_strdup(figures);
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    for (char *rest = copy, *value; rest;) {
        char *name = next_pair(&rest, &value);
        if (is_sound(name, value))
            g_hash_table_insert(values, name, value);
    }
    for (int i = 0; i < columns->count; i++) {
        const char *value = g_hash_table_lookup(values, columns->items[i]);
        g_string_append(line, value                                            ? value
                              : figures && counts_operation(columns->items[i]) ? "0"
                                                                               : "");
        g_string_append_c(line, ',');
    }
}
