// Turns words into micro-ops. The operations of a word act at once, and micro-ops one after
// another; so they are put in an order in which each reads the old values, and where there is none,
// a result waits in a temporary until the word ends.
#include "isa/machine/builtin_meanings.h"
#include "isa/sim/blocks/micro_op.h"

// The temporaries: one for each slot's result, then these.
enum {
    SPLAT_TEMPORARY = MAX_SLOTS,
    BRANCH_TEMPORARY = SPLAT_TEMPORARY + 3,
    UNMASKED_TEMPORARY = BRANCH_TEMPORARY + 2,
    DISCARD_TEMPORARY
};

_Static_assert(DISCARD_TEMPORARY < G_N_ELEMENTS(((BlockCache *)0)->temporaries), "too few");

// A block must stay light enough for the translator to take it.
enum { MAX_TERM_WEIGHT = 500 };

typedef struct MicroOpBuilder {
    BlockCache *cache;
    ARRAY(MicroOp) ops;
    int term_weight; // what the meanings without a function of their own add to the block's
} MicroOpBuilder;

typedef struct Waiting {
    const Operation *operations[MAX_SLOTS];
    int count;
} Waiting;

static const uint32_t *constant_lanes(MicroOpBuilder *builder, const Lanes lanes)
{
    uint32_t *kept = g_hash_table_lookup(builder->cache->constants, lanes);
    if (!kept) {
        kept = g_memdup2(lanes, sizeof(Lanes));
        g_hash_table_add(builder->cache->constants, kept);
    }
    return kept;
}

static const uint32_t *constant(MicroOpBuilder *builder, uint32_t value)
{
    static const Lanes zero = {0};
    if (value == 0)
        return zero;
    Lanes lanes;
    for (int lane = 0; lane < MAX_LANES; lane++)
        lanes[lane] = value;
    return constant_lanes(builder, lanes);
}

static uint32_t *register_of(const MicroOpBuilder *builder, Operand operand)
{
    Simulator *core = builder->cache->core;
    if (!operand_is_register(operand))
        return builder->cache->temporaries[DISCARD_TEMPORARY];
    return operand.kind == OPERAND_VECTOR ? core->vectors[operand.value]
                                          : &core->scalars[operand.value];
}

static const uint32_t *source_of(MicroOpBuilder *builder, Operand operand)
{
    return operand_is_register(operand) ? register_of(builder, operand)
                                        : constant(builder, (uint32_t)operand.value);
}

static void emit_move(MicroOpBuilder *builder, uint32_t *to, const uint32_t *from, bool is_vector)
{
    MicroOp move = {.run = micro_handler_for_kind(is_vector ? MICRO_MOVE_LANES : MICRO_MOVE),
                    .a = from,
                    .b = from,
                    .c = from};
    move.result = to;
    ARRAY_PUSH(&builder->ops, move);
}

static const uint32_t *lane_source(MicroOpBuilder *builder, const Operation *operation, int index)
{
    const Operand operand = operation->sources[index];
    const uint32_t *source = source_of(builder, operand);
    if (operation->result.kind != OPERAND_VECTOR || operand.kind != OPERAND_SCALAR ||
        !operand_is_register(operand))
        return source;
    uint32_t *lanes = builder->cache->temporaries[SPLAT_TEMPORARY + index];
    ARRAY_PUSH(&builder->ops,
               (MicroOp){.run = micro_handler_for_kind(MICRO_SPLAT), .result = lanes, .a = source});
    return lanes;
}

static const uint32_t *shuffle_pattern(MicroOpBuilder *builder, const Operation *shuffle)
{
    const int lanes = builder->cache->core->machine.lanes;
    Lanes pattern = {0};
    for (int lane = 0; lane < lanes; lane++)
        pattern[lane] = (uint32_t)operation_permuted_lane(shuffle, lanes, lane);
    return constant_lanes(builder, pattern);
}

static MicroOp access_op(MicroOpBuilder *builder, const BlockStep *step, const Operation *access)
{
    const Operand *sources = access->sources;
    const bool is_conditional = sources[ACCESS_COND].kind != OPERAND_NONE;
    return (MicroOp){.run = micro_handler_for_access(access),
                     .a = source_of(builder, sources[ACCESS_BASE]),
                     .b = source_of(builder, sources[ACCESS_INDEX]),
                     .c = is_conditional ? source_of(builder, sources[ACCESS_COND]) : NULL,
                     .data = source_of(builder, sources[ACCESS_DATA]),
                     .step = step,
                     .shift = (uint8_t)sources[ACCESS_SHIFT].value,
                     .operation = (uint8_t)(access - step->word->operations)};
}

