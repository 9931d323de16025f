#include "bench/sweep/rows.h"

#include "bench/common/new_file.h"
#include "bench/data/csv_text.h"
#include "bench/sweep/further_figures.h"

#include <string.h>

enum { MAX_EXAMPLES = 5, MAX_WARNINGS_SHOWN = 20 };

typedef enum RowFile { FILE_LOOPS, FILE_BASELINE, FILE_RESULTS, ROW_FILE_COUNT } RowFile;

typedef struct Writer {
    const SweepPlan *plan;
    Journal *journal;
    Tally *tally;
    NewFile files[ROW_FILE_COUNT];
    Words further_columns; // of results.csv
    GString *line;
} Writer;

// The cells of one line, or the names above them.
typedef struct Line {
    const char *axes[MAX_AXES + 1]; // `bench`, then the experiment's
    const char *cells[RUN_COLUMN_COUNT];
    const char *format;
    const Outcome *outcome; // NULL for the names
} Line;

static void add_cells(const Writer *writer, const char *const *cells, int first, int end)
{
    for (int i = first; i < end; i++) {
        csv_text_append_cell(writer->line, cells[i] ? cells[i] : "");
        g_string_append_c(writer->line, ',');
    }
}

static void end_line(const Writer *writer, RowFile file)
{
    writer->line->str[writer->line->len - 1] = '\n';
    fputs(writer->line->str, writer->files[file].stream);
    g_string_truncate(writer->line, 0);
}

static void write_run_line(const Writer *writer, RowFile file, const Line *line)
{
    add_cells(writer, line->axes, 0, FIXED_AXIS_COUNT);
    add_cells(writer, line->cells, 0, RUN_CHECK + 1);
    add_cells(writer, line->axes, FIXED_AXIS_COUNT, writer->plan->experiment->axes.count + 1);
    add_cells(writer, line->cells, RUN_CHECK + 1, RUN_COLUMN_COUNT);
    add_cells(writer, &line->format, 0, 1);
    const Words *further = &writer->further_columns;
    if (file == FILE_RESULTS && line->outcome)
        further_figures_append_cells(line->outcome->further_figures, further, writer->line);
    else if (file == FILE_RESULTS)
        add_cells(writer, (const char *const *)further->items, 0, further->count);
    end_line(writer, file);
}

static void write_loop_line(const Writer *writer, const Line *line, const char *const *cells)
{
    add_cells(writer, line->axes, 0, writer->plan->experiment->axes.count + 1);
    add_cells(writer, cells, 0, LOOP_COLUMN_COUNT);
    end_line(writer, FILE_LOOPS);
}

static void write_headers(const Writer *writer)
{
    const Experiment *experiment = writer->plan->experiment;
    Line line = {.axes = {axis_names[AXIS_BENCH]}, .format = FORMAT_COLUMN};
    const char *loop_names[LOOP_COLUMN_COUNT];
    for (int i = 0; i < experiment->axes.count; i++)
        line.axes[i + 1] = experiment->axes.items[i].column;
    for (RunColumn column = 0; column < RUN_COLUMN_COUNT; column++)
        line.cells[column] = run_columns[column].name;
    for (LoopColumn column = 0; column < LOOP_COLUMN_COUNT; column++)
        loop_names[column] = loop_columns[column].name;
    write_run_line(writer, FILE_RESULTS, &line);
    write_run_line(writer, FILE_BASELINE, &line);
    write_loop_line(writer, &line, loop_names);
}

// A C program has no reference of its own, but must print the same on every machine.
static void compare_output(const Writer *writer, const Run *run, Outcome *outcome)
{
    const Subject *subject = &writer->plan->experiment->subjects.items[run->subject];
    if (subject->kind != SUBJECT_PROGRAM || subject->ignores_output ||
        !writer->plan->experiment->with_baseline || !check_has_figures(outcome->check))
        return;
    const RunKey key = plan_baseline_key(writer->plan, run);
    g_auto(Outcome) baseline = {0};
    if (strcmp(key.hex, run->key.hex) == 0 || !journal_read(writer->journal, &key, &baseline) ||
        !check_has_figures(baseline.check) || !(baseline.output_digest || outcome->output_digest))
        return;
    g_free(outcome->cells[RUN_REFERENCE]);
    outcome->cells[RUN_REFERENCE] = g_strdup("output on " BASELINE_MACHINE);
    if (g_strcmp0(baseline.output_digest, outcome->output_digest) == 0)
        outcome->check = CHECK_PASS;
    else
        outcome_reject(outcome, CHECK_FAIL,
                       "its output differs from that on " BASELINE_MACHINE
                       "; if it prints times, add --ignore-output");
}

static char *name_run(const Writer *writer, const Run *run, const Line *line)
{
    g_auto(Words) labels = {0};
    for (int i = 0; i <= writer->plan->experiment->axes.count; i++)
        if (line->axes[i] && *line->axes[i])
            words_add(&labels, line->axes[i]);
    if (run->is_baseline)
        words_add(&labels, "(baseline)");
    return words_join(&labels, " ");
}

