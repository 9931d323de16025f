// Keeps a user's text from being taken for markup or commands. Control characters become spaces.
// Free each result with g_free.
#pragma once

char *escape_for_terminal(const char *text);
char *escape_for_markdown(const char *text);
char *escape_for_latex(const char *text);

// A whole string literal. In single quotes, gnuplot expands no backticks, macros or escapes.
char *escape_for_gnuplot(const char *text);

// The same for a tic's label, which is a format.
char *escape_for_gnuplot_tic(const char *text);
