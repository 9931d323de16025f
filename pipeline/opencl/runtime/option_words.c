#include "pipeline/opencl/runtime/option_words.h"

#include <string.h>

static const char spaces[] = " \t\r\n\v\f";

bool option_next_word(const char **text, char *word)
{
    const char *at = *text + strspn(*text, spaces);
    const bool is_there = *at != '\0';
    for (bool is_quoted = false; *at && (is_quoted || !strchr(spaces, *at)); at++) {
        if (at[0] == '\\' && (at[1] == '"' || at[1] == ' '))
            *word++ = *++at;
        else if (*at == '"')
            is_quoted = !is_quoted;
        else
            *word++ = *at;
    }
    *word = '\0';
    *text = at;
    return is_there;
}
