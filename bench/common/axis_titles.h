// The axes of a sweep in plain words, for legends and captions. Free each result with g_free.
#pragma once

// "multiplier latency" for the column set.mul.latency.
char *axis_title(const char *column);

// An axis at a value: "8 lanes", "multiplier latency 3", "with predication" or "without unroll".
char *axis_phrase(const char *column, const char *value);

// "multiplier" for mul. Any other name only loses its underscores.
char *machine_part_title(const char *name);

// Gives the text a capital letter, in place.
char *title_capitalized(char *text);
