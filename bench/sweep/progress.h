// Progress on stderr, with an estimate of the time left: a bar on a terminal, and a line now and
// then in a log.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Progress {
    int total;
    bool on_terminal;
    gint64 start;
    gint64 next_line;
} Progress;

Progress progress_start(int total);
void progress_show(Progress *progress, int done);
void progress_end(const Progress *progress);

// Such as "42 s" or "3 h 05 min". Free it with g_free.
char *progress_format_time(gint64 microseconds);
