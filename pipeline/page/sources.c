#include "pipeline/page/sources.h"

#include "pipeline/measure/figures_json.h"
#include "support/file.h"

enum { MAX_SOURCE_BYTES = 4 << 20 };

typedef struct Place {
    guint file;
    int line;
    double cycles;
} Place;

struct Sources {
    GPtrArray *paths;
    GHashTable *files;   // from each name to its place in `paths`
    ARRAY(Place) places; // the first stands for code with no line
    GHashTable *numbers; // of the places, by file and line
};

Sources *sources_new(void)
{
    Sources *sources = g_new0(Sources, 1);
    sources->paths = g_ptr_array_new_with_free_func(g_free);
    sources->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sources->numbers = g_hash_table_new(NULL, NULL);
    ARRAY_PUSH(&sources->places, (Place){0});
    return sources;
}

void sources_free(Sources *sources)
{
    g_ptr_array_unref(sources->paths);
    g_hash_table_unref(sources->files);
    g_hash_table_unref(sources->numbers);
    ARRAY_FREE(&sources->places);
    g_free(sources);
}

static guint file_number(Sources *sources, const char *name)
{
    gpointer known;
    if (g_hash_table_lookup_extended(sources->files, name, NULL, &known))
        return GPOINTER_TO_UINT(known);
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    guint file = sources->paths->len;
    if (!g_ptr_array_find_with_equal_func(sources->paths, path, g_str_equal, &file))
        g_ptr_array_add(sources->paths, g_steal_pointer(&path));
    g_hash_table_insert(sources->files, g_strdup(name), GUINT_TO_POINTER(file));
    return file;
}

int sources_place(Sources *sources, Location where)
{
    if (!where.file || !*where.file || where.line <= 0)
        return 0;
    const guint file = file_number(sources, where.file);
    gpointer key = GSIZE_TO_POINTER((gsize)file << 32 | (gsize)where.line);
    if (!g_hash_table_contains(sources->numbers, key)) {
        g_hash_table_insert(sources->numbers, key, GINT_TO_POINTER(sources->places.count));
        ARRAY_PUSH(&sources->places, (Place){file, where.line, 0});
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(sources->numbers, key));
}

void sources_charge(Sources *sources, int place, double cycles)
{
    sources->places.items[place].cycles += cycles;
}

// A page is passed on to others, so it names files without their folders.
static json_t *file_data(const char *path)
{
    Error ignored;
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *text = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                ? file_read_text(path, MAX_SOURCE_BYTES, &ignored)
                                : NULL;
    return json_pack("{so so}", "name", figures_text(name), "text",
                     text ? figures_text(text) : json_null());
}

void sources_describe(const Sources *sources, json_t *run)
{
    json_t *files = json_array();
    for (guint i = 0; i < sources->paths->len; i++)
        json_array_append_new(files, file_data(sources->paths->pdata[i]));
    json_t *places = json_array();
    for (int i = 0; i < sources->places.count; i++) {
        const Place *place = &sources->places.items[i];
        json_array_append_new(places,
                              json_pack("[iif]", (int)place->file, place->line, place->cycles));
    }
    json_object_set_new(run, "files", files);
    json_object_set_new(run, "places", places);
}
