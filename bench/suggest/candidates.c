#include "bench/suggest/candidates.h"

#include <stdlib.h>
#include <string.h>

enum { FINGERPRINT_SAMPLES = 48, MAX_PRODUCTS = 2 };

// A source line's measured share of the cycles, and the cycles that the compiler expects of it.
typedef struct LineWeight {
    double share;
    double expected;
} LineWeight;

int candidate_latency(const Machine *machine, const Meaning *meaning)
{
    int halves[MAX_TERMS] = {0};
    int products = 0;
    for (int index = 0; index < meaning->term_count; index++) {
        const MeaningTerm *term = &meaning->terms[index];
        products += term->kind == TERM_MUL;
        if (term->kind == TERM_DIV || term->kind == TERM_REM || products > MAX_PRODUCTS)
            return 0;
        for (int i = 0; i < term_operand_count(term->kind); i++)
            halves[index] = MAX(halves[index], halves[term->operands[i]]);
        // Of the casts, only one to 8 or 16 bits is an operation.
        const bool works = term->kind == TERM_CONVERT ? term->type < TYPE_INT32
                                                      : term_operand_count(term->kind) > 0;
        halves[index] += term->kind == TERM_MUL ? 2 * machine->units[UNIT_MUL].latency : works;
    }
    return MAX(1, (halves[meaning->term_count - 1] + 1) / 2);
}

static uint64_t fingerprint_of(const Meaning *meaning)
{
    static const int orders[][MEANING_SOURCES] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                                  {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    static const uint64_t multiplier = UINT64_C(6364136223846793005);
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        uint64_t state = 1, hash = 0;
        for (int sample = 0; sample < FINGERPRINT_SAMPLES; sample++) {
            uint32_t values[MEANING_SOURCES];
            for (int source = 0; source < MEANING_SOURCES; source++) {
                state = state * multiplier + 1;
                values[orders[i][source]] = (uint32_t)((int32_t)(state >> 32) >> sample % 32);
            }
            hash =
                (hash + meaning_interpret(meaning, values[0], values[1], values[2])) * multiplier;
        }
        least = MIN(least, hash);
    }
    return least;
}

static void add_expression(CandidateArray *candidates, const Machine *machine, const char *computes,
                           double share)
{
    Error ignored;
    g_autofree Meaning *meaning =
        meaning_compile(computes, operation_source_names, (Location){0}, &ignored);
    const int latency =
        meaning && meaning_source_count(meaning) > 0 ? candidate_latency(machine, meaning) : 0;
    if (latency == 0 || latency > MAX_LATENCY)
        return;
    const uint64_t fingerprint = fingerprint_of(meaning);
    for (Candidate *known = candidates->items; known < candidates->items + candidates->count;
         known++) {
        if (known->fingerprint != fingerprint)
            continue;
        known->share += share;
        if (latency < known->latency) {
            g_free(known->computes);
            *known = (Candidate){g_strdup(computes), fingerprint, latency, known->share};
        }
        return;
    }
    ARRAY_PUSH(candidates, (Candidate){g_strdup(computes), fingerprint, latency, share});
}

// By FILE:LINE without the folders, as the dump gives them.
static GHashTable *measured_lines(const json_t *profile)
{
    GHashTable *lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const double total =
        MAX(1, json_number_value(json_object_get(json_object_get(profile, "total"), "cycles")));
    size_t index;
    const json_t *row;
    json_array_foreach(json_object_get(profile, "lines"), index, row)
    {
        const char *file = json_string_value(json_object_get(row, "file"));
        g_autofree char *name = g_path_get_basename(file ? file : "");
        LineWeight *weight = g_new0(LineWeight, 1);
        weight->share = json_number_value(json_object_get(row, "cycles")) / total;
        g_hash_table_insert(
            lines,
            g_strdup_printf("%s:%d", name, (int)json_integer_value(json_object_get(row, "line"))),
            weight);
    }
    return lines;
}

void candidates_add(CandidateArray *candidates, const Machine *machine, const char *dump,
                    const json_t *profile)
{
    g_autoptr(GHashTable) lines = measured_lines(profile);
    g_auto(GStrv) rows = g_strsplit(dump, "\n", -1);
    // A line may be in several functions, so its expected cycles are summed before they are used.
    for (int pass = 0; pass < 2; pass++) {
        const char *start = pass == 0 ? "; line\t" : "; subgraph\t";
        for (char **row = rows; *row; row++) {
            if (!g_str_has_prefix(*row, start))
                continue;
            g_auto(GStrv) fields = g_strsplit(*row + strlen(start), "\t", -1);
            LineWeight *line = (int)g_strv_length(fields) == 2 + pass
                                   ? g_hash_table_lookup(lines, fields[0])
                                   : NULL;
            if (line && pass == 0)
                line->expected += g_ascii_strtod(fields[1], NULL);
            else if (line && line->expected > 0)
                add_expression(candidates, machine, fields[2],
                               line->share * g_ascii_strtod(fields[1], NULL) / line->expected);
        }
    }
}

static int by_share(const void *left, const void *right)
{
    const Candidate *one = left, *other = right;
    return one->share != other->share ? (one->share < other->share) - (one->share > other->share)
                                      : strcmp(one->computes, other->computes);
}

void candidates_sort(CandidateArray *candidates)
{
    if (candidates->count > 0)
        qsort(candidates->items, candidates->count, sizeof *candidates->items, by_share);
}

void candidates_free(CandidateArray *candidates)
{
    for (int i = 0; i < candidates->count; i++)
        g_free(candidates->items[i].computes);
    ARRAY_FREE(candidates);
}
