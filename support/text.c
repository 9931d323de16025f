#include "support/text.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

enum { MAX_COMPARED_LENGTH = 64 };

bool text_equal(const char *left, const char *right)
{
    return g_ascii_strcasecmp(left, right) == 0;
}

int text_find(const char *word, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (text_equal(word, choices[i]))
            return i;
    return -1;
}

int text_find_closest_case(const char *word, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (strcmp(word, choices[i]) == 0)
            return i;
    return text_find(word, choices);
}

static bool same_letter(char left, char right)
{
    return g_ascii_tolower(left) == g_ascii_tolower(right);
}

// Insertions, deletions, replacements and swaps of neighbours each count one.
static int edit_distance(const char *from, const char *to)
{
    const int rows = (int)strnlen(from, MAX_COMPARED_LENGTH);
    const int columns = (int)strnlen(to, MAX_COMPARED_LENGTH);
    int cost[MAX_COMPARED_LENGTH + 1][MAX_COMPARED_LENGTH + 1];
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = cost[i - 1][j - 1] + !same_letter(from[i - 1], to[j - 1]);
            best = MIN(best, cost[i - 1][j] + 1);
            best = MIN(best, cost[i][j - 1] + 1);
            if (i > 1 && j > 1 && same_letter(from[i - 1], to[j - 2]) &&
                same_letter(from[i - 2], to[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *text_nearest(const char *word, const char *const *choices)
{
    const char *nearest = NULL;
    int limit = 1 + (int)strnlen(word, MAX_COMPARED_LENGTH) / 4;
    for (int i = 0; choices[i]; i++) {
        const int distance = edit_distance(word, choices[i]);
        if (distance <= limit) {
            nearest = choices[i];
            limit = distance - 1;
        }
    }
    return nearest;
}

bool text_to_integer(const char *text, int64_t low, int64_t high, int64_t *value)
{
    const char *digits = text + strspn(text, " \t+-");
    const int base = g_ascii_strncasecmp(digits, "0x", 2) == 0 ? 16 : 10;
    char *end;
    errno = 0;
    const int64_t number = g_ascii_strtoll(text, &end, base);
    if (end == text || errno != 0 || end[strspn(end, " \t")] != '\0')
        return false;
    if (number < low || number > high)
        return false;
    *value = number;
    return true;
}

bool text_to_bool(const char *text, bool *value)
{
    static const char *const pairs[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    const int index = text_find(text, pairs);
    if (index < 0)
        return false;
    *value = index % 2 == 1;
    return true;
}

char **text_split_list(const char *text)
{
    char **items = g_strsplit_set(text, ", \t", -1);
    int kept = 0;
    for (int i = 0; items[i]; i++) {
        if (items[i][0] != '\0')
            items[kept++] = items[i];
        else
            g_free(items[i]);
    }
    items[kept] = NULL;
    return items;
}

char **text_split_command(const char *text)
{
    static const char stand_in[] = "\x01"; // for '#', after which GLib would drop the rest
    g_autofree char *masked = g_strdelimit(g_strdup(text), "#", *stand_in);
    char **words;
    g_autoptr(GError) cause = NULL;
    if (!g_shell_parse_argv(masked, NULL, &words, &cause))
        return cause->code == G_SHELL_ERROR_EMPTY_STRING ? g_new0(char *, 1) : NULL;
    for (char **word = words; *word; word++)
        g_strdelimit(*word, stand_in, '#');
    return words;
}
