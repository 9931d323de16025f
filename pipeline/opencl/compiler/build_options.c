#include "pipeline/opencl/compiler/build_options.h"

#include "pipeline/opencl/runtime/option_words.h"
#include "support/text.h"

#include <glib.h>
#include <string.h>

static bool has_any_prefix(const char *word, const char *const *prefixes)
{
    while (*prefixes && !g_str_has_prefix(word, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

static bool asks_for_unknown_language(const char *word)
{
    static const char prefix[] = "-cl-std=";
    static const char *const known[] = {"CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0", NULL};
    return g_str_has_prefix(word, prefix) && text_find(word + strlen(prefix), known) < 0;
}

char **build_options_split(const char *options, bool has_source, Error *error)
{
    static const char *const with_values[] = {"-D", "-I", "-U", NULL};
    static const char *const prefixes[] = {"-cl-", "-W", "-g", "-w", "-O", NULL};
    static const char *const for_linking[] = {"-create-library", "-enable-link-options", NULL};

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    bool wants_value = false;
    g_autofree char *word = g_malloc(strlen(options) + 1);
    while (option_next_word(&options, word)) {
        const bool is_value = wants_value;
        wants_value = !is_value && g_strv_contains(with_values, word);
        if (!is_value && !has_source && g_strv_contains(for_linking, word))
            continue;
        if (!is_value && !has_any_prefix(word, with_values) && !has_any_prefix(word, prefixes)) {
            error_set(error, EXIT_BAD_INPUT, "'%s' is not an OpenCL build option", word);
            return NULL;
        }
        if (!is_value && asks_for_unknown_language(word)) {
            error_set(error, EXIT_BAD_INPUT,
                      "'%s': the device has OpenCL C 1.0 to 1.2, 2.0 and 3.0", word);
            return NULL;
        }
        g_strv_builder_add(words, word);
    }
    if (!wants_value)
        return g_strv_builder_end(words);
    error_set(error, EXIT_BAD_INPUT, "the last build option needs a value");
    return NULL;
}
