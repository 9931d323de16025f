#include "target/match/flatten.h"

#include "target/match/matches.h"
#include "target/shim/blocks.h"

enum { SIDES = 2, MAX_SIDE_INSTRUCTIONS = 48 };

// A branch, and the block on each side; that is NULL where it goes straight to the join.
typedef struct Fork {
    LLVMValueRef branch;
    LLVMBasicBlockRef sides[SIDES];
    LLVMBasicBlockRef join;
} Fork;

static bool only_computes(const Machine *machine, LLVMBasicBlockRef block)
{
    LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
    int size = 0;
    for (LLVMValueRef next = LLVMGetFirstInstruction(block); next != end;
         next = LLVMGetNextInstruction(next))
        if (++size > MAX_SIDE_INSTRUCTIONS || !is_cone_instruction(machine, next) ||
            !shim_is_safe_to_speculate(next))
            return false;
    return ir_is(end, LLVMBr) && !LLVMIsConditional(end) && !ir_metadata(end, "llvm.loop") &&
           ir_only_user(LLVMBasicBlockAsValue(block));
}

static bool find_fork(const Machine *machine, LLVMValueRef branch, Fork *fork)
{
    LLVMBasicBlockRef ends[SIDES];
    *fork = (Fork){.branch = branch};
    for (int side = 0; side < SIDES; side++) {
        LLVMBasicBlockRef next = LLVMGetSuccessor(branch, side);
        const bool is_side =
            next != LLVMGetInstructionParent(branch) && only_computes(machine, next);
        fork->sides[side] = is_side ? next : NULL;
        ends[side] = is_side ? ir_successor(next, 0) : next;
    }
    fork->join = ends[0];
    return ends[0] == ends[1] && (fork->sides[0] || fork->sides[1]) && ir_first_phi(fork->join) &&
           !ir_metadata(branch, "llvm.loop");
}

static void remove_entry(LLVMValueRef phi, LLVMBasicBlockRef block)
{
    int index = 0;
    while (LLVMGetIncomingBlock(phi, index) != block)
        index++;
    shim_remove_incoming(phi, index);
}

// `made` gets the instructions that now run whichever way the branch went.
static void flatten(const Fork *fork, ValueArray *made)
{
    LLVMBasicBlockRef head = LLVMGetInstructionParent(fork->branch), from[SIDES];
    LLVMBuilderRef builder = ir_builder_before(fork->branch);
    for (int side = 0; side < SIDES; side++) {
        from[side] = fork->sides[side] ? fork->sides[side] : head;
        while (fork->sides[side] &&
               LLVMGetFirstInstruction(from[side]) != LLVMGetBasicBlockTerminator(from[side])) {
            LLVMValueRef moved = LLVMGetFirstInstruction(from[side]);
            LLVMInstructionRemoveFromParent(moved);
            LLVMInsertIntoBuilder(builder, moved);
            ARRAY_PUSH(made, moved);
        }
    }
    FOR_EACH_PHI (phi, fork->join) {
        LLVMValueRef chosen = ir_incoming_from(phi, from[0]),
                     other = ir_incoming_from(phi, from[1]);
        if (chosen != other) {
            chosen = LLVMBuildSelect(builder, LLVMGetCondition(fork->branch), chosen, other, "");
            ARRAY_PUSH(made, chosen);
        }
        ir_add_incoming(phi, chosen, head);
        for (int side = 0; side < SIDES; side++)
            remove_entry(phi, from[side]);
    }
    LLVMBuildBr(builder, fork->join);
    LLVMDisposeBuilder(builder);
    LLVMInstructionEraseFromParent(fork->branch);
    for (int side = 0; side < SIDES; side++)
        if (fork->sides[side])
            LLVMDeleteBasicBlock(fork->sides[side]);
    shim_merge_into_predecessor(fork->join);
}

