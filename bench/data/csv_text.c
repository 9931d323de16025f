#include "bench/data/csv_text.h"

#include <math.h>
#include <string.h>

// Also true of text that is guarded already, so that removing a guard is never ambiguous.
static bool needs_guard(const char *text)
{
    text += strspn(text, "'");
    const bool is_number = text[0] == '-' && text[1] && !text[1 + strspn(text + 1, "0123456789.")];
    return text[0] && strchr("=+-@\t\r", text[0]) && !is_number;
}

void csv_text_append_cell(GString *line, const char *text)
{
    const size_t length = strlen(text);
    const bool quoted =
        strpbrk(text, ",;\"\t\r\n") || (length && (text[0] == ' ' || text[length - 1] == ' '));
    g_string_append(line, quoted ? "\"" : "");
    g_string_append(line, needs_guard(text) ? "'" : "");
    for (const char *at = text; *at; at++) {
        if (*at == '"')
            g_string_append_c(line, '"');
        g_string_append_c(line, *at);
    }
    g_string_append(line, quoted ? "\"" : "");
}

const char *csv_text_unguard(const char *cell)
{
    return cell[0] == '\'' && needs_guard(cell) ? cell + 1 : cell;
}

// The length of the mark at `at` if it can group digits, and otherwise 0.
static size_t group_mark_length(const char *at, char decimal_mark)
{
    static const char *const marks[] = {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (*at != decimal_mark && g_str_has_prefix(at, marks[i]))
            return strlen(marks[i]);
    return 0;
}

bool csv_text_to_number(const char *cell, char decimal_mark, double *value)
{
    char plain[64];
    size_t length = 0;
    bool is_percent = false, is_grouped = false, in_fraction = false;
    for (const char *at = cell; *at; at++) {
        if (length + 1 == sizeof plain || is_percent)
            return false;
        const size_t mark = g_ascii_isdigit(*at) ? 0 : group_mark_length(at, decimal_mark);
        if (*at == '%') {
            is_percent = true;
        } else if (mark) {
            const bool groups = length > 0 && plain[0] != '0' && !in_fraction &&
                                (is_grouped || length <= 3) &&
                                strspn(at + mark, G_CSET_DIGITS) == 3;
            if (!groups && (at[mark] != '%' || strchr(",.'", *at)))
                return false;
            is_grouped = true;
            at += mark - 1;
        } else if (*at == decimal_mark || strchr(G_CSET_DIGITS "eE+-", *at)) {
            in_fraction = in_fraction || *at == decimal_mark;
            plain[length++] = *at == decimal_mark ? '.' : *at;
        } else {
            return false;
        }
    }
    plain[length] = '\0';
    char *end;
    *value = g_ascii_strtod(plain, &end) / (is_percent ? 100 : 1);
    return length > 0 && *end == '\0' && isfinite(*value);
}
