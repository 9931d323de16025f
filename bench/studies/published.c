#include "bench/studies/published.h"

#include "bench/data/filter.h"
#include "bench/data/grouping.h"
#include "support/file.h"

#include <math.h>

typedef enum Source { SOURCE_PUBLISHED, SOURCE_REPEATED, SOURCE_BEST, SOURCE_COUNT } Source;

static const char *const source_names[SOURCE_COUNT] = {"published", "preset thesis", "auto"};
static const char *const sizes[] = {"1", "2", "4", "8", "16"};

typedef struct Study {
    const char *name, *caption;
    const char *machine;
    RunColumn figure;
    int size_count;
    CellStyle style; // a ratio is of the figure at group size 1
    bool needs_comparable_counts;
} Study;

static const Study studies[] = {
    {"published-counts",
     "Instructions on one slot with four lanes, by work-group size, for the programs that are the "
     "same as the thesis's. The instruction sets differ.",
     "urisc-simd", RUN_WORDS, 4, CELL_COUNT, true},
    {"published-speedups",
     "Speedup over work-group size 1 with the same machine and method, on one slot with four "
     "lanes.",
     "urisc-simd", RUN_WORDS, 4, CELL_RATIO, false},
    {"published-occupancy", "Slot occupancy inside the kernel on four slots, by work-group size.",
     "vliw4", RUN_KERNEL_OCCUPANCY, 5, CELL_PERCENT, false},
};

typedef struct Sources {
    const Sheet *published;
    const Dataset *runs[SOURCE_COUNT];
} Sources;

static const char *published_cell(const Sheet *sheet, int row, const char *column)
{
    return sheet_cell(sheet, row, words_find(&sheet->columns, column));
}

static double figure_at(const Sources *sources, const Study *study, Source source, int row,
                        const char *size)
{
    if (source == SOURCE_PUBLISHED)
        return g_ascii_strtod(published_cell(sources->published, row, size), NULL);
    const Dataset *runs = sources->runs[source];
    g_auto(Filter) filter = {0};
    filter_require(&filter, "bench", published_cell(sources->published, row, "bench"));
    filter_require(&filter, "machine", study->machine);
    filter_require(&filter, "wg", size);
    g_auto(IntArray) rows = filter_measured_rows(&filter, runs);
    const int column = dataset_column(runs, run_columns[study->figure].name);
    return rows.count ? dataset_number(runs, rows.items[0], column) : NAN;
}

static Table make_table(const Sources *sources, const Study *study)
{
    enum { MAX_SIZES = G_N_ELEMENTS(sizes) };
    const bool is_ratio = study->style == CELL_RATIO;
    const int first_size = is_ratio;
    Table table = {0};
    words_add_vector(&table.header, (char *[]){"bench", "source", NULL});
    for (int size = first_size; size < study->size_count; size++)
        words_addf(&table.header, "wg=%s", sizes[size]);

    double sums[SOURCE_COUNT][MAX_SIZES] = {0};
    int count = 0;
    for (int row = 0; row < sheet_row_count(sources->published); row++) {
        if (!g_str_equal(published_cell(sources->published, row, "figure"),
                         run_columns[study->figure].name) ||
            (study->needs_comparable_counts &&
             !g_str_equal(published_cell(sources->published, row, "same_program"), "yes")))
            continue;
        count++;
        for (Source source = 0; source < SOURCE_COUNT; source++) {
            table_add_text(&table, source ? "" : published_cell(sources->published, row, "bench"));
            table_add_text(&table, source_names[source]);
            for (int size = first_size; size < study->size_count; size++) {
                double value = figure_at(sources, study, source, row, sizes[size]);
                if (is_ratio)
                    value = figure_at(sources, study, source, row, sizes[0]) / value;
                table_add_number(&table, value, study->style);
                sums[source][size] += is_ratio ? log(value) : value;
            }
        }
    }
    for (Source source = 0; study->style != CELL_COUNT && source < SOURCE_COUNT; source++) {
        table_mark_summary(&table);
        table_add_text(&table, source ? "" : is_ratio ? "geomean" : "mean");
        table_add_text(&table, source_names[source]);
        for (int size = first_size; size < study->size_count; size++) {
            const double mean = sums[source][size] / count;
            table_add_number(&table, is_ratio ? exp(mean) : mean, study->style);
        }
    }
    return table;
}

bool published_add_views(Views *views, const Results *repeated, const Results *best, Error *error)
{
    g_autofree char *path = file_installed_path("share/slotwise/experiments/published.csv");
    Sheet published;
    const bool ok = sheet_read(path, &published, error);
    const Sources sources = {&published, {NULL, &repeated->runs, &best->runs}};
    for (size_t i = 0; ok && i < G_N_ELEMENTS(studies); i++)
        ARRAY_PUSH(views, (View){.name = g_strdup(studies[i].name),
                                 .caption = g_strdup(studies[i].caption),
                                 .table = make_table(&sources, &studies[i])});
    sheet_free(&published);
    return ok;
}
