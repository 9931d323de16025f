#include "bench/sweep/folder.h"

#include "bench/common/paths.h"
#include "bench/sweep/stamp.h"
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define IDENTITY_FILE "identity"

static const char *const outputs[] = {RESULTS_FILE,  BASELINE_FILE, LOOPS_FILE,  REPEAT_FILE,
                                      MANIFEST_FILE, PLOTS_FOLDER,  REPORT_FILE, NULL};

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static const char *first_held(const SweepFolder *folder, const char *const *names)
{
    for (const char *const *name = names; name && *name; name++)
        if (holds(folder->path, *name))
            return *name;
    return NULL;
}

bool sweep_folder_refuse(const SweepFolder *folder, const char *what_it_holds, Error *error)
{
    return error_at(error, EXIT_BAD_INPUT, (Location){folder->name, 0},
                    "it holds %s; choose another folder, or add --overwrite, which moves the old "
                    "results to previous/",
                    what_it_holds);
}

// The system drops the lock with its holder, so a killed sweep leaves none behind.
static bool take_lock(SweepFolder *folder, Error *error)
{
    g_autofree char *path = g_build_filename(folder->state, "lock", NULL);
    folder->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (folder->lock >= 0 && flock(folder->lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno != EWOULDBLOCK)
        return file_error(error, path, "lock");
    return error_at(error, EXIT_BAD_INPUT, (Location){folder->name, 0},
                    "another sweep is writing to it; wait for that one, or choose another folder");
}

bool sweep_folder_open(SweepFolder *folder, const char *name, bool overwrite, Error *error)
{
    *folder = (SweepFolder){.name = name, .path = g_canonicalize_filename(name, NULL), .lock = -1};
    folder->state = g_build_filename(folder->path, ".sweep", NULL);
    folder->scratch = g_build_filename(folder->state, "scratch", NULL);
    const char *foreign = holds(folder->state, "journal") ? NULL : first_held(folder, outputs);
    if (foreign && !overwrite) {
        g_autofree char *what = g_strdup_printf("'%s' from elsewhere", foreign);
        return sweep_folder_refuse(folder, what, error);
    }
    if (!folder_create(name, error) || !folder_create(folder->state, error) ||
        !take_lock(folder, error) ||
        (foreign && !sweep_folder_set_results_aside(folder, NULL, error)))
        return false;
    path_remove(folder->scratch);
    g_autofree char *journal = g_build_filename(folder->state, "journal", NULL);
    folder->journal = journal_open(journal, error);
    return folder->journal && folder_create(folder->scratch, error);
}

void sweep_folder_close(SweepFolder *folder)
{
    if (folder->journal)
        journal_close(folder->journal);
    if (folder->lock >= 0)
        close(folder->lock);
    g_free(folder->path);
    g_free(folder->state);
    g_free(folder->scratch);
}

bool sweep_folder_was_edited(const SweepFolder *folder)
{
    g_autofree char *results_path = g_build_filename(folder->path, RESULTS_FILE, NULL);
    g_autofree char *manifest_path = g_build_filename(folder->path, MANIFEST_FILE, NULL);
    if (!path_is_file(results_path))
        return false;
    json_auto_t *manifest = json_load_file(manifest_path, 0, NULL);
    g_autofree char *digest = stamp_file_digest(results_path);
    return g_strcmp0(json_string_value(json_object_get(manifest, "results_sha256")), digest) != 0;
}

static bool move_files(const SweepFolder *folder, const char *const *names, const char *aside,
                       Error *error)
{
    for (const char *const *name = names; name && *name; name++) {
        g_autofree char *from = g_build_filename(folder->path, *name, NULL);
        g_autofree char *to = g_build_filename(aside, *name, NULL);
        if (rename(from, to) != 0 && errno != ENOENT)
            return file_error(error, from, "move");
    }
    return true;
}

bool sweep_folder_set_results_aside(const SweepFolder *folder, const char *const *further,
                                    Error *error)
{
    if (!first_held(folder, outputs) && !first_held(folder, further))
        return true;
    g_autofree char *place = NULL;
    for (int number = 1; !place || holds(folder->path, place); number++) {
        g_free(place);
        place = g_strdup_printf("previous/%d", number);
    }
    g_autofree char *aside = g_build_filename(folder->name, place, NULL);
    if (!folder_create(aside, error) || !move_files(folder, outputs, aside, error) ||
        !move_files(folder, further, aside, error))
        return false;
    fprintf(stderr, "The earlier results are now in %s.\n", aside);
    return true;
}

bool sweep_folder_claim(const SweepFolder *folder, const char *identity, const char *const *further,
                        bool overwrite, Error *error)
{
    g_autofree char *path = g_build_filename(folder->state, IDENTITY_FILE, NULL);
    g_autofree char *known = NULL;
    if (g_file_get_contents(path, &known, NULL, NULL) && g_str_equal(known, identity))
        return true;
    const char *held =
        first_held(folder, outputs) ? first_held(folder, outputs) : first_held(folder, further);
    if (held && !overwrite) {
        g_autofree char *what = g_strdup_printf("'%s', which is not from this search", held);
        return sweep_folder_refuse(folder, what, error);
    }
    g_autoptr(GHashTable) none = g_hash_table_new(g_str_hash, g_str_equal);
    return sweep_folder_set_results_aside(folder, further, error) &&
           journal_keep_only(folder->journal, none, error) &&
           folder_write_text(folder->state, IDENTITY_FILE, identity, error);
}

void sweep_folder_disown(const SweepFolder *folder)
{
    g_autofree char *path = g_build_filename(folder->state, IDENTITY_FILE, NULL);
    path_remove(path);
}
