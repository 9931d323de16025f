#include "bench/render/chart.h"

#include "bench/common/paths.h"
#include "bench/common/process.h"

#include <stdio.h>
#include <string.h>

enum { GNUPLOT_TIMEOUT_SECONDS = 120, SEAL_LENGTH = 12 };

const char *const image_extensions[IMAGE_FORMAT_COUNT] = {"svg", "png", "pdf"};

void chart_free(Chart *chart)
{
    g_free(chart->x_label);
    g_free(chart->y_label);
    words_free(&chart->categories);
    words_free(&chart->series);
    ARRAY_FREE(&chart->points);
    ARRAY_FREE(&chart->front);
    words_free(&chart->front_labels);
    *chart = (Chart){0};
}

// A script's first line holds a digest of the rest, which shows whether anyone has edited it.
static char *seal(const char *script)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, script, -1);
    return g_strdup_printf("# slotwise plot keeps this script once you have edited it. (%.*s)\n%s",
                           SEAL_LENGTH, digest, script);
}

static bool was_edited(const char *path)
{
    g_autofree char *text = NULL;
    if (!path_is_file(path) || !g_file_get_contents(path, &text, NULL, NULL))
        return false;
    const char *first_line_end = strchr(text, '\n');
    g_autofree char *sealed = first_line_end ? seal(first_line_end + 1) : NULL;
    return g_strcmp0(sealed, text) != 0;
}

bool chart_write_files(const char *name, const char *data, const char *script, const char *folder,
                       Error *error)
{
    g_autofree char *data_name = g_strconcat(name, ".dat", NULL);
    if (!folder_write_text(folder, data_name, data, error))
        return false;
    g_autofree char *script_name = g_strconcat(name, ".gp", NULL);
    g_autofree char *script_path = g_build_filename(folder, script_name, NULL);
    if (was_edited(script_path)) {
        fprintf(stderr, "%s: note: using your edited script; remove it to get a new one\n",
                script_path);
        return true;
    }
    g_autofree char *sealed = seal(script);
    return folder_write_text(folder, script_name, sealed, error);
}

bool chart_write(const Chart *chart, const char *name, const char *caption, const char *folder,
                 Error *error)
{
    g_autofree char *data = chart_data(chart);
    g_autofree char *script = chart_script(chart, name, caption);
    return chart_write_files(name, data, script, folder, error);
}

bool chart_draw(const char *name, const char *folder, ImageFormat format, Error *error)
{
    g_unsetenv(
        "GNUTERM"); // gnuplot fails if it lacks that terminal, though the script sets another
    g_autofree char *choice = g_strdup_printf("format='%s'", image_extensions[format]);
    g_autofree char *script = g_strconcat(name, ".gp", NULL);
    g_auto(Process) process = process_run(
        (const char *[]){"gnuplot", "--default-settings", "-e", choice, script, NULL},
        (ProcessOptions){.directory = folder, .timeout_seconds = GNUPLOT_TIMEOUT_SECONDS});
    if (process_succeeded(&process))
        return true;
    if (process.end == PROCESS_NOT_STARTED)
        return error_set(error, EXIT_FAILED,
                         "cannot run gnuplot; install it (on Debian: gnuplot-nox), or ask for "
                         "tables alone with --format");
    g_autofree char *path = g_build_filename(folder, script, NULL);
    g_autofree char *cause = process_complaint(&process);
    return error_at(error, EXIT_FAILED, (Location){path, 0}, "gnuplot failed: %s", cause);
}
