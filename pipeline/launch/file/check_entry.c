#include "pipeline/launch/file/check_entry.h"

#include "support/text.h"

#include <string.h>

typedef enum CheckWord {
    CHECK_NONE,
    CHECK_EXACT,
    CHECK_FILE,
    CHECK_TOLERANCE,
    CHECK_ULP
} CheckWord;

static const char *const check_words[] = {"none", "exact", "file", "tolerance", "ulp", NULL};
static const char *const reference_words[] = {"scalar", "none", "opencl", NULL};

static bool parse_bounds(Scanner *scanner, int most, const Expression **bounds)
{
    *bounds = scanner_expect(scanner, "(") ? expression_parse_list(scanner) : NULL;
    if (!*bounds)
        return false;
    if (expression_list_length(*bounds) > most)
        return error_at(scanner->error, EXIT_BAD_INPUT, scanner->where,
                        "the forms are tolerance(t), tolerance(absolute, relative) and ulp(n)");
    return scanner_expect(scanner, ")");
}

static bool parse_item(Scanner *scanner, CheckEntry *entry)
{
    const char *word = scanner_name(scanner);
    if (!word)
        return scanner_refuse(scanner, "none, file(path), tolerance(t) or ulp(n)");
    switch (text_find(word, check_words)) {
    case CHECK_NONE:
        entry->skip = true;
        return true;
    case CHECK_EXACT:
        return true;
    case CHECK_FILE:
        entry->expected_path = scanner_path_argument(scanner);
        return entry->expected_path != NULL;
    case CHECK_TOLERANCE:
        return parse_bounds(scanner, 2, &entry->tolerance);
    case CHECK_ULP:
        return parse_bounds(scanner, 1, &entry->ulps);
    default:
        error_at(scanner->error, EXIT_BAD_INPUT, scanner->where, "unknown check '%s'", word);
        return error_suggest(scanner->error, word, check_words);
    }
}

bool check_entry_parse(Scanner *scanner, CheckEntry *entry)
{
    do {
        if (!parse_item(scanner, entry))
            return false;
        scanner_accept(scanner, ",");
    } while (!scanner_at_end(scanner));
    if (entry->skip && (entry->expected_path || entry->tolerance || entry->ulps))
        return error_at(scanner->error, EXIT_BAD_INPUT, scanner->where,
                        "'none' cannot be combined with a check");
    return true;
}

bool reference_parse(Scanner *scanner, Reference *reference)
{
    *reference = (Reference){.where = scanner->where, .platform = ""};
    if (scanner_at_end(scanner))
        return scanner_refuse(scanner, "scalar, opencl, none or the path of a program");
    g_autofree char *word = g_strndup(scanner->at, strcspn(scanner->at, " \t:"));
    if (strpbrk(word, "/\\.\"'")) {
        reference->kind = REFERENCE_PROGRAM;
        reference->command = template_parse(scanner);
        return reference->command != NULL;
    }
    const int kind = text_find(word, reference_words);
    if (kind < 0) {
        error_at(scanner->error, EXIT_BAD_INPUT, scanner->where,
                 "unknown reference '%s' (a program is written as ./%s)", word, word);
        return error_suggest(scanner->error, word, reference_words);
    }
    reference->kind = kind;
    scanner->at += strlen(word);
    if (reference->kind != REFERENCE_OPENCL)
        return scanner_expect_end(scanner);
    scanner_accept(scanner, ":");
    reference->platform = g_strstrip(scanner_keep(scanner, g_strdup(scanner->at)));
    return true;
}
