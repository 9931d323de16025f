#include "bench/render/escape.h"

#include <glib.h>
#include <string.h>

typedef struct Replacement {
    char character;
    const char *text;
} Replacement;

// `replacements` ends with a zeroed one.
static char *escape(const char *text, const char *backslashed, const Replacement *replacements)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *result = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const Replacement *replacement = replacements;
        while (replacement->character && replacement->character != *at)
            replacement++;
        const gunichar character = g_utf8_get_char(at);
        if (strchr(backslashed, *at))
            g_string_append_c(result, '\\');
        if (replacement->text)
            g_string_append(result, replacement->text);
        else
            g_string_append_unichar(result, g_unichar_iscntrl(character) ? ' ' : character);
    }
    return g_string_free(result, FALSE);
}

char *escape_for_terminal(const char *text)
{
    return escape(text, "", (const Replacement[]){{0}});
}

char *escape_for_markdown(const char *text)
{
    return escape(text, "\\`*_[]|~$#",
                  (const Replacement[]){{'<', "&lt;"}, {'>', "&gt;"}, {'&', "&amp;"}, {0}});
}

// The braces keep a bracket or a star from being read as part of the \\ before it.
char *escape_for_latex(const char *text)
{
    static const Replacement replacements[] = {{'\\', "\\textbackslash{}"},
                                               {'~', "\\textasciitilde{}"},
                                               {'^', "\\textasciicircum{}"},
                                               {'<', "\\textless{}"},
                                               {'>', "\\textgreater{}"},
                                               {'|', "\\textbar{}"},
                                               {'`', "\\textasciigrave{}"},
                                               {'\'', "\\textquotesingle{}"},
                                               {'"', "\\texttt{\\char34}"},
                                               {'[', "{[}"},
                                               {']', "{]}"},
                                               {'*', "{*}"},
                                               {0}};
    return escape(text, "#$%&_{}", replacements);
}

static char *gnuplot_literal(const char *text, const char *percent)
{
    g_autofree char *inside =
        escape(text, "", (const Replacement[]){{'\'', "''"}, {'%', percent}, {0}});
    // gnuplot takes a literal that opens with three quotes for an empty one.
    return g_strdup_printf(inside[0] == '\'' ? "' %s'[2:]" : "'%s'", inside);
}

char *escape_for_gnuplot(const char *text)
{
    return gnuplot_literal(text, "%");
}

char *escape_for_gnuplot_tic(const char *text)
{
    return gnuplot_literal(text, "%%");
}
