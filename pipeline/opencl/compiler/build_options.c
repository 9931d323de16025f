#include "pipeline/opencl/compiler/build_options.h"

#include <glib.h>
#include <string.h>

// Unlike a shell's words: a backslash is an ordinary character unless a quotation mark or a space
// follows it, and # starts no comment.
static char *next_word(const char **text)
{
    GString *word = g_string_new(NULL);
    const char *at = *text;
    for (bool is_quoted = false; *at && (is_quoted || !g_ascii_isspace(*at)); at++) {
        if (at[0] == '\\' && (at[1] == '"' || at[1] == ' '))
            g_string_append_c(word, *++at);
        else if (*at == '"')
            is_quoted = !is_quoted;
        else
            g_string_append_c(word, *at);
    }
    *text = at;
    return g_string_free(word, false);
}

static bool has_any_prefix(const char *word, const char *const *prefixes)
{
    while (*prefixes && !g_str_has_prefix(word, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

char **build_options_split(const char *options, bool has_source, Error *error)
{
    static const char *const with_values[] = {"-D", "-I", "-U", NULL};
    static const char *const prefixes[] = {"-cl-", "-W", "-O", "-g", "-w", NULL};
    static const char *const for_linking[] = {"-create-library", "-enable-link-options", NULL};
    // They tune other vendors' compilers, and programs pass them without asking whose this is.
    static const char *const ignored[] = {"-cl-nv-", "-cl-intel-", NULL};

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    bool wants_value = false;
    for (const char *at = options; *(at += strspn(at, " \t\r\n\v\f"));) {
        g_autofree char *word = next_word(&at);
        const bool is_value = wants_value;
        wants_value = !is_value && g_strv_contains(with_values, word);
        if (!is_value &&
            (has_any_prefix(word, ignored) || (!has_source && g_strv_contains(for_linking, word))))
            continue;
        if (!is_value && !has_any_prefix(word, with_values) && !has_any_prefix(word, prefixes)) {
            error_set(error, EXIT_BAD_INPUT, "'%s' is not an OpenCL build option", word);
            return NULL;
        }
        g_strv_builder_add(words, word);
    }
    if (!wants_value)
        return g_strv_builder_end(words);
    error_set(error, EXIT_BAD_INPUT, "the last build option needs a value");
    return NULL;
}