static void count_files(GHashTable *files, const Words *paths, bool are_sources)
{
    for (int i = 0; i < paths->count; i++)
        if (!g_hash_table_lookup(files, paths->items[i]))
            g_hash_table_insert(files, g_strdup(paths->items[i]), GINT_TO_POINTER(are_sources));
}

static void count_row(const Writer *writer, const Run *run, const Outcome *outcome,
                      const Line *line)
{
    Tally *tally = writer->tally;
    tally->rows[outcome->check] += !run->is_baseline;
    tally->rows_with_warnings += !run->is_baseline && outcome->warnings.count > 0;
    count_files(tally->files, &outcome->sources, true);
    count_files(tally->files, &outcome->data_files, false);
    for (int i = 0; i < outcome->warnings.count; i++)
        if (g_hash_table_add(tally->warned, g_strdup(outcome->warnings.items[i])) &&
            tally->warnings.count < MAX_WARNINGS_SHOWN) {
            g_autofree char *name = name_run(writer, run, line);
            words_addf(&tally->warnings, "%s: %s", name, outcome->warnings.items[i]);
        }
    if (check_is_failure(outcome->check) && tally->failures++ < MAX_EXAMPLES) {
        g_autofree char *name = name_run(writer, run, line);
        words_addf(&tally->examples, "%s: %s", name, outcome->cells[RUN_REASON]);
    }
}

static void write_run(const Writer *writer, const Run *run)
{
    const Experiment *experiment = writer->plan->experiment;
    g_auto(Outcome) outcome = {0};
    if (!journal_read(writer->journal, &run->key, &outcome)) {
        writer->tally->missing++;
        return;
    }
    compare_output(writer, run, &outcome);
    outcome.cells[RUN_WARNINGS] = words_join(&outcome.warnings, WARNING_SEPARATOR);
    outcome.cells[RUN_BASELINE] = plan_baseline_label(writer->plan, run);
    outcome.cells[RUN_FIXED_PARAMS] = plan_fixed_parameters(writer->plan, run);

    char format[16];
    snprintf(format, sizeof format, "%d", RESULTS_FORMAT_VERSION);
    Line line = {.axes = {experiment->subjects.items[run->subject].name},
                 .format = format,
                 .outcome = &outcome};
    for (int i = 0; i < experiment->axes.count; i++) {
        const char *label = plan_label(writer->plan, run, i);
        line.axes[i + 1] = label ? label : outcome.chosen[experiment->axes.items[i].kind];
    }
    for (RunColumn column = 0; column < RUN_COLUMN_COUNT; column++)
        line.cells[column] =
            column == RUN_CHECK ? check_names[outcome.check] : outcome.cells[column];
    write_run_line(writer, run->is_baseline ? FILE_BASELINE : FILE_RESULTS, &line);
    for (int i = 0; !run->is_baseline && i < outcome.loop_cells.count; i += LOOP_COLUMN_COUNT)
        write_loop_line(writer, &line, (const char *const *)outcome.loop_cells.items + i);
    count_row(writer, run, &outcome, &line);
}

static Words find_further_columns(const SweepPlan *plan, Journal *journal)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const Run *run = plan->runs.items; run < plan->runs.items + plan->runs.count; run++) {
        g_auto(Outcome) outcome = {0};
        if (!run->is_baseline && journal_read(journal, &run->key, &outcome))
            further_figures_gather(outcome.further_figures, names);
    }
    return further_figures_columns(names);
}

bool rows_write(const SweepPlan *plan, Journal *journal, const char *folder, Tally *tally,
                Error *error)
{
    static const char *const names[ROW_FILE_COUNT] = {LOOPS_FILE, BASELINE_FILE, RESULTS_FILE};
    *tally = (Tally){.files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autoptr(GString) line = g_string_new(NULL);
    Writer writer = {.plan = plan,
                     .journal = journal,
                     .tally = tally,
                     .further_columns = find_further_columns(plan, journal),
                     .line = line};
    bool ok = true;
    for (RowFile file = 0; ok && file < ROW_FILE_COUNT; file++) {
        g_autofree char *path = g_build_filename(folder, names[file], NULL);
        ok = new_file_open(&writer.files[file], path, error);
    }
    if (ok)
        write_headers(&writer);
    for (int i = 0; ok && i < plan->runs.count; i++)
        write_run(&writer, &plan->runs.items[i]);
    for (RowFile file = 0; file < ROW_FILE_COUNT; file++) {
        ok = ok && new_file_commit(&writer.files[file], error);
        new_file_discard(&writer.files[file]);
    }
    words_free(&writer.further_columns);
    return ok;
}

void tally_free(Tally *tally)
{
    words_free(&tally->examples);
    words_free(&tally->warnings);
    g_clear_pointer(&tally->warned, g_hash_table_unref);
    g_clear_pointer(&tally->files, g_hash_table_unref);
}
