#include "bench/sweep/stamp.h"

#include "bench/common/paths.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { STAMP_LENGTH = 24, MAX_FOLDER_DEPTH = 8 };

typedef struct KnownFile {
    gint64 modified;
    char *digest;
} KnownFile;

struct Stamper {
    char *settings;
    GHashTable *files; // path to KnownFile
    GMutex mutex;
};

static void known_file_free(gpointer data)
{
    KnownFile *file = data;
    g_free(file->digest);
    g_free(file);
}

Stamper *stamper_new(const JobSettings *settings)
{
    Stamper *stamper = g_new0(Stamper, 1);
    stamper->settings = g_strdup_printf("%s %s %d", settings->build,
                                        settings->max_cycles ? settings->max_cycles : "",
                                        settings->explanations != NULL);
    stamper->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, known_file_free);
    g_mutex_init(&stamper->mutex);
    return stamper;
}

void stamper_free(Stamper *stamper)
{
    g_free(stamper->settings);
    g_hash_table_unref(stamper->files);
    g_mutex_clear(&stamper->mutex);
    g_free(stamper);
}

char *stamp_file_digest(const char *path)
{
    FILE *stream = path_is_file(path) ? fopen(path, "rbe") : NULL;
    if (!stream)
        return g_strdup("missing");
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    guchar block[1 << 14];
    for (size_t size; (size = fread(block, 1, sizeof block, stream)) > 0;)
        g_checksum_update(digest, block, (gssize)size);
    fclose(stream);
    return g_strdup(g_checksum_get_string(digest));
}

static gint64 time_modified(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return status.st_mtim.tv_sec * G_TIME_SPAN_SECOND + status.st_mtim.tv_nsec / 1000;
}

static void add_file(Stamper *stamper, const char *path, GChecksum *stamp)
{
    g_mutex_lock(&stamper->mutex);
    KnownFile *file = g_hash_table_lookup(stamper->files, path);
    if (!file) {
        file = g_new(KnownFile, 1);
        file->modified = time_modified(path);
        file->digest = stamp_file_digest(path);
        g_hash_table_insert(stamper->files, g_strdup(path), file);
    }
    g_checksum_update(stamp, (const guchar *)file->digest, -1);
    g_mutex_unlock(&stamper->mutex);
}

char *stamper_stamp(Stamper *stamper, const Words *inputs)
{
    g_autoptr(GChecksum) stamp = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(stamp, (const guchar *)stamper->settings, -1);
    for (int i = 0; i < inputs->count; i++)
        add_file(stamper, inputs->items[i], stamp);
    return g_strndup(g_checksum_get_string(stamp), STAMP_LENGTH);
}

char *stamper_stamp_run(Stamper *stamper, const Words *inputs, gint64 start)
{
    for (int i = 0; i < inputs->count; i++) {
        const gint64 modified = time_modified(inputs->items[i]);
        if (modified > start && modified <= g_get_real_time())
            return NULL;
        g_mutex_lock(&stamper->mutex);
        const KnownFile *file = g_hash_table_lookup(stamper->files, inputs->items[i]);
        if (file && file->modified != modified)
            g_hash_table_remove(stamper->files, inputs->items[i]);
        g_mutex_unlock(&stamper->mutex);
    }
    return stamper_stamp(stamper, inputs);
}

static void add_tree(GChecksum *digest, const char *path, int depth)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    if (S_ISREG(status.st_mode)) {
        const gint64 facts[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
        g_checksum_update(digest, (const guchar *)facts, sizeof facts);
    } else if (depth < MAX_FOLDER_DEPTH) {
        g_auto(Words) names = folder_list(path);
        for (int i = 0; i < names.count; i++) {
            g_autofree char *inner = g_build_filename(path, names.items[i], NULL);
            add_tree(digest, inner, depth + 1);
        }
    }
}

// The prefix may be shared with other software, as /usr is.
static void add_own_entries(GChecksum *digest, const char *prefix, const char *folder)
{
    g_autofree char *path = g_build_filename(prefix, folder, NULL);
    g_auto(Words) names = folder_list(path);
    for (int i = 0; i < names.count; i++) {
        g_autofree char *name = g_ascii_strdown(names.items[i], -1);
        g_autofree char *entry = g_build_filename(path, names.items[i], NULL);
        if (strstr(name, "slotwise"))
            add_tree(digest, entry, 0);
    }
}

char *stamp_build(const char *slotwise)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    g_autofree char *bin = g_path_get_dirname(slotwise);
    g_autofree char *prefix = g_path_get_dirname(bin);
    add_tree(digest, slotwise, 0);
    add_own_entries(digest, prefix, "lib");
    add_own_entries(digest, prefix, "share");
    return g_strndup(g_checksum_get_string(digest), STAMP_LENGTH);
}
