#include "bench/common/words.h"

#include <stdlib.h>
#include <string.h>

void words_add(Words *words, const char *word)
{
    ARRAY_PUSH(words, g_strdup(word));
}

void words_addf(Words *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(words, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void words_add_all(Words *words, const Words *more)
{
    for (int i = 0; i < more->count; i++)
        words_add(words, more->items[i]);
}

void words_add_vector(Words *words, char *const *vector)
{
    for (; *vector; vector++)
        words_add(words, *vector);
}

int words_add_once(Words *words, const char *word)
{
    const int index = words_find(words, word);
    if (index >= 0)
        return index;
    words_add(words, word);
    return words->count - 1;
}

int words_find(const Words *words, const char *word)
{
    for (int i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0)
            return i;
    return -1;
}

const char *const *words_vector(Words *words)
{
    ARRAY_PUSH(words, NULL);
    words->count--;
    return (const char *const *)words->items;
}

char *words_join(const Words *words, const char *separator)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < words->count; i++) {
        g_string_append(text, i ? separator : "");
        g_string_append(text, words->items[i]);
    }
    return g_string_free(text, FALSE);
}

static int compare_words(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void words_sort(Words *words)
{
    if (words->count > 1)
        qsort((void *)words->items, words->count, sizeof *words->items, compare_words);
}

void words_free(Words *words)
{
    for (int i = 0; i < words->count; i++)
        g_free(words->items[i]);
    ARRAY_FREE(words);
}