static MicroOp computing_op(MicroOpBuilder *builder, const Operation *operation)
{
    const OperationForm *form = operation->form;
    MicroOp op = {.meaning = form->meaning};
    if (form->action == ACTION_COMPUTE && form->meaning->builtin == NOT_BUILTIN)
        builder->term_weight += form->meaning->term_count;
    if (form->action == ACTION_COMPUTE) {
        op.run = micro_handler_for_meaning(form->meaning, operation_is_vector(operation));
        op.a = lane_source(builder, operation, 0);
        op.b = lane_source(builder, operation, 1);
        op.c = lane_source(builder, operation, 2);
        return op;
    }
    op.run = micro_handler_for_kind(form->action == ACTION_INSERT      ? MICRO_INSERT
                                    : form->action == ACTION_EXTRACT   ? MICRO_EXTRACT
                                    : form->action == ACTION_MASK_BITS ? MICRO_MASK_BITS
                                    : form->action == ACTION_SUM       ? MICRO_SUM
                                                                       : MICRO_SHUFFLE);
    op.a = source_of(builder, operation->sources[0]);
    op.b = source_of(builder, operation->sources[1]);
    op.c = form->action == ACTION_PERMUTE ? shuffle_pattern(builder, operation)
                                          : source_of(builder, operation->sources[2]);
    return op;
}

// An access also reads sp, to tell a stack overflow from other faults.
static bool reads(const Operation *operation, Operand operand)
{
    for (int index = 0; index < SOURCE_ROLES; index++)
        if (operands_are_same_register(operation->sources[index], operand))
            return true;
    return operation_is_access(operation) &&
           operands_are_same_register(operand, (Operand){OPERAND_SCALAR, REGISTER_SP});
}

static bool spoils_another(const Waiting *waiting, int index)
{
    for (int other = 0; other < waiting->count; other++)
        if (other != index && reads(waiting->operations[other], waiting->operations[index]->result))
            return true;
    return false;
}

// The first waiting operation whose result no other waiting one still has to read; accesses keep
// their order. If there is none, it is the very first, whose result then goes to a temporary.
static int choose_next(const Waiting *waiting)
{
    for (int index = 0; index < waiting->count; index++)
        if ((index == 0 || !operation_is_access(waiting->operations[index])) &&
            !spoils_another(waiting, index))
            return index;
    return 0;
}

// Loads, stores, and then the rest but for the branch and a loop counter's operation.
static Waiting in_access_order(const DecodedWord *word)
{
    Waiting waiting = {.count = 0};
    for (int rank = 0; rank < 3; rank++) {
        for (const Operation *operation = word->operations; operation < word_end(word);
             operation++) {
            const Unit unit = operation->form->unit;
            if (unit != UNIT_BRANCH && !form_names_counter(operation->form) &&
                rank == (unit == UNIT_LOAD    ? 0
                         : unit == UNIT_STORE ? 1
                                              : 2))
                waiting.operations[waiting.count++] = operation;
        }
    }
    return waiting;
}

static void emit_unguarded(MicroOpBuilder *builder, const BlockStep *step,
                           const Operation *operation, uint32_t *result)
{
    MicroOp op = operation_is_access(operation) ? access_op(builder, step, operation)
                                                : computing_op(builder, operation);
    op.result = result;
    ARRAY_PUSH(&builder->ops, op);
}

// All lanes are worked out, and a select keeps the old contents of the others.
static void emit_under_mask(MicroOpBuilder *builder, const BlockStep *step,
                            const Operation *operation, uint32_t *result)
{
    uint32_t *fresh = builder->cache->temporaries[UNMASKED_TEMPORARY];
    const uint32_t *old = register_of(builder, operation->result);
    emit_unguarded(builder, step, operation, fresh);
    MicroOp select = {.run = micro_handler_for_meaning(&builtin_meanings[MEANING_SEL], true),
                      .a = register_of(builder, operation->sources[SOURCE_GUARD]),
                      .b = operation->guard_negated ? old : fresh,
                      .c = operation->guard_negated ? fresh : old};
    select.result = result;
    ARRAY_PUSH(&builder->ops, select);
}

static void emit_under_guard(MicroOpBuilder *builder, const BlockStep *step,
                             const Operation *operation, uint32_t *result)
{
    const uint32_t *old = register_of(builder, operation->result);
    if (result != old)
        emit_move(builder, result, old, operation->result.kind == OPERAND_VECTOR);
    const int guard = builder->ops.count;
    ARRAY_PUSH(&builder->ops,
               (MicroOp){.run = micro_handler_for_kind(
                             operation->guard_negated ? MICRO_NEGATED_GUARD : MICRO_GUARD),
                         .a = register_of(builder, operation->sources[SOURCE_GUARD])});
    emit_unguarded(builder, step, operation, result);
    builder->ops.items[guard].shift = (uint8_t)(builder->ops.count - 1 - guard);
}

static void emit_operation(MicroOpBuilder *builder, const BlockStep *step,
                           const Operation *operation, uint32_t *result)
{
    if (!operation_is_guarded(operation))
        emit_unguarded(builder, step, operation, result);
    else if (operation->sources[SOURCE_GUARD].kind == OPERAND_VECTOR)
        emit_under_mask(builder, step, operation, result);
    else
        emit_under_guard(builder, step, operation, result);
}

static void emit_counter_operation(MicroOpBuilder *builder, const Operation *operation)
{
    uint32_t *counter = &builder->cache->core->counters[operation_counter(operation)];
    MicroOp add = {.run = micro_handler_for_meaning(&builtin_meanings[MEANING_ADD], false),
                   .a = operation->form->action == ACTION_ADD_COUNTER ? counter
                                                                      : constant(builder, 0),
                   .b = source_of(builder, operation->sources[1]),
                   .c = counter};
    add.result = counter;
    ARRAY_PUSH(&builder->ops, add);
}

