#include "bench/sweep/progress.h"

#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, FIRST_LOG_SECONDS = 2 };

#define CLEAR_LINE "\r\033[K"

Progress progress_start(int total)
{
    const gint64 now = g_get_monotonic_time();
    return (Progress){.total = total,
                      .on_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb"),
                      .start = now,
                      .next_line = now + FIRST_LOG_SECONDS * G_TIME_SPAN_SECOND};
}

char *progress_format_time(gint64 microseconds)
{
    const int seconds = (int)((microseconds + G_TIME_SPAN_SECOND / 2) / G_TIME_SPAN_SECOND);
    if (seconds < 60)
        return g_strdup_printf("%d s", seconds);
    if (seconds < 3600)
        return g_strdup_printf("%d min %02d s", seconds / 60, seconds % 60);
    return g_strdup_printf("%d h %02d min", seconds / 3600, seconds / 60 % 60);
}

void progress_show(Progress *progress, int done)
{
    const gint64 now = g_get_monotonic_time(), elapsed = now - progress->start;
    if (!progress->on_terminal && now < progress->next_line)
        return;
    // Lines grow rarer, so that a sweep of days does not fill its log.
    progress->next_line = now + MAX(5 * G_TIME_SPAN_SECOND, elapsed / 4);

    g_autoptr(GString) line = g_string_new(progress->on_terminal ? CLEAR_LINE "[" : "[");
    for (int i = 0; i < BAR_WIDTH; i++)
        g_string_append_c(line, i < done * BAR_WIDTH / progress->total ? '#' : '.');
    g_string_append_printf(line, "] %d of %d runs", done, progress->total);
    if (done > 0) {
        g_autofree char *left = progress_format_time(elapsed / done * (progress->total - done));
        g_string_append_printf(line, ", about %s left", left);
    }
    fprintf(stderr, "%s%s", line->str, progress->on_terminal ? "" : "\n");
}

void progress_end(const Progress *progress)
{
    if (progress->on_terminal)
        fputs(CLEAR_LINE, stderr);
}
