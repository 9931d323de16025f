// The micro-ops that load and store. They do only what is plainly in bounds, and leave the rest,
// faults included, to core/accesses.c.
#include "isa/sim/blocks/micro_op.h"
#include "isa/sim/core/accesses.h"

BlockExit *micro_prepare_accesses(const MicroOp *op, Simulator *core)
{
    if (access_prepare_word(core, op->step->word))
        return micro_next(op, core);
    block_stop_at(core, op->step);
    return NULL;
}

__attribute__((noinline)) static BlockExit *access_slowly(const MicroOp *op, Simulator *core)
{
    DecodedWord *word = op->step->word;
    if (access_perform(core, word, &word->operations[op->operation], op->result))
        return micro_next(op, core);
    block_stop_at(core, op->step);
    return NULL;
}

// NULL unless all `count` elements are allowed.
static inline uint8_t *locate(const MicroOp *op, const Simulator *core, Direction direction,
                              int bytes, int count)
{
    const uint32_t address = *op->a + (*op->b << op->shift);
    if (!element_is_aligned(core, address, bytes) ||
        !page_limits_allow(core->memory, direction, address, bytes * count))
        return NULL;
    return core->memory + address;
}

static inline BlockExit *load_scalar(const MicroOp *op, Simulator *core, int bytes, bool is_signed)
{
    if (op->c && !*op->c) {
        *op->result = 0;
        return micro_next(op, core);
    }
    const uint8_t *element = locate(op, core, DIRECTION_READ, bytes, 1);
    if (!element)
        return access_slowly(op, core);
    *op->result = element_load(element, bytes, is_signed);
    return micro_next(op, core);
}

static inline BlockExit *store_scalar(const MicroOp *op, Simulator *core, int bytes)
{
    if (op->c && !*op->c)
        return micro_next(op, core);
    uint8_t *element = locate(op, core, DIRECTION_WRITE, bytes, 1);
    if (!element)
        return access_slowly(op, core);
    memcpy(element, op->data, bytes);
    core_note_store(core, element, bytes);
    return micro_next(op, core);
}

static inline BlockExit *load_vector(const MicroOp *op, Simulator *core, int bytes, bool is_signed)
{
    const int lanes = core->machine.lanes;
    const uint8_t *elements = locate(op, core, DIRECTION_READ, bytes, lanes);
    const uint32_t *mask = op->c;
    uint32_t *result = op->result;
    if (!elements)
        return access_slowly(op, core);
    int active = 0;
    for (int lane = 0; lane < lanes; lane++) {
        const bool is_active = !mask || mask[lane];
        active += is_active;
        result[lane] =
            element_load(elements + lane * bytes, bytes, is_signed) & -(uint32_t)is_active;
    }
    if (mask)
        op->step->word->counts.active_lanes += active;
    return micro_next(op, core);
}

static inline BlockExit *store_vector(const MicroOp *op, Simulator *core, int bytes)
{
    const int lanes = core->machine.lanes;
    uint8_t *elements = locate(op, core, DIRECTION_WRITE, bytes, lanes);
    const uint32_t *mask = op->c, *data = op->data;
    if (!elements)
        return access_slowly(op, core);
    int active = 0;
    for (int lane = 0; lane < lanes; lane++) {
        if (mask && !mask[lane])
            continue;
        active++;
        memcpy(elements + lane * bytes, &data[lane], bytes);
        core_note_store(core, elements + lane * bytes, bytes);
    }
    if (mask)
        op->step->word->counts.active_lanes += active;
    return micro_next(op, core);
}

#define DEFINE_HANDLERS(name, operation, ...)                                                      \
    static BlockExit *scalar_##name(const MicroOp *op, Simulator *core)                            \
    {                                                                                              \
        return operation##_scalar(op, core, __VA_ARGS__);                                          \
    }                                                                                              \
    static BlockExit *vector_##name(const MicroOp *op, Simulator *core)                            \
    {                                                                                              \
        return operation##_vector(op, core, __VA_ARGS__);                                          \
    }
DEFINE_HANDLERS(lb, load, 1, true)
DEFINE_HANDLERS(lbu, load, 1, false)
DEFINE_HANDLERS(lh, load, 2, true)
DEFINE_HANDLERS(lhu, load, 2, false)
DEFINE_HANDLERS(lw, load, 4, false)
DEFINE_HANDLERS(sb, store, 1)
DEFINE_HANDLERS(sh, store, 2)
DEFINE_HANDLERS(sw, store, 4)

MicroHandler *micro_handler_for_access(const Operation *access)
{
    // By scalar or vector; unsigned load, signed load or store; and log2 of the size.
    static MicroHandler *const handlers[2][3][3] = {{{scalar_lbu, scalar_lhu, scalar_lw},
                                                     {scalar_lb, scalar_lh},
                                                     {scalar_sb, scalar_sh, scalar_sw}},
                                                    {{vector_lbu, vector_lhu, vector_lw},
                                                     {vector_lb, vector_lh},
                                                     {vector_sb, vector_sh, vector_sw}}};
    const OperationForm *form = access->form;
    if (!access_is_consecutive(access) || access_is_by_byte(access) ||
        access->sources[SOURCE_GUARD].kind == OPERAND_VECTOR)
        return access_slowly;
    const int kind = form->action == ACTION_STORE ? 2 : form->sign_extends;
    return handlers[operation_is_vector(access)][kind][form->access_bytes / 2];
}
