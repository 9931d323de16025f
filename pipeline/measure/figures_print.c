#include "pipeline/measure/estimates_json.h"
#include "pipeline/measure/figures_json.h"
#include "pipeline/measure/manycore_figures.h"

#include <string.h>

enum { MAX_LAUNCHES_PRINTED = 20 };

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static double percent_at(const json_t *object, const char *key)
{
    return 100 * json_number_value(json_object_get(object, key));
}

static void print_count(const json_t *figures, const char *key, FILE *stream)
{
    fprintf(stream, "%-17s %lld\n", key, figures_integer(figures, key));
}

static void print_texts(const json_t *figures, FILE *stream)
{
    static const char *const keys[] = {
        "bench",   "machine",   "wg",          "method",     "sched",   "assign",     "preset",
        "disable", "heuristic", "profile_use", "cost_model", "choices", "pass_plugin"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (text_at(figures, keys[i]))
            fprintf(stream, "%-17s %s\n", keys[i], text_at(figures, keys[i]));
    if (json_is_true(json_object_get(figures, "choices_stale")))
        fprintf(stream, "%-17s yes\n", "choices_stale");
}

static void print_slots(const json_t *figures, FILE *stream)
{
    const json_t *slots = json_object_get(figures, "slot_ops");
    fprintf(stream, "%-17s", "slot_ops");
    for (size_t i = 0; i < json_array_size(slots); i++)
        fprintf(stream, " %lld", json_integer_value(json_array_get(slots, i)));
    fputc('\n', stream);
    if (json_object_get(figures, "cluster_copies"))
        fprintf(stream, "%-17s %lld\n", "cluster_copies",
                figures_integer(figures, "cluster_copies"));
}

static void print_sizes(const json_t *sizes, FILE *stream)
{
    int width = 0;
    for (size_t i = 0; i < json_array_size(sizes); i++)
        width +=
            fprintf(stream, "%s%lld", i ? "x" : "", json_integer_value(json_array_get(sizes, i)));
    fprintf(stream, "%*s", MAX(14 - width, 1), "");
}

static bool was_checked(const json_t *launch)
{
    return text_at(launch, "check") && strcmp(text_at(launch, "check"), "none") != 0;
}

static void print_launch(const json_t *launch, FILE *stream)
{
    fprintf(stream, "%-24s ", text_at(launch, "kernel"));
    print_sizes(json_object_get(launch, "global"), stream);
    print_sizes(json_object_get(launch, "local"), stream);
    fprintf(stream, "%12lld %8.1f%%", figures_integer(launch, "cycles"),
            percent_at(launch, "occupancy"));
    if (text_at(launch, "check"))
        fprintf(stream, "  %s", text_at(launch, "check"));
    fputc('\n', stream);
}

// Names the launches beyond the table that were checked, by their numbers from 1.
static void print_later_checks(const json_t *launches, FILE *stream)
{
    int found = 0;
    for (size_t i = MAX_LAUNCHES_PRINTED; i < json_array_size(launches); i++) {
        if (!was_checked(json_array_get(launches, i)))
            continue;
        if (found++ == MAX_LAUNCHES_PRINTED) {
            fputs(", ...", stream);
            break;
        }
        fprintf(stream, "%s%zu", found == 1 ? "; checked among them: " : ", ", i + 1);
    }
}

static void print_launches(const json_t *figures, FILE *stream)
{
    const json_t *launches = json_object_get(figures, "launches");
    const json_int_t count = figures_integer(figures, "launch_count");
    // A launch file's single launch is the whole run.
    if (count == 0 || (count == 1 && text_at(figures, "bench")))
        return;
    fprintf(stream, "\n%-24s %-14s%-14s%12s %9s%s\n", "launch", "global", "local", "cycles",
            "occupancy", text_at(json_array_get(launches, 0), "check") ? "  check" : "");
    for (json_int_t i = 0; i < MIN(count, MAX_LAUNCHES_PRINTED); i++)
        print_launch(json_array_get(launches, i), stream);
    if (count <= MAX_LAUNCHES_PRINTED)
        return;
    fprintf(stream, "and %lld more, which --stats lists", count - MAX_LAUNCHES_PRINTED);
    print_later_checks(launches, stream);
    fputc('\n', stream);
}

static void print_check(const json_t *figures, FILE *stream)
{
    const bool is_of_host = json_object_get(figures, "checked_launches") != NULL;
    if (g_strcmp0(text_at(figures, "reference"), "none") == 0) {
        if (is_of_host || text_at(figures, "bench"))
            fprintf(stream, "%-17s none\n", "check");
        return;
    }
    fprintf(stream, "%-17s %s (%s", "check", text_at(figures, "check"),
            text_at(figures, "reference"));
    if (is_of_host)
        fprintf(stream, "; %lld of %lld launches", figures_integer(figures, "checked_launches"),
                figures_integer(figures, "launch_count"));
    fputs(")\n", stream);
}

static void print_memories(const json_t *figures, FILE *stream)
{
    static const char *const keys[] = {"accesses",      "stalls",     "bytes_read",
                                       "bytes_written", "cache_hits", "cache_misses"};
    const json_t *memories = json_object_get(figures, "memories");
    if (!memories)
        return;
    fprintf(stream, "\n%-12s", "memory");
    for (size_t key = 0; key < G_N_ELEMENTS(keys); key++)
        fprintf(stream, " %13s", keys[key]);
    for (size_t i = 0; i < json_array_size(memories); i++) {
        const json_t *memory = json_array_get(memories, i);
        fprintf(stream, "\n%-12s", text_at(memory, "name"));
        for (size_t key = 0; key < G_N_ELEMENTS(keys); key++)
            fprintf(stream, " %13lld", figures_integer(memory, keys[key]));
    }
    fputc('\n', stream);
}

void figures_print(const json_t *figures, FILE *stream)
{
    print_texts(figures, stream);
    print_count(figures, "cycles", stream);
    print_count(figures, "words", stream);
    print_count(figures, "ops", stream);
    print_slots(figures, stream);
    fprintf(stream, "%-17s %.1f%%\n", "occupancy", percent_at(figures, "occupancy"));
    if (figures_integer(figures, "launch_count") > 0)
        fprintf(stream, "%-17s %.1f%%\n", "kernel_occupancy",
                percent_at(figures, "kernel_occupancy"));
    if (json_is_number(json_object_get(figures, "lane_use")))
        fprintf(stream, "%-17s %.1f%%\n", "lane_use", percent_at(figures, "lane_use"));
    fprintf(stream, "%-17s %lld bytes\n", "code_size", figures_integer(figures, "code_size"));
    static const char *const parts[] = {"region", "host"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (json_object_get(figures, parts[i]))
            fprintf(stream, "%-17s %lld cycles\n", parts[i],
                    figures_integer(json_object_get(figures, parts[i]), "cycles"));
    figures_print_estimates(figures, stream);
    print_check(figures, stream);
    print_memories(figures, stream);
    manycore_figures_print(figures, stream);
    print_launches(figures, stream);
}
