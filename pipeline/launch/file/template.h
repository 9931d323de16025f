// A list of words, as a shell would split them, in which `${expression}` stands for its value.
#pragma once

#include "pipeline/launch/file/evaluate.h"

typedef struct TemplatePiece TemplatePiece;
struct TemplatePiece {
    const char *text;
    const Expression *value; // follows the text; NULL in the last piece
    Location where;
    TemplatePiece *next;
};

// Reads to the end of the line. Returns the first piece, or NULL on an error.
const TemplatePiece *template_parse(Scanner *scanner);

// A NULL template has no words. Free the result with g_strfreev; it is NULL on an error.
char **template_expand(const TemplatePiece *first, const Scope *scope, Error *error);
