#include "isa/sim/system/sandbox.h"

#include <errno.h>
#include <glib.h>
#include <linux/magic.h>
#include <sys/vfs.h>

// Resolves as much of the path as exists, and leaves the rest as it is. `missing` counts the parts
// of that rest.
static char *resolve_existing(const char *path, bool follow, int *missing)
{
    g_autofree char *folder = g_strdup(path);
    g_autofree char *rest = g_strdup("");
    for (*missing = 0;; ++*missing, follow = true) {
        g_autofree char *name = g_path_get_basename(folder);
        char resolved[PATH_MAX];
        const bool is_plain_name = strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
        if ((follow || !is_plain_name) && realpath(folder, resolved))
            return g_build_filename(resolved, rest, NULL);
        char *parent = g_path_get_dirname(folder);
        char *longer = g_build_filename(name, rest, NULL);
        const bool stuck = strcmp(parent, folder) == 0;
        g_free(folder);
        g_free(rest);
        folder = parent;
        rest = longer;
        if (stuck)
            return NULL;
    }
}

static bool is_under(const char *path, const char *root)
{
    int missing;
    g_autofree char *resolved = resolve_existing(root, true, &missing);
    if (!resolved || !g_str_has_prefix(path, resolved))
        return false;
    const char next = path[strlen(resolved)];
    return next == '\0' || next == '/' || strcmp(resolved, "/") == 0;
}

// /proc would hand the program the simulator's own memory.
static bool is_process_file(const char *path)
{
    struct statfs status;
    return statfs(path, &status) == 0 && status.f_type == PROC_SUPER_MAGIC;
}

char *sandbox_resolve(const char *path, bool follow, const char *const *allowed)
{
    int missing = 0;
    g_autofree char *resolved = path[0] ? resolve_existing(path, follow, &missing) : NULL;
    bool inside = resolved && is_under(resolved, ".");
    for (; resolved && !inside && allowed && *allowed; allowed++)
        inside = is_under(resolved, *allowed);
    if (resolved && (!inside || is_process_file(resolved))) {
        errno = EACCES;
        return NULL;
    }
    // Only the last part may be new: a missing folder could be followed by "..".
    errno = ENOENT;
    return missing <= 1 ? g_steal_pointer(&resolved) : NULL;
}
