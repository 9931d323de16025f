// Reading the words and numbers that users type. Letter case never matters.
#pragma once

#include "support/linkage.h"

#include <stdbool.h>
#include <stdint.h>

C_LINKAGE_BEGIN

bool text_equal(const char *left, const char *right);

// The index of `word` in the NULL-terminated `choices`, or -1.
int text_find(const char *word, const char *const *choices);

// The same, but a choice with the very same letter case goes first.
int text_find_closest_case(const char *word, const char *const *choices);

// The choice that `word` is most likely a misspelling of, or NULL if none is close.
const char *text_nearest(const char *word, const char *const *choices);

// A whole decimal or 0x number from `low` to `high`, with nothing after it.
bool text_to_integer(const char *text, int64_t low, int64_t high, int64_t *value);

// yes/no, true/false, on/off or 1/0.
bool text_to_bool(const char *text, bool *value);

// Splits a list at commas and white space. Free the result with g_strfreev.
char **text_split_list(const char *text);

// Splits as a shell would, but expands nothing and knows no comments. NULL if a quotation mark is
// left open. Free the result with g_strfreev.
char **text_split_command(const char *text);

C_LINKAGE_END
