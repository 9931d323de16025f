#include "sched/code/speculation.h"

#include "sched/code/clusters.h"

static bool is_at_offset(const Op *op)
{
    return op_is_access(op) && op->memory.is_plain && op->memory.index == NO_SOURCE &&
           op->guard == NO_REGISTER && !op->memory.ordered;
}

// An access that did not fault was aligned, and so is a narrower one at a multiple of its width.
bool access_vouches_for(const Op *access, const Op *load)
{
    if (!is_at_offset(access) || !is_at_offset(load))
        return false;
    return load->immediate >= access->immediate - access->memory.bytes_below &&
           load->memory.bytes <= access->memory.bytes &&
           load->immediate + load->memory.bytes <= access->immediate + access->memory.bytes &&
           (access->immediate - load->immediate) % load->memory.bytes == 0;
}

bool load_can_be_speculative(const Function *function, const Op *load)
{
    return load->kind == OP_LOAD &&
           immediate_fits(load->immediate, load->memory.speculative_bits) &&
           !load->memory.ordered && !load->memory.never_faults && !load->memory.gained_condition &&
           pass_is_on(function->runner, PASS_SPECULATE_LOADS);
}

void load_make_speculative(Op *load)
{
    load->memory.never_faults = load->memory.gained_speculation = true;
    load->memory.is_plain = false; // so it vouches for no other load
    if (load->immediate_bits > load->memory.speculative_bits)
        load->immediate_bits = load->memory.speculative_bits;
}

bool load_can_be_conditional(const Op *load)
{
    return load->kind == OP_LOAD && load->memory.is_plain && !load->memory.ordered &&
           op_is_in_first_cluster(load) &&
           immediate_fits(load->immediate, load->memory.conditional_bits);
}

void load_make_conditional(Op *load, int condition)
{
    op_add_source(load, condition);
    load->memory.is_plain = false;
    load->memory.gained_condition = true;
    if (load->immediate_bits > load->memory.conditional_bits)
        load->immediate_bits = load->memory.conditional_bits;
}

void op_set_guard(Op *op, int reg, bool negated)
{
    op->guard = reg;
    op->guard_negated = negated;
    if (!op_is_access(op))
        op->kind = OP_COMPUTE;
}

int branch_nonzero_register(const Op *branch, bool is_taken)
{
    const BranchTest wanted = is_taken != branch->inverted ? TEST_NONZERO : TEST_ZERO;
    return branch->test == wanted ? branch->sources[0] : NO_REGISTER;
}

Op branch_condition(const Op *branch, bool is_taken, int result)
{
    Op condition = *branch;
    condition.name = "condition";
    condition.kind = OP_COMPUTE;
    condition.unit = UNIT_ALU;
    condition.is_condition = true;
    condition.inverted = branch->inverted == is_taken;
    condition.target = NO_BLOCK;
    op_add_result(&condition, result);
    return condition;
}
