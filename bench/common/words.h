// Lists of strings that own their items. A zeroed list is empty.
#pragma once

#include "support/array.h"

#include <glib.h>
#include <stdbool.h>

typedef ARRAY(char *) Words;

void words_add(Words *words, const char *word);
void words_addf(Words *words, const char *format, ...) __attribute__((format(printf, 2, 3)));
void words_add_all(Words *words, const Words *more);
void words_add_vector(Words *words, char *const *vector);

// Adds the word unless it is there already, and returns its index.
int words_add_once(Words *words, const char *word);

// The index of the word, or -1.
int words_find(const Words *words, const char *word);

// The items with a NULL after them, valid until the list changes.
const char *const *words_vector(Words *words);

// Free the result with g_free.
char *words_join(const Words *words, const char *separator);

void words_sort(Words *words);
void words_free(Words *words);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_free)
