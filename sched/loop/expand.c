#include "sched/loop/expand.h"

#include "sched/block/pack.h"
#include "sched/loop/ramp_code.h"

#include <glib.h>

enum { MOST_RAMP_OPS = 30000 };

typedef struct Expansion {
    Function *function;
    const Kernel *kernel;
    int budget;
    int prologue;
    int steady;
} Expansion;

static bool write_prologue(Expansion *expansion)
{
    Function *function = expansion->function;
    const Kernel *kernel = expansion->kernel;
    const Body *body = &kernel->body;
    Places places = places_create(body);
    for (int i = 0; i < body->promotions->count; i++)
        if (body->promotions->items[i].entry_load.result != NO_REGISTER)
            ARRAY_PUSH(&function->blocks.items[expansion->prologue].ops,
                       body->promotions->items[i].entry_load);
    for (int reg = 0; reg < REGISTER_COUNT; reg++) {
        places.contents[reg] = reg;
        if (body->saved & register_bit(reg))
            ARRAY_PUSH(
                &function->blocks.items[expansion->prologue].ops,
                red_zone_access(function, OP_STORE, reg, body->saved_offset[reg], body->loop));
    }
    for (int i = 0; i < body->carries.count; i++)
        places.contents[body->carries.items[i].reg] = ramp_value(kernel, body->carries.items[i], 0);
    Ramp *ramp = ramp_prologue(kernel, &expansion->budget);
    const bool written = ramp && ramp_write(function, kernel, ramp, &places, expansion->prologue);
    ramp_free(ramp);
    function->blocks.items[expansion->prologue].next = expansion->steady;
    return written;
}

// Returns the epilogue's block, or NO_BLOCK on failure.
static int write_epilogue(Expansion *expansion, int branch, int iteration)
{
    const Kernel *kernel = expansion->kernel;
    Function *function = expansion->function;
    const double frequency = function->blocks.items[expansion->steady].frequency *
                             kernel->body.ops.items[branch].probability / kernel->copies;
    const int block = function_add_block(function, frequency, kernel->body.loop);
    Places places = places_create(&kernel->body);
    kernel_contents(kernel, kernel_time(kernel, branch, iteration), places.contents);
    Ramp *ramp = ramp_epilogue(kernel, branch, iteration, &expansion->budget);
    const bool written = ramp && ramp_write(function, kernel, ramp, &places, block);
    ramp_free(ramp);
    return written ? block : NO_BLOCK;
}

static bool instantiate(const Kernel *kernel, int index, int iteration, Op *op)
{
    const OpInputs *inputs = &kernel->body.inputs.items[index];
    const int time = kernel_time(kernel, index, iteration);
    const int version = inputs->folded == NO_SOURCE
                            ? 0
                            : kernel_iteration(kernel, inputs->of[inputs->folded].op, time - 1);
    const bool fits = kernel_instance(kernel, index, iteration, version, op);
    op->word = time - kernel->start;
    op->slot = kernel->schedule.slot[index];
    op->result = kernel_register(kernel, index, iteration);
    for (int i = 0; i < MAX_SOURCES; i++) {
        const Operand *source = &inputs->of[i];
        const int made_in = i == inputs->folded ? version : iteration - source->distance;
        op->sources[i] =
            source->op == INVARIANT ? source->reg : kernel_register(kernel, source->op, made_in);
    }
    return fits;
}

static bool write_kernel(Expansion *expansion)
{
    const Kernel *kernel = expansion->kernel;
    const int words = kernel->copies * kernel->schedule.ii;
    for (int index = 0; index < kernel->body.ops.count; index++) {
        for (int copy = 1; copy <= kernel->copies; copy++) {
            const int iteration = kernel_iteration(kernel, index, kernel->start - 1) + copy;
            Op op;
            if (!instantiate(kernel, index, iteration, &op))
                return false;
            if (op.kind == OP_BRANCH)
                op.target = write_epilogue(expansion, index, iteration);
            if (op.kind == OP_BRANCH && op.target == NO_BLOCK)
                return false;
            Block *block = &expansion->function->blocks.items[expansion->steady];
            if (op.kind == OP_BRANCH && op.word == words - 1) {
                block->next = op.target;
                op_invert_branch(&op, expansion->steady);
            }
            ARRAY_PUSH(&block->ops, op);
        }
    }
    pack_finish(&expansion->function->blocks.items[expansion->steady], words);
    return true;
}

static void replace_header(const Expansion *expansion)
{
    Function *function = expansion->function;
    const Body *body = &expansion->kernel->body;
    const double rejoining = body_rejoin_probability(body);
    for (int i = 1; i < body->blocks.count; i++)
        function->blocks.items[body->blocks.items[i]].frequency *= rejoining;

    Block *header = &function->blocks.items[body->blocks.items[0]];
    Block *prologue = &function->blocks.items[expansion->prologue];
    ARRAY_FREE(&header->ops);
    header->ops = prologue->ops;
    header->next = prologue->next;
    header->frequency = prologue->frequency;
    prologue->ops = (OpArray){0};

    Loop *loop = &function->loops.items[body->loop];
    loop->kernel = expansion->steady;
    loop->epilogues = function->blocks.count - 1 - expansion->steady;
}

bool expand_loop(Function *function, const Kernel *kernel)
{
    const Body *body = &kernel->body;
    const int first_new = function->blocks.count;
    const double frequency = function->blocks.items[body->blocks.items[0]].frequency;
    Expansion expansion = {.function = function, .kernel = kernel, .budget = MOST_RAMP_OPS};
    expansion.prologue =
        function_add_block(function, frequency * (1 - body_continue_probability(body)), body->loop);
    expansion.steady = function_add_block(function, frequency, body->loop);
    if (body->saved_bytes <= function->red_zone && write_prologue(&expansion) &&
        write_kernel(&expansion)) {
        replace_header(&expansion);
        return true;
    }
    for (int id = first_new; id < function->blocks.count; id++)
        ARRAY_FREE(&function->blocks.items[id].ops);
    function->blocks.count = first_new;
    return false;
}
