// The micro-ops that compute and branch.
#include "isa/sim/blocks/micro_op.h"
#include "isa/sim/core/lanes.h"

// Every number of lanes is a multiple of this, and a loop of fixed length becomes host vector code.
enum { CHUNK = 4 };

__attribute__((always_inline)) static inline void run_lanes(Action action, const MicroOp *op,
                                                            int lanes)
{
    const uint32_t *a = op->a, *b = op->b, *c = op->c;
    uint32_t *result = op->result;
    for (int first = 0; first < lanes; first += CHUNK) {
        uint32_t chunk[CHUNK];
        for (int i = 0; i < CHUNK; i++)
            chunk[i] = lane_evaluate(action, a[first + i], b[first + i], c[first + i], UINT32_MAX);
        memcpy(result + first, chunk, sizeof chunk);
    }
}

#define DEFINE_LANE_HANDLERS(name)                                                                 \
    static BlockExit *scalar_##name(const MicroOp *op, Simulator *core)                            \
    {                                                                                              \
        *op->result = lane_evaluate(ACTION_##name, *op->a, *op->b, *op->c, 1);                     \
        return micro_next(op, core);                                                               \
    }                                                                                              \
    static BlockExit *vector_##name(const MicroOp *op, Simulator *core)                            \
    {                                                                                              \
        run_lanes(ACTION_##name, op, core->machine.lanes);                                         \
        return micro_next(op, core);                                                               \
    }
LANE_ACTIONS(DEFINE_LANE_HANDLERS)

// Without the empty asm this becomes a conditional move, and the host cannot run ahead of it.
#define DEFINE_BRANCH_HANDLER(name)                                                                \
    static BlockExit *scalar_##name(const MicroOp *op, Simulator *core)                            \
    {                                                                                              \
        (void)core;                                                                                \
        if (!lane_evaluate(ACTION_##name, *op->a, *op->b, 0, 1))                                   \
            return &op->exits[EXIT_FALLING];                                                       \
        __asm__ volatile("");                                                                      \
        return &op->exits[EXIT_TAKEN];                                                             \
    }
BRANCH_ACTIONS(DEFINE_BRANCH_HANDLER)
DEFINE_BRANCH_HANDLER(JUMP)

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

static BlockExit *splat(const MicroOp *op, Simulator *core)
{
    const uint32_t chunk[CHUNK] = {*op->a, *op->a, *op->a, *op->a};
    for (int first = 0; first < core->machine.lanes; first += CHUNK)
        memcpy(op->result + first, chunk, sizeof chunk);
    return micro_next(op, core);
}

static BlockExit *fall(const MicroOp *op, Simulator *core)
{
    (void)core;
    return &op->exits[EXIT_FALLING];
}

static BlockExit *jump_indirectly(const MicroOp *op, Simulator *core)
{
    core->pc = *op->a;
    return &op->exits[EXIT_TAKEN];
}

#define SCALAR_ENTRY(name) [ACTION_##name] = scalar_##name,
#define VECTOR_ENTRY(name) [ACTION_##name] = vector_##name,

MicroHandler *micro_handler_for_action(Action action, bool on_vectors)
{
    static MicroHandler *const scalar_handlers[ACTION_COUNT] = {
        [ACTION_CALL] = scalar_JUMP,
        SCALAR_ENTRY(JUMP) LANE_ACTIONS(SCALAR_ENTRY) BRANCH_ACTIONS(SCALAR_ENTRY)};
    static MicroHandler *const vector_handlers[ACTION_COUNT] = {[ACTION_SHUFFLE] = shuffle,
                                                                [ACTION_INSERT] = insert,
                                                                [ACTION_EXTRACT] = extract,
                                                                [ACTION_MASK_BITS] = mask_bits,
                                                                LANE_ACTIONS(VECTOR_ENTRY)};
    return (on_vectors ? vector_handlers : scalar_handlers)[action];
}

MicroHandler *micro_handler_for_kind(MicroKind kind)
{
    static MicroHandler *const handlers[] = {[MICRO_SPLAT] = splat,
                                             [MICRO_PREPARE] = micro_prepare_accesses,
                                             [MICRO_FALL] = fall,
                                             [MICRO_INDIRECT] = jump_indirectly};
    return handlers[kind];
}
