// The micro-ops that compute and branch. Each built-in meaning has handlers of its own, around the
// C function that the build wrote for it. Other meanings share two that go through the terms.
#include "isa/machine/builtin_meanings.h"
#include "isa/sim/blocks/micro_op.h"
#include "isa/sim/blocks/term_runner.h"
#include "isa/sim/core/rotation.h"

// The lanes are rounded up to a multiple of this, as a loop of fixed length becomes host vector
// code.
enum { CHUNK = 4 };

#define DEFINE_COMPUTING_HANDLERS(name, gives_mask)                                                \
    static BlockExit *scalar_##name(const MicroOp *op, Simulator *core)                            \
    {                                                                                              \
        *op->result = meaning_##name(*op->a, *op->b, *op->c);                                      \
        return micro_next(op, core);                                                               \
    }                                                                                              \
    static BlockExit *vector_##name(const MicroOp *op, Simulator *core)                            \
    {                                                                                              \
        const uint32_t *a = op->a, *b = op->b, *c = op->c;                                         \
        uint32_t *result = op->result;                                                             \
        const int lanes = core->machine.lanes;                                                     \
        for (int first = 0; first < lanes; first += CHUNK) {                                       \
            uint32_t chunk[CHUNK];                                                                 \
            for (int i = 0; i < CHUNK; i++)                                                        \
                chunk[i] =                                                                         \
                    in_lane(meaning_##name(a[first + i], b[first + i], c[first + i]), gives_mask); \
            memcpy(result + first, chunk, sizeof chunk);                                           \
        }                                                                                          \
        return micro_next(op, core);                                                               \
    }

static inline uint32_t in_lane(uint32_t value, bool gives_mask)
{
    return gives_mask ? -value : value;
}

COMPUTING_MEANINGS(DEFINE_COMPUTING_HANDLERS)

// Without the empty asm this becomes a conditional move, and the host cannot run ahead of it.
#define DEFINE_BRANCH_HANDLER(name, gives_mask)                                                    \
    static BlockExit *scalar_##name(const MicroOp *op, Simulator *core)                            \
    {                                                                                              \
        (void)core;                                                                                \
        if (!meaning_##name(*op->a, *op->b, 0))                                                    \
            return &op->exits[EXIT_FALLING];                                                       \
        __asm__ volatile("");                                                                      \
        return &op->exits[EXIT_TAKEN];                                                             \
    }
BRANCH_MEANINGS(DEFINE_BRANCH_HANDLER)

static BlockExit *interpret_scalar(const MicroOp *op, Simulator *core)
{
    *op->result = run_terms(op->meaning, *op->a, *op->b, *op->c);
    return micro_next(op, core);
}

static BlockExit *interpret_vector(const MicroOp *op, Simulator *core)
{
    for (int first = 0; first < core->machine.lanes; first += TERM_CHUNK)
        run_terms_on_chunk(op->meaning,
                           (const uint32_t *const[]){op->a + first, op->b + first, op->c + first},
                           op->result + first);
    for (int lane = 0; op->meaning->gives_mask && lane < core->machine.lanes; lane++)
        op->result[lane] = in_lane(op->result[lane], true);
    return micro_next(op, core);
}

static BlockExit *shuffle(const MicroOp *op, Simulator *core)
{
    const uint32_t lanes = (uint32_t)core->machine.lanes;
    uint32_t *shuffled = core->results[0];
    for (uint32_t lane = 0; lane < lanes; lane++)
        shuffled[lane] = (op->c[lane] & lanes ? op->b : op->a)[op->c[lane] & (lanes - 1)];
    memcpy(op->result, shuffled, sizeof(Lanes));
    return micro_next(op, core);
}

static BlockExit *insert(const MicroOp *op, Simulator *core)
{
    memmove(op->result, op->a, sizeof(Lanes));
    op->result[*op->c] = *op->b;
    return micro_next(op, core);
}

static BlockExit *extract(const MicroOp *op, Simulator *core)
{
    *op->result = op->a[*op->b & (uint32_t)(core->machine.lanes - 1)];
    return micro_next(op, core);
}

static BlockExit *mask_bits(const MicroOp *op, Simulator *core)
{
    uint32_t bits = 0;
    for (int lane = 0; lane < core->machine.lanes; lane++)
        bits |= (uint32_t)(op->a[lane] != 0) << lane;
    *op->result = bits;
    return micro_next(op, core);
}

static BlockExit *sum_lanes(const MicroOp *op, Simulator *core)
{
    uint32_t sum = 0;
    for (int lane = 0; lane < core->machine.lanes; lane++)
        sum += op->a[lane];
    *op->result = sum;
    return micro_next(op, core);
}

static BlockExit *splat(const MicroOp *op, Simulator *core)
{
    const uint32_t chunk[CHUNK] = {*op->a, *op->a, *op->a, *op->a};
    for (int first = 0; first < core->machine.lanes; first += CHUNK)
        memcpy(op->result + first, chunk, sizeof chunk);
    return micro_next(op, core);
}

static BlockExit *guard(const MicroOp *op, Simulator *core)
{
    return micro_next(*op->a ? op : op + op->shift, core);
}

static BlockExit *negated_guard(const MicroOp *op, Simulator *core)
{
    return micro_next(*op->a ? op + op->shift : op, core);
}

static BlockExit *fall(const MicroOp *op, Simulator *core)
{
    (void)core;
    return &op->exits[EXIT_FALLING];
}

static BlockExit *jump(const MicroOp *op, Simulator *core)
{
    (void)core;
    return &op->exits[EXIT_TAKEN];
}

static BlockExit *jump_indirectly(const MicroOp *op, Simulator *core)
{
    core->pc = *op->a;
    return &op->exits[EXIT_TAKEN];
}

static BlockExit *rotate(const MicroOp *op, Simulator *core)
{
    core_rotate(core, op->step->word->marks);
    return micro_next(op, core);
}

static BlockExit *end_loop(const MicroOp *op, Simulator *core)
{
    (void)core;
    if (--*op->result == 0)
        return &op->exits[EXIT_FALLING];
    __asm__ volatile("");
    return &op->exits[EXIT_TAKEN];
}

static BlockExit *exit_loop(const MicroOp *op, Simulator *core)
{
    (void)core;
    if (--*op->result != 0)
        return &op->exits[EXIT_FALLING];
    __asm__ volatile("");
    return &op->exits[EXIT_TAKEN];
}

static BlockExit *shift_stages(const MicroOp *op, Simulator *core)
{
    const DecodedWord *word = block_last_word(op->exits->block);
    const bool goes_on = word_ends_loop(word)
                             ? core_count_down(core, word->branch)
                             : meaning_evaluate(word->branch->form->meaning, *op->a, *op->b, 0);
    return &op->exits[core_shift_stages(core, &word->marks->stages, goes_on) ? EXIT_TAKEN
                                                                             : EXIT_FALLING];
}

#define SCALAR_ENTRY(name, gives_mask) [MEANING_##name] = scalar_##name,
#define VECTOR_ENTRY(name, gives_mask) [MEANING_##name] = vector_##name,

MicroHandler *micro_handler_for_meaning(const Meaning *meaning, bool on_vectors)
{
    static MicroHandler *const of_scalars[BUILTIN_MEANINGS] = {COMPUTING_MEANINGS(SCALAR_ENTRY)};
    static MicroHandler *const of_vectors[BUILTIN_MEANINGS] = {COMPUTING_MEANINGS(VECTOR_ENTRY)};
    if (meaning->builtin == NOT_BUILTIN)
        return on_vectors ? interpret_vector : interpret_scalar;
    return (on_vectors ? of_vectors : of_scalars)[meaning->builtin];
}

MicroHandler *micro_handler_for_branch(const Meaning *condition)
{
    static MicroHandler *const handlers[BUILTIN_MEANINGS] = {BRANCH_MEANINGS(SCALAR_ENTRY)};
    g_assert(condition->builtin != NOT_BUILTIN);
    return handlers[condition->builtin];
}

MicroHandler *micro_handler_for_kind(MicroKind kind)
{
    static MicroHandler *const handlers[] = {[MICRO_MOVE] = scalar_LI,
                                             [MICRO_MOVE_LANES] = vector_LI,
                                             [MICRO_SPLAT] = splat,
                                             [MICRO_SHUFFLE] = shuffle,
                                             [MICRO_INSERT] = insert,
                                             [MICRO_EXTRACT] = extract,
                                             [MICRO_MASK_BITS] = mask_bits,
                                             [MICRO_SUM] = sum_lanes,
                                             [MICRO_GUARD] = guard,
                                             [MICRO_NEGATED_GUARD] = negated_guard,
                                             [MICRO_PREPARE] = micro_prepare_accesses,
                                             [MICRO_FALL] = fall,
                                             [MICRO_JUMP] = jump,
                                             [MICRO_INDIRECT] = jump_indirectly,
                                             [MICRO_ROTATE] = rotate,
                                             [MICRO_END_LOOP] = end_loop,
                                             [MICRO_EXIT_LOOP] = exit_loop,
                                             [MICRO_STAGES] = shift_stages};
    return handlers[kind];
}
