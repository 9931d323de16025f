#include "bench/data/filter.h"

#include "bench/common/axis_titles.h"
#include "support/text.h"

#include <string.h>

enum { MAX_VALUES_DESCRIBED = 4 };

typedef struct Parser {
    const Results *results;
    Location where;
    Filter *filter;
    int facet; // of the condition being read, or -1
    Error *error;
} Parser;

static bool add_value(const Parser *parser, const char *word)
{
    const Facet *facet = &parser->results->runs.facets.items[parser->facet];
    Words *values = &parser->filter->items[parser->filter->count - 1].values;
    g_auto(Words) known = {0};
    words_add_all(&known, &facet->values);
    int code = words_find(&known, word);
    if (code < 0)
        code = text_find(word, words_vector(&known));
    if (code >= 0) {
        words_add_once(values, known.items[code]);
        return true;
    }
    if (facet->kind == AXIS_BENCH && catalogue_expand(&parser->results->catalogue, word, values))
        return true;
    error_at(parser->error, EXIT_BAD_INPUT, parser->where, "no run has %s '%s'",
             axis_short_name(facet->column), word);
    return error_suggest(parser->error, word, words_vector(&known));
}

// A piece starts a condition, or else is one more value of the last.
static bool read_piece(Parser *parser, char *piece)
{
    const Dataset *runs = &parser->results->runs;
    char *equals = strchr(piece, '=');
    if (parser->facet >= 0 &&
        (!equals || words_find(&runs->facets.items[parser->facet].values, piece) >= 0))
        return add_value(parser, piece);
    if (!equals)
        return error_at(parser->error, EXIT_BAD_INPUT, parser->where,
                        "'%s' must be AXIS=VALUE, as in machine=vliw4", piece);
    const bool negated = equals > piece && equals[-1] == '!';
    *(equals - negated) = '\0';
    if (!dataset_find_facet(runs, g_strstrip(piece), parser->where, &parser->facet, parser->error))
        return false;
    ARRAY_PUSH(parser->filter,
               (Condition){g_strdup(runs->facets.items[parser->facet].column), {0}, negated});
    return add_value(parser, g_strstrip(equals + 1));
}

bool filter_parse(const char *text, Location where, const Results *results, Filter *filter,
                  Error *error)
{
    Parser parser = {results, where, filter, -1, error};
    g_auto(Words) pieces = experiment_split_list(text ? text : "", false, NULL);
    for (int i = 0; i < pieces.count; i++)
        if (!read_piece(&parser, pieces.items[i]))
            return false;
    return true;
}

void filter_require(Filter *filter, const char *column, const char *value)
{
    Condition condition = {.column = g_strdup(column)};
    words_add(&condition.values, value);
    ARRAY_PUSH(filter, condition);
}

void filter_add(Filter *filter, const Condition *condition)
{
    Condition copy = {.column = g_strdup(condition->column), .negated = condition->negated};
    words_add_all(&copy.values, &condition->values);
    ARRAY_PUSH(filter, copy);
}

bool filter_mentions(const Filter *filter, const char *column)
{
    for (int i = 0; i < filter->count; i++)
        if (strcmp(filter->items[i].column, column) == 0)
            return true;
    return false;
}

static void keep_matching(const Condition *condition, const Facet *facet, IntArray *rows)
{
    g_autofree bool *matches = g_new(bool, facet->values.count + 1);
    for (int code = 0; code < facet->values.count; code++)
        matches[code] =
            (words_find(&condition->values, facet->values.items[code]) >= 0) != condition->negated;
    int kept = 0;
    for (int i = 0; i < rows->count; i++)
        if (matches[facet->codes.items[rows->items[i]]])
            rows->items[kept++] = rows->items[i];
    rows->count = kept;
}

IntArray filter_rows(const Filter *filter, const Dataset *dataset)
{
    IntArray rows = {0};
    for (int row = 0; row < dataset_row_count(dataset); row++)
        ARRAY_PUSH(&rows, row);
    for (int i = 0; i < filter->count; i++) {
        const int facet = dataset_facet(dataset, filter->items[i].column);
        if (facet >= 0)
            keep_matching(&filter->items[i], &dataset->facets.items[facet], &rows);
    }
    return rows;
}

IntArray filter_measured_rows(const Filter *filter, const Dataset *dataset)
{
    IntArray rows = filter_rows(filter, dataset);
    int kept = 0;
    for (int i = 0; i < rows.count; i++)
        if (check_has_figures(dataset_check(dataset, rows.items[i])))
            rows.items[kept++] = rows.items[i];
    rows.count = kept;
    return rows;
}

char *filter_describe(const Filter *filter)
{
    g_auto(Words) parts = {0};
    for (int i = 0; i < filter->count; i++) {
        const Condition *condition = &filter->items[i];
        g_autofree char *values = condition->values.count > MAX_VALUES_DESCRIBED
                                      ? g_strdup_printf("one of %d", condition->values.count)
                                      : words_join(&condition->values, " or ");
        g_autofree char *title = axis_title(condition->column);
        ARRAY_PUSH(&parts,
                   condition->negated || condition->values.count > MAX_VALUES_DESCRIBED
                       ? g_strconcat(title, condition->negated ? " not " : " ", values, NULL)
                       : axis_phrase(condition->column, values));
    }
    return words_join(&parts, ", ");
}

void filter_free(Filter *filter)
{
    for (int i = 0; i < filter->count; i++) {
        g_free(filter->items[i].column);
        words_free(&filter->items[i].values);
    }
    ARRAY_FREE(filter);
}