// The inner ones first, in the same order for a function and its copy.
static ValueArray conditional_branches(LLVMValueRef function)
{
    BlockArray blocks = ir_reverse_post_order(function);
    ValueArray branches = {0};
    while (blocks.count > 0) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(ARRAY_POP(&blocks));
        if (ir_is(end, LLVMBr) && LLVMIsConditional(end))
            ARRAY_PUSH(&branches, end);
    }
    ARRAY_FREE(&blocks);
    return branches;
}

// The instructions that matches would replace.
static PointerSet matched_instructions(LLVMValueRef function, const CostModel *model)
{
    Matcher matcher = matcher_create(function, model, matching_depth(model->machine), true);
    PointerSet matched = {0};
    MatchArray chosen = {0};
    for (MatchRegion *region = matcher.regions.items;
         region < matcher.regions.items + matcher.regions.count; region++) {
        choose_matches(&matcher, region, &chosen);
        for (const RegionNode *node = region->nodes.items;
             node < region->nodes.items + region->nodes.count; node++)
            if (region_node_is_dead(node) ||
                (node->replacement != NO_REPLACEMENT && ir_is(node->instruction, LLVMSelect)))
                pointer_set_add(&matched, node->instruction);
    }
    ARRAY_FREE(&chosen);
    matcher_free(&matcher);
    return matched;
}

// For each of the function's branches, whether it is to go. Free it with g_free.
static bool *try_on_copy(LLVMValueRef function, const CostModel *model)
{
    LLVMValueRef copy = shim_clone_function(function, "flattened");
    ValueArray branches = conditional_branches(copy), made = {0};
    g_autofree int *ends = g_new0(int, branches.count + 1); // of each branch's part of `made`
    for (int i = 0; i < branches.count; i++) {
        Fork fork;
        if (find_fork(model->machine, branches.items[i], &fork))
            flatten(&fork, &made);
        ends[i + 1] = made.count;
    }
    PointerSet matched = matched_instructions(copy, model);
    bool *goes = g_new0(bool, branches.count);
    for (int i = 0; i < branches.count; i++) {
        goes[i] = ends[i + 1] > ends[i];
        for (int index = ends[i]; index < ends[i + 1]; index++)
            goes[i] &= pointer_set_has(&matched, made.items[index]);
    }
    pointer_set_free(&matched);
    ARRAY_FREE(&branches);
    ARRAY_FREE(&made);
    LLVMDeleteFunction(copy);
    return goes;
}

static bool some_operation_chooses(const Machine *machine)
{
    const OperationTable *table = machine->operations;
    for (const DefinedOperation *operation = table->defined;
         operation < table->defined + table->defined_count; operation++)
        for (int index = 0; operation->is_own && is_recognizable(machine, operation) &&
                            index < operation->meaning->term_count;
             index++) {
            const TermKind kind = operation->meaning->terms[index].kind;
            if (kind >= TERM_MIN && kind <= TERM_SELECT)
                return true;
        }
    return false;
}

static bool has_address_of_block(LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function)
        if (ir_is(LLVMGetBasicBlockTerminator(block), LLVMIndirectBr))
            return true;
    return false;
}

bool flatten_matched_branches(LLVMValueRef function, const CostModel *model)
{
    if (!some_operation_chooses(model->machine) || has_address_of_block(function))
        return false;
    ValueArray branches = conditional_branches(function), made = {0};
    Fork fork;
    bool has_forks = false;
    for (int i = 0; i < branches.count && !has_forks; i++)
        has_forks = find_fork(model->machine, branches.items[i], &fork);
    g_autofree bool *goes = has_forks ? try_on_copy(function, model) : NULL;
    for (int i = 0; goes && i < branches.count; i++)
        if (goes[i] && find_fork(model->machine, branches.items[i], &fork))
            flatten(&fork, &made);
    const bool changed = made.count > 0;
    ARRAY_FREE(&branches);
    ARRAY_FREE(&made);
    return changed;
}
