#include "isa/sim/blocks/term_runner.h"

#include "isa/operations/term_values.h"

typedef uint64_t ChunkValues[TERM_CHUNK];

ALWAYS_INLINE void apply_to_lanes(TermKind kind, TermType type, TermType x_type,
                                  ChunkValues *values, const MeaningTerm *term, int index,
                                  int lanes)
{
    const uint64_t *x = values[term->operands[0]], *y = values[term->operands[1]],
                   *z = values[term->operands[2]];
    for (int lane = 0; lane < lanes; lane++)
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): operands are earlier terms
        values[index][lane] = term_apply(kind, type, x_type, x[lane], y[lane], z[lane]);
}

// clang-format off
#define KEY(kind, type) ((kind) * (TYPE_FLOAT + 1) + (type))
#define CASE(kind, type)                                                                           \
    case KEY(kind, type): apply_to_lanes(kind, type, type, values, term, index, lanes); break;
#define ON_WORDS(kind) CASE(kind, TYPE_INT32) CASE(kind, TYPE_UINT32)

ALWAYS_INLINE void run_on_lanes(const Meaning *meaning, const uint32_t *const *sources,
                                uint32_t *result, int lanes)
{
    ChunkValues values[MAX_TERMS];
    const MeaningTerm *terms = meaning->terms;
    const int last = meaning->term_count - 1;
    for (int index = 0; index <= last; index++) {
        const MeaningTerm *term = &terms[index];
        const TermType x_type = terms[term->operands[0]].type;
        // A comparison's type is not its operands', and a conversion from a float is no mere wrap.
        const TermType keyed = term_compares(term->kind) || x_type == TYPE_FLOAT ? TYPE_FLOAT : term->type;
        switch (KEY(term->kind, keyed)) {
        ON_WORDS(TERM_ADD) ON_WORDS(TERM_SUB) ON_WORDS(TERM_MUL) ON_WORDS(TERM_AND) ON_WORDS(TERM_OR)
        ON_WORDS(TERM_XOR) ON_WORDS(TERM_SHL) ON_WORDS(TERM_SHR) ON_WORDS(TERM_MIN) ON_WORDS(TERM_MAX)
        ON_WORDS(TERM_SELECT) ON_WORDS(TERM_CONVERT)
        CASE(TERM_CONVERT, TYPE_INT8) CASE(TERM_CONVERT, TYPE_UINT8)
        CASE(TERM_CONVERT, TYPE_INT16) CASE(TERM_CONVERT, TYPE_UINT16)
        CASE(TERM_CONVERT, TYPE_INT64) CASE(TERM_ADD, TYPE_INT64) CASE(TERM_SHR, TYPE_INT64)
        default:
            if (term_operand_count(term->kind) > 0) {
                apply_to_lanes(term->kind, term->type, x_type, values, term, index, lanes);
                break;
            }
            for (int lane = 0; lane < lanes; lane++)
                values[index][lane] = term->kind == TERM_CONSTANT
                                          ? term->value
                                          : term_wrap(TYPE_INT32, sources[term->value][lane]);
        }
    }
    for (int lane = 0; lane < lanes; lane++)
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): a meaning has at least one term
        result[lane] = term_result(terms[last].type, values[last][lane]);
}
// clang-format on

uint32_t run_terms(const Meaning *meaning, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t result;
    run_on_lanes(meaning, (const uint32_t *const[]){&a, &b, &c}, &result, 1);
    return result;
}

void run_terms_on_chunk(const Meaning *meaning, const uint32_t *const sources[MEANING_SOURCES],
                        uint32_t *result)
{
    run_on_lanes(meaning, sources, result, TERM_CHUNK);
}
