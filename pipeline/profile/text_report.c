// The profile for a person: tables by function and loop, then the source and the code with their
// costs.
#include "pipeline/profile/profile.h"
#include "support/file.h"

#include <inttypes.h>

enum { CONTEXT_LINES = 2, MAX_SOURCE_BYTES = 16 << 20, MARGIN = 44 };

typedef struct Report {
    const Profile *profile;
    Costs total;
    GString *text;
} Report;

static double percent(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static uint64_t slots_in(const Report *report, const Costs *costs)
{
    return costs->of[COST_WORDS] * report->profile->machine.slots;
}

static void write_share(const Report *report, const char *label, Cost cost, uint64_t whole)
{
    const uint64_t part = report->total.of[cost];
    g_string_append_printf(report->text, "  %-26s %14" PRIu64 " %6.1f%%\n", label, part,
                           percent(part, whole));
}

static void write_summary(const Report *report)
{
    const uint64_t *total = report->total.of;
    const uint64_t slots = slots_in(report, &report->total);
    g_string_append_printf(
        report->text, "Profile on %s%s\n\n%" PRIu64 " cycles\n", report->profile->machine.name,
        report->profile->only_marked ? ", of the marked regions" : "", total[COST_CYCLES]);
    write_share(report, "issuing words", COST_WORDS, total[COST_CYCLES]);
    write_share(report, "stalled by branches", COST_BRANCH_STALLS, total[COST_CYCLES]);
    write_share(report, "stalled by memory", COST_MEMORY_STALLS, total[COST_CYCLES]);
    g_string_append_printf(report->text, "%" PRIu64 " slots\n", slots);
    write_share(report, "with an operation", COST_OPS, slots);
    write_share(report, "empty: latency", COST_EMPTY_LATENCY, slots);
    write_share(report, "empty: a busy unit", COST_EMPTY_BUSY, slots);
    write_share(report, "empty: nothing to do", COST_EMPTY_IDLE, slots);
    g_string_append_printf(report->text, "%" PRIu64 " operations\n", total[COST_OPS]);
    for (Unit unit = 0; unit < machine_units_end(&report->profile->machine); unit++)
        if (profile_has_cost(report->profile, COST_FIRST_UNIT + unit))
            write_share(report, report->profile->machine.unit_names[unit], COST_FIRST_UNIT + unit,
                        total[COST_OPS]);
    write_share(report, "of all, on vectors", COST_VECTOR_OPS, total[COST_OPS]);
    write_share(report, "of all, copies", COST_COPIES, total[COST_OPS]);
    write_share(report, "of all, stack loads", COST_STACK_LOADS, total[COST_OPS]);
    write_share(report, "of all, stack stores", COST_STACK_STORES, total[COST_OPS]);
    if (total[COST_VECTOR_LANES] > 0) {
        g_string_append_printf(report->text, "%" PRIu64 " lanes of vector operations\n",
                               total[COST_VECTOR_LANES]);
        write_share(report, "idle", COST_IDLE_LANES, total[COST_VECTOR_LANES]);
    }
    if (total[COST_MASKED_LANES] == 0)
        return;
    g_string_append_printf(report->text, "%" PRIu64 " lanes of masked accesses\n",
                           total[COST_MASKED_LANES]);
    write_share(report, "active", COST_ACTIVE_LANES, total[COST_MASKED_LANES]);
}

// A column of percentages in the tables.
typedef struct Column {
    char heading[16];
    uint64_t part;
    uint64_t whole;
} Column;

static int find_columns(const Report *report, const Costs *costs, Column *columns)
{
    const uint64_t *of = costs->of;
    const uint64_t slots = slots_in(report, costs);
    int count = 0;
    columns[count++] = (Column){"share", of[COST_CYCLES], report->total.of[COST_CYCLES]};
    columns[count++] = (Column){"stall", of[COST_CYCLES] - of[COST_WORDS], of[COST_CYCLES]};
    columns[count++] = (Column){"filled", of[COST_OPS], slots};
    columns[count++] = (Column){"latency", of[COST_EMPTY_LATENCY], slots};
    columns[count++] = (Column){"busy", of[COST_EMPTY_BUSY], slots};
    columns[count++] = (Column){"idle", of[COST_EMPTY_IDLE], slots};
    for (int slot = 0; report->profile->machine.slots > 1 && slot < report->profile->machine.slots;
         slot++) {
        columns[count] = (Column){"", of[COST_FIRST_SLOT + slot], of[COST_WORDS]};
        g_snprintf(columns[count++].heading, sizeof columns->heading, "slot%d", slot);
    }
    for (Unit unit = 0; unit < machine_units_end(&report->profile->machine); unit++) {
        columns[count] = (Column){"", of[COST_FIRST_UNIT + unit], of[COST_OPS]};
        g_strlcpy(columns[count].heading, report->profile->machine.unit_names[unit],
                  sizeof columns->heading);
        count += profile_has_cost(report->profile, COST_FIRST_UNIT + unit);
    }
    columns[count++] = (Column){"copy", of[COST_COPIES], of[COST_OPS]};
    columns[count++] =
        (Column){"stack", of[COST_STACK_LOADS] + of[COST_STACK_STORES], of[COST_OPS]};
    if (report->total.of[COST_VECTOR_LANES] > 0)
        columns[count++] =
            (Column){"lanes", of[COST_VECTOR_LANES] - of[COST_IDLE_LANES], of[COST_VECTOR_LANES]};
    return count;
}

static void write_columns(const Report *report, const Costs *costs, bool as_headings)
{
    Column columns[COST_COUNT];
    const int count = find_columns(report, costs, columns);
    if (as_headings)
        g_string_append_printf(report->text, "%12s", "cycles");
    else
        g_string_append_printf(report->text, "%12" PRIu64, costs->of[COST_CYCLES]);
    for (const Column *column = columns; column < columns + count; column++) {
        const int width = (int)MAX(strlen(column->heading), strlen("100%"));
        if (as_headings || column->whole == 0)
            g_string_append_printf(report->text, " %*s", width,
                                   as_headings ? column->heading : "-");
        else
            g_string_append_printf(report->text, " %*.0f%%", width - 1,
                                   percent(column->part, column->whole));
    }
}

static void write_table(const Report *report, ProfileView view)
{
    const bool of_loops = view == VIEW_LOOPS;
    g_string_append_printf(report->text, "\n%s\n", of_loops ? "Innermost loops" : "Functions");
    write_columns(report, &report->total, true);
    ProfileRows rows = profile_rows(report->profile, view);
    for (int index = 0; index < rows.count; index++) {
        const ProfileSite *site = rows.items[index].site;
        g_string_append_c(report->text, '\n');
        write_columns(report, &rows.items[index].costs, false);
        g_string_append_printf(report->text, "  %s",
                               !of_loops    ? site->function
                               : site->loop ? site->loop
                                            : "(in no loop)");
        if (of_loops && site->loop_line.file)
            g_string_append_printf(report->text, "  %s:%d", site->loop_line.file,
                                   site->loop_line.line);
    }
    g_string_append_c(report->text, '\n');
    ARRAY_FREE(&rows);
}

static void write_call_graph(const Report *report)
{
    if (report->profile->calls.count == 0)
        return;
    g_string_append_printf(report->text, "\nCall graph\n%12s %6s %12s %10s\n", "inclusive", "share",
                           "own", "calls");
    CallGraphRows rows = profile_call_graph(report->profile);
    for (int index = 0; index < rows.count; index++) {
        const FunctionCalls *row = &rows.items[index];
        g_string_append_printf(
            report->text, "%12" PRIu64 " %5.1f%% %12" PRIu64 " %10" PRIu64 "  %s\n",
            row->inclusive_cycles, percent(row->inclusive_cycles, report->total.of[COST_CYCLES]),
            row->own_cycles, row->calls, row->function);
        for (int i = 0; i < row->callees.count; i++) {
            const ProfileCall *call = &row->callees.items[i];
            g_string_append_printf(report->text, "%12" PRIu64 " %30" PRIu64 "    -> %s\n",
                                   call->cycles, call->calls, call->callee);
        }
    }
    call_graph_rows_free(&rows);
}

static void write_lane_use(const Report *report)
{
    if (report->total.of[COST_VECTOR_LANES] == 0)
        return;
    g_string_append_printf(report->text, "\nLane use by line\n%12s %6s\n", "lanes", "used");
    ProfileRows rows = profile_rows(report->profile, VIEW_LINES);
    for (int index = 0; index < rows.count; index++) {
        const uint64_t *of = rows.items[index].costs.of;
        const Location line = rows.items[index].site->line;
        if (of[COST_VECTOR_LANES] == 0)
            continue;
        g_string_append_printf(report->text, "%12" PRIu64 " %5.1f%%  ", of[COST_VECTOR_LANES],
                               100 - percent(of[COST_IDLE_LANES], of[COST_VECTOR_LANES]));
        if (line.file)
            g_string_append_printf(report->text, "%s:%d\n", line.file, line.line);
        else
            g_string_append(report->text, "(no source line)\n");
    }
    ARRAY_FREE(&rows);
}

static void write_margin_heading(const Report *report, const char *title)
{
    g_string_append_printf(report->text, "\n%s\n%12s %6s %12s %10s\n", title, "cycles", "share",
                           "ops", "latency");
}

static void write_margin(const Report *report, const Costs *costs)
{
    g_string_append_printf(report->text, "%12" PRIu64 " %5.1f%% %12" PRIu64 " %10" PRIu64 " ",
                           costs->of[COST_CYCLES],
                           percent(costs->of[COST_CYCLES], report->total.of[COST_CYCLES]),
                           costs->of[COST_OPS], costs->of[COST_EMPTY_LATENCY]);
}

// `rows` are those of one file. It shows them with a few lines around, or bare if the file is gone.
static void write_source(const Report *report, const ProfileRow *rows, int count)
{
    const char *path = rows[0].site->line.file;
    Error ignored;
    const char *given = g_hash_table_lookup(report->profile->source_texts, path);
    g_autofree char *source = given ? g_strdup(given)
                              : g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                  ? file_read_text(path, MAX_SOURCE_BYTES, &ignored)
                                  : NULL;
    g_auto(GStrv) lines = g_strsplit(source ? source : "", "\n", -1);
    const int line_count = (int)g_strv_length(lines);
    write_margin_heading(report, path);
    int shown = 0;
    for (int index = 0; index < count; index++) {
        const int number = rows[index].site->line.line;
        const int next = index + 1 < count ? rows[index + 1].site->line.line : INT_MAX;
        const int first = number > line_count ? number : MAX(shown + 1, number - CONTEXT_LINES);
        if (source && shown > 0 && first > shown + 1)
            g_string_append_printf(report->text, "%*s%6s\n", MARGIN, "", "...");
        shown = MAX(number, MIN(MIN(number + CONTEXT_LINES, next - 1), line_count - 1));
        for (int line = first; line <= shown; line++) {
            if (line == number)
                write_margin(report, &rows[index].costs);
            g_string_append_printf(report->text, "%*s%6d  %s\n", line == number ? 0 : MARGIN, "",
                                   line, line <= line_count ? lines[line - 1] : "");
        }
    }
}

static void write_sources(const Report *report)
{
    ProfileRows rows = profile_rows(report->profile, VIEW_LINES);
    for (int first = 0, end = 0; first < rows.count; first = end) {
        const char *file = rows.items[first].site->line.file;
        while (end < rows.count && rows.items[end].site->line.file == file)
            end++;
        if (file) {
            write_source(report, rows.items + first, end - first);
            continue;
        }
        write_margin_heading(report, "Code with no source line (C needs -g)");
        write_margin(report, &rows.items[first].costs);
        g_string_append_c(report->text, '\n');
    }
    ARRAY_FREE(&rows);
}

static void write_code(const Report *report)
{
    ProfileRows rows = profile_rows(report->profile, VIEW_WORDS);
    const ProfileSite *before = NULL;
    for (int index = 0; index < rows.count; index++) {
        const ProfileSite *site = rows.items[index].site;
        if (!before || before->function != site->function || before->program != site->program) {
            g_autofree char *title = g_strdup_printf("The code of %s that ran", site->function);
            write_margin_heading(report, title);
        }
        write_margin(report, &rows.items[index].costs);
        g_string_append_printf(report->text, " %08x  %s", site->word, site->text);
        if (site->line.file && (!before || before->line.file != site->line.file ||
                                before->line.line != site->line.line)) {
            g_autofree char *name = g_path_get_basename(site->line.file);
            g_string_append_printf(report->text, "  # %s:%d", name, site->line.line);
        }
        g_string_append_c(report->text, '\n');
        before = site;
    }
    ARRAY_FREE(&rows);
}

void profile_write_text(const Profile *profile, GString *text)
{
    const Report report = {profile, profile_total(profile), text};
    write_summary(&report);
    write_table(&report, VIEW_FUNCTIONS);
    write_call_graph(&report);
    write_table(&report, VIEW_LOOPS);
    write_lane_use(&report);
    write_sources(&report);
    write_code(&report);
}
