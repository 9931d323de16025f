// The words of a build's options, which the platform and the static flow must read alike.
#pragma once

#include <stdbool.h>

// Copies the next word to `word`, which has room for all of `*text`, and moves past it. False if
// there is none. Unlike in a shell, only double quotation marks group, a backslash is an ordinary
// character unless one of them or a space follows it, and # starts no comment.
bool option_next_word(const char **text, char *word);
