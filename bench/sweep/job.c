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
    return key;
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
    return json_pack("{si so so so so so}", "kind", job->kind, "directory",
                     bytes_to_json(job->directory), "sources", words_to_json(&job->sources),
                     "options", words_to_json(&job->options), "arguments",
                     words_to_json(&job->arguments), "inputs", words_to_json(&job->inputs));
}

bool job_from_json(json_t *json, Job *job)
{
    const json_int_t kind = json_integer_value(json_object_get(json, "kind"));
    *job = (Job){.kind = (SubjectKind)kind,
                 .directory = bytes_from_json(json_object_get(json, "directory"))};
    return kind >= SUBJECT_BUILTIN && kind <= SUBJECT_HOST &&
           words_from_json(json_object_get(json, "sources"), &job->sources) &&
           words_from_json(json_object_get(json, "options"), &job->options) &&
           words_from_json(json_object_get(json, "arguments"), &job->arguments) &&
           words_from_json(json_object_get(json, "inputs"), &job->inputs);
}

void job_free(Job *job)
{
    g_clear_pointer(&job->directory, g_free);
    words_free(&job->sources);
    words_free(&job->options);
    words_free(&job->arguments);
    words_free(&job->inputs);
}

json_t *job_settings_to_json(const JobSettings *settings)
{
    return json_pack("{so so so so si}", "slotwise", bytes_to_json(settings->slotwise), "build",
                     bytes_to_json(settings->build), "max_cycles",
                     bytes_to_json(settings->max_cycles), "explanations",
                     bytes_to_json(settings->explanations), "timeout", settings->timeout_seconds);
}

bool job_settings_from_json(json_t *json, JobSettings *settings)
{
    *settings =
        (JobSettings){.slotwise = bytes_from_json(json_object_get(json, "slotwise")),
                      .build = bytes_from_json(json_object_get(json, "build")),
                      .max_cycles = bytes_from_json(json_object_get(json, "max_cycles")),
                      .explanations = bytes_from_json(json_object_get(json, "explanations")),
                      .timeout_seconds = (int)json_integer_value(json_object_get(json, "timeout"))};
    return settings->slotwise && settings->build;
}

void job_settings_free(JobSettings *settings)
{
    g_free(settings->slotwise);
    g_free(settings->build);
    g_free(settings->max_cycles);
    g_free(settings->explanations);
    *settings = (JobSettings){0};
}
