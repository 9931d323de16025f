// An entry is a file that holds the data and then its checksum. It appears by a rename, so readers
// never see half of one, and racing writers write the same bytes.
#include "pipeline/libraries/cache.h"

#include <elf.h>
#include <link.h>
#include <stdbool.h>
#include <string.h>

enum { CACHE_FORMAT_VERSION = 1, DIGEST_SIZE = 16, IDENTITY_DIGITS = 16, NOTE_ALIGNMENT = 4 };

struct Cache {
    char *folder;
};

static size_t note_padded(size_t size)
{
    return (size + NOTE_ALIGNMENT - 1) / NOTE_ALIGNMENT * NOTE_ALIGNMENT;
}

static void add_build_ids(GChecksum *identity, const guchar *notes, size_t size)
{
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
        ElfW(Nhdr) note;
        memcpy(&note, notes + at, sizeof note);
        at += sizeof note + note_padded(note.n_namesz);
        if (note.n_type == NT_GNU_BUILD_ID && at + note.n_descsz <= size)
            g_checksum_update(identity, notes + at, note.n_descsz);
        at += note_padded(note.n_descsz);
    }
}

// The kernel's vDSO and the system's other libraries have no say in the code that we make.
static bool is_part_of_compiler(const char *path)
{
    static const char *const stems[] = {"LLVM", "clang", "slotwise", "urisc"};
    const char *slash = strrchr(path, '/');
    for (size_t i = 0; slash && i < G_N_ELEMENTS(stems); i++)
        if (strstr(slash, stems[i]))
            return true;
    return path[0] == '\0'; // the program itself
}

static int add_object(struct dl_phdr_info *object, size_t size, void *identity)
{
    (void)size;
    for (int i = 0; is_part_of_compiler(object->dlpi_name) && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE)
            add_build_ids(identity, (const guchar *)(object->dlpi_addr + segment->p_vaddr),
                          segment->p_memsz);
    }
    return 0;
}

Cache *cache_open(const char *kind)
{
    g_autoptr(GChecksum) identity = g_checksum_new(G_CHECKSUM_SHA256);
    dl_iterate_phdr(add_object, identity);
    g_autofree char *build = g_strdup_printf("v%d-%.*s", CACHE_FORMAT_VERSION, IDENTITY_DIGITS,
                                             g_checksum_get_string(identity));
    const char *chosen = g_getenv("SLOTWISE_CACHE_DIR");
    Cache *cache = g_new(Cache, 1);
    cache->folder = chosen && *chosen
                        ? g_build_filename(chosen, build, kind, NULL)
                        : g_build_filename(g_get_user_cache_dir(), "slotwise", build, kind, NULL);
    return cache;
}

void cache_close(Cache *cache)
{
    if (cache)
        g_free(cache->folder);
    g_free(cache);
}

static void digest_of(const guchar *data, size_t size, guint8 digest[DIGEST_SIZE])
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(checksum, data, (gssize)size);
    gsize digest_size = DIGEST_SIZE;
    g_checksum_get_digest(checksum, digest, &digest_size);
}

GBytes *cache_get(const Cache *cache, const char *key)
{
    g_autofree char *path = g_build_filename(cache->folder, key, NULL);
    g_autofree char *entry = NULL;
    gsize size;
    if (!g_file_get_contents(path, &entry, &size, NULL) || size < DIGEST_SIZE)
        return NULL;
    size -= DIGEST_SIZE;
    guint8 digest[DIGEST_SIZE];
    digest_of((const guchar *)entry, size, digest);
    if (memcmp(digest, entry + size, DIGEST_SIZE) != 0)
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&entry), size);
}

void cache_put(const Cache *cache, const char *key, GBytes *data)
{
    gsize size;
    const guchar *bytes = g_bytes_get_data(data, &size);
    guint8 digest[DIGEST_SIZE];
    digest_of(bytes, size, digest);
    g_autoptr(GByteArray) entry = g_byte_array_sized_new(size + DIGEST_SIZE);
    g_byte_array_append(entry, bytes, size);
    g_byte_array_append(entry, digest, DIGEST_SIZE);

    g_autofree char *path = g_build_filename(cache->folder, key, NULL);
    if (g_mkdir_with_parents(cache->folder, 0777) == 0)
        g_file_set_contents_full(path, (const char *)entry->data, entry->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL);
}