static void emit_step(MicroOpBuilder *builder, const Operation *access)
{
    uint32_t *base = register_of(builder, access->sources[ACCESS_BASE]);
    MicroOp add = {.run = micro_handler_for_meaning(&builtin_meanings[MEANING_ADD], false),
                   .a = base,
                   .b = source_of(builder, access->sources[ACCESS_STEP]),
                   .c = base};
    add.result = base;
    ARRAY_PUSH(&builder->ops, add);
}

static void emit_word(MicroOpBuilder *builder, const BlockStep *step)
{
    const DecodedWord *word = step->word;
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        if (form_names_counter(operation->form))
            emit_counter_operation(builder, operation);
    if (builder->cache->core->timing && word->load_count + word->store_count > 0)
        ARRAY_PUSH(&builder->ops,
                   (MicroOp){.run = micro_handler_for_kind(MICRO_PREPARE), .step = step});
    Waiting held = {.count = 0};
    for (Waiting waiting = in_access_order(word); waiting.count > 0;) {
        const int index = choose_next(&waiting);
        const Operation *operation = waiting.operations[index];
        uint32_t *result = register_of(builder, operation->result);
        if (spoils_another(&waiting, index)) {
            result = builder->cache->temporaries[operation->slot];
            held.operations[held.count++] = operation;
        }
        emit_operation(builder, step, operation, result);
        waiting.count--;
        for (int later = index; later < waiting.count; later++)
            waiting.operations[later] = waiting.operations[later + 1];
    }
    for (int index = 0; index < held.count; index++) {
        const Operation *operation = held.operations[index];
        emit_move(builder, register_of(builder, operation->result),
                  builder->cache->temporaries[operation->slot],
                  operation->result.kind == OPERAND_VECTOR);
    }
    for (const Operation *access = word->operations; access < word_end(word); access++)
        if (operand_is_register(operation_stepped_base(access)))
            emit_step(builder, access);
}

static bool may_change(const DecodedWord *word, Operand operand)
{
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        if (operation_writes(operation, operand))
            return true;
    return word->marks && operand_is_register(operand);
}

// The branch goes last, so a source that its word writes or rotates is copied beforehand.
static const uint32_t *branch_source(MicroOpBuilder *builder, const DecodedWord *word, int index)
{
    const Operand operand = word->branch->sources[index];
    const uint32_t *source = source_of(builder, operand);
    if (!may_change(word, operand))
        return source;
    uint32_t *copy = builder->cache->temporaries[BRANCH_TEMPORARY + index];
    emit_move(builder, copy, source, false);
    return copy;
}

static void emit_last_word(MicroOpBuilder *builder, DecodedBlock *block)
{
    const DecodedWord *word = block_last_word(block);
    const BlockExit *taken = &block->exits[EXIT_TAKEN];
    MicroOp leave = {.run = micro_handler_for_kind(MICRO_FALL), .exits = block->exits};
    if (word_ends_loop(word)) {
        leave.run = micro_handler_for_kind(
            word->branch->form->action == ACTION_END_LOOP ? MICRO_END_LOOP : MICRO_EXIT_LOOP);
        leave.result = &builder->cache->core->counters[operation_counter(word->branch)];
    } else if (word->branch) {
        const Meaning *condition = word->branch->form->meaning;
        leave.run = condition
                        ? micro_handler_for_branch(condition)
                        : micro_handler_for_kind(taken->is_indirect ? MICRO_INDIRECT : MICRO_JUMP);
        leave.a = branch_source(builder, word, 0);
        leave.b = branch_source(builder, word, 1);
    }
    emit_word(builder, &block->steps[block->word_count - 1]);
    if (taken->is_call)
        emit_move(builder, register_of(builder, word->branch->result),
                  constant(builder, word->next), false);
    const WordMarks *marks = word->marks;
    if (marks && marks->rings[FILE_SCALAR].count + marks->rings[FILE_VECTOR].count > 0)
        ARRAY_PUSH(&builder->ops, (MicroOp){.run = micro_handler_for_kind(MICRO_ROTATE),
                                            .step = &block->steps[block->word_count - 1]});
    if (marks && marks->stages.count > 0)
        leave.run = micro_handler_for_kind(MICRO_STAGES);
    ARRAY_PUSH(&builder->ops, leave);
}

void micro_ops_build(BlockCache *cache, DecodedBlock *block)
{
    MicroOpBuilder builder = {.cache = cache};
    for (int index = 0; index + 1 < block->word_count; index++)
        emit_word(&builder, &block->steps[index]);
    emit_last_word(&builder, block);
    const size_t size = builder.ops.count * sizeof(MicroOp);
    block->micro_ops = g_memdup2(builder.ops.items, size);
    block->weight = builder.ops.count + 1 + MIN(builder.term_weight, MAX_TERM_WEIGHT);
    cache->bytes += size;
    ARRAY_FREE(&builder.ops);
}
