#include "bench/sweep/job.h"

#include <string.h>

static void digest_words(GChecksum *digest, const Words *words)
{
    for (int i = 0; i < words->count; i++)
        g_checksum_update(digest, (const guchar *)words->items[i],
                          (gssize)strlen(words->items[i]) + 1);
    g_checksum_update(digest, (const guchar *)"\n", 1);
}

RunKey job_key(const Job *job)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    const guchar kind = job->kind;
    g_checksum_update(digest, &kind, 1);
    g_checksum_update(digest, (const guchar *)(job->directory ? job->directory : ""), -1);
    digest_words(digest, &job->sources);
    digest_words(digest, &job->options);
    digest_words(digest, &job->arguments);
    RunKey key;
    g_strlcpy(key.hex, g_checksum_get_string(digest), sizeof key.hex);
    if (job->equipment.count > 0) {
        g_checksum_reset(digest);
        digest_words(digest, &job->equipment);
        g_strlcpy(key.hex + RUN_FAMILY_LENGTH, g_checksum_get_string(digest),
                  sizeof key.hex - RUN_FAMILY_LENGTH);
    }
    return key;
}

const char *job_directory(const Job *job, const JobSettings *settings)
{
    return job->directory ? job->directory : settings->directory;
}

char *job_settings_name_benchmark(const JobSettings *settings, const char *name)
{
    g_autofree char *namesake = g_build_filename(settings->directory, name, NULL);
    if (!g_file_test(namesake, G_FILE_TEST_EXISTS) || g_file_test(namesake, G_FILE_TEST_IS_DIR))
        return g_strdup(name);
    g_autofree char *bin = g_path_get_dirname(settings->slotwise);
    g_autofree char *program = g_strdup_printf("%s/../share/slotwise/programs/%s.c", bin, name);
    g_autofree char *launch = g_strdup_printf("../share/slotwise/benchmarks/%s/%s.ini", name, name);
    return g_canonicalize_filename(g_file_test(program, G_FILE_TEST_EXISTS) ? program : launch,
                                   bin);
}

// Paths need not be UTF-8, which JSON must be.
static json_t *bytes_to_json(const char *text)
{
    g_autofree char *escaped = text ? g_strescape(text, NULL) : NULL;
    return escaped ? json_string(escaped) : json_null();
}

static char *bytes_from_json(const json_t *json)
{
    return json_is_string(json) ? g_strcompress(json_string_value(json)) : NULL;
}

static json_t *words_to_json(const Words *words)
{
    json_t *array = json_array();
    for (int i = 0; i < words->count; i++)
        json_array_append_new(array, bytes_to_json(words->items[i]));
    return array;
}

static bool words_from_json(const json_t *array, Words *words)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        char *word = bytes_from_json(json_array_get(array, i));
        if (!word)
            return false;
        ARRAY_PUSH(words, word);
    }
    return json_is_array(array);
}

json_t *job_to_json(const Job *job)
{
    return json_pack("{si sb so so so so so so}", "kind", job->kind, "has_swept_size",
                     job->has_swept_size, "directory", bytes_to_json(job->directory), "sources",
                     words_to_json(&job->sources), "options", words_to_json(&job->options),
                     "equipment", words_to_json(&job->equipment), "arguments",
                     words_to_json(&job->arguments), "inputs", words_to_json(&job->inputs));
}

bool job_from_json(json_t *json, Job *job)
{
    const json_int_t kind = json_integer_value(json_object_get(json, "kind"));
    *job = (Job){.kind = (SubjectKind)kind,
                 .has_swept_size = json_is_true(json_object_get(json, "has_swept_size")),
                 .directory = bytes_from_json(json_object_get(json, "directory"))};
    return kind >= SUBJECT_BUILTIN && kind <= SUBJECT_HOST &&
           words_from_json(json_object_get(json, "sources"), &job->sources) &&
           words_from_json(json_object_get(json, "options"), &job->options) &&
           words_from_json(json_object_get(json, "equipment"), &job->equipment) &&
           words_from_json(json_object_get(json, "arguments"), &job->arguments) &&
           words_from_json(json_object_get(json, "inputs"), &job->inputs);
}

void job_free(Job *job)
{
    g_clear_pointer(&job->directory, g_free);
    words_free(&job->sources);
    words_free(&job->options);
    words_free(&job->equipment);
    words_free(&job->arguments);
    words_free(&job->inputs);
}

typedef struct TextSetting {
    const char *name;
    size_t offset;
    bool is_optional;
} TextSetting;

#define TEXT_SETTING(member, is_optional) {#member, offsetof(JobSettings, member), is_optional}

static const TextSetting text_settings[] = {
    TEXT_SETTING(slotwise, false),
    TEXT_SETTING(build, false),
    TEXT_SETTING(directory, false),
    TEXT_SETTING(environment_for_slotwise, false),
    TEXT_SETTING(environment_for_others, false),
    TEXT_SETTING(path_lists, false),
    TEXT_SETTING(max_cycles, true),
    TEXT_SETTING(explanations, true),
};

json_t *job_settings_to_json(const JobSettings *settings)
{
    json_t *json =
        json_pack("{si sb}", "timeout", settings->timeout_seconds, "pages", settings->keeps_pages);
    for (size_t i = 0; i < G_N_ELEMENTS(text_settings); i++)
        json_object_set_new(
            json, text_settings[i].name,
            bytes_to_json(G_STRUCT_MEMBER(char *, settings, text_settings[i].offset)));
    return json;
}

bool job_settings_from_json(json_t *json, JobSettings *settings)
{
    *settings =
        (JobSettings){.timeout_seconds = (int)json_integer_value(json_object_get(json, "timeout")),
                      .keeps_pages = json_is_true(json_object_get(json, "pages"))};
    for (size_t i = 0; i < G_N_ELEMENTS(text_settings); i++) {
        char *text = bytes_from_json(json_object_get(json, text_settings[i].name));
        G_STRUCT_MEMBER(char *, settings, text_settings[i].offset) = text;
        if (!text && !text_settings[i].is_optional)
            return false;
    }
    return true;
}

void job_settings_free(JobSettings *settings)
{
    for (size_t i = 0; i < G_N_ELEMENTS(text_settings); i++)
        g_free(G_STRUCT_MEMBER(char *, settings, text_settings[i].offset));
    *settings = (JobSettings){0};
}
