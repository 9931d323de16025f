// A stamp is a digest of all that a result depends on besides its job: the build of Slotwise, the
// sweep's settings and the contents of the files that were read. A result is reused while its stamp
// comes out the same.
#pragma once

#include "bench/sweep/job.h"

// Remembers the digests of files. Threads may share one.
typedef struct Stamper Stamper;

Stamper *stamper_new(const JobSettings *settings);
void stamper_free(Stamper *stamper);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stamper, stamper_free)

// Free the result with g_free.
char *stamper_stamp(Stamper *stamper, const Words *inputs);

// For a run that began at `start` (g_get_real_time): NULL if an input has changed since then, as
// there is no telling which contents it saw.
char *stamper_stamp_run(Stamper *stamper, const Words *inputs, gint64 start);

// The SHA-256 of a file, or "missing". Free it with g_free.
char *stamp_file_digest(const char *path);

// Tells builds apart by the sizes and dates of the program and of what is installed with it.
char *stamp_build(const char *slotwise);
