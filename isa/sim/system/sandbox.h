// Which of the host's files a simulated program may name.
#pragma once

#include <stdbool.h>

// `path` with its links resolved, if that is under the working directory or one of the
// NULL-terminated `allowed`. Otherwise NULL, with errno set: EACCES for any path outside, whether
// or not it exists. Without `follow`, a link at the end of the path stands for itself. Free with
// g_free.
char *sandbox_resolve(const char *path, bool follow, const char *const *allowed);
