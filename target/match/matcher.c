#include "target/match/matcher.h"

#include "target/cost/classify.h"

// The optimizer may have spelt an operation out in this many more steps.
enum { EXTRA_DEPTH = 3, MAX_DEPTH = 40, CUTS_PER_LEVEL = 3 };

static int depth_of(const Meaning *meaning)
{
    int depths[MAX_TERMS] = {0};
    for (int index = 0; index < meaning->term_count; index++)
        for (int i = 0; i < term_operand_count(meaning->terms[index].kind); i++)
            depths[index] = MAX(depths[index], depths[meaning->terms[index].operands[i]] + 1);
    return depths[meaning->term_count - 1];
}

int matching_depth(const Machine *machine)
{
    const OperationTable *table = machine->operations;
    int depth = 0;
    // A balanced expression may come back as a chain, so its size counts too.
    for (const DefinedOperation *operation = table->defined;
         operation < table->defined + table->defined_count; operation++)
        if (is_recognizable(machine, operation))
            depth = MAX(depth, EXTRA_DEPTH + MAX(depth_of(operation->meaning),
                                                 operation->meaning->term_count / 3));
    return MIN(depth, MAX_DEPTH);
}

Matcher matcher_create(LLVMValueRef function, const CostModel *model, int depth, bool count_slots)
{
    const int cuts =
        heuristic_whole(model->heuristics, HEURISTIC_CUTS_PER_VALUE) + CUTS_PER_LEVEL * depth;
    return (Matcher){.model = model,
                     .cuts = cut_finder_create(model->machine, depth, cuts),
                     .regions = match_regions_of(function, model, count_slots)};
}

void matcher_free(Matcher *matcher)
{
    cut_finder_free(&matcher->cuts);
    fact_cache_free(&matcher->facts);
    match_regions_free(&matcher->regions);
}

bool can_be_root(const Machine *machine, LLVMValueRef value)
{
    const int elements = ir_element_count(LLVMTypeOf(value));
    return is_cone_instruction(machine, value) && type_element_bits(LLVMTypeOf(value)) <= 32 &&
           (elements & (elements - 1)) == 0;
}

double saving_per_register(const Machine *machine, const Workload *saving, LLVMValueRef root)
{
    return workload_ops(saving) / registers_for(machine, ir_element_count(LLVMTypeOf(root)));
}

static bool is_part_of_cones(const Machine *machine, LLVMValueRef value)
{
    return is_cone_instruction(machine, value) || ir_is(value, LLVMFMul) ||
           ir_is(value, LLVMShuffleVector) || ir_is(value, LLVMInsertElement);
}

void delete_cones(const Machine *machine, const ValueArray *roots)
{
    ValueArray unused = {0};
    PointerSet listed = {0};
    for (int i = 0; i < roots->count; i++)
        if (pointer_set_add(&listed, roots->items[i]))
            ARRAY_PUSH(&unused, roots->items[i]);
    while (unused.count > 0) {
        LLVMValueRef instruction = ARRAY_POP(&unused);
        for (int i = 0; i < instruction_operand_count(instruction); i++) {
            LLVMValueRef operand = LLVMGetOperand(instruction, i);
            LLVMSetOperand(instruction, i, LLVMGetPoison(LLVMTypeOf(operand)));
            if (is_part_of_cones(machine, operand) && !LLVMGetFirstUse(operand) &&
                pointer_set_add(&listed, operand))
                ARRAY_PUSH(&unused, operand);
        }
        LLVMInstructionEraseFromParent(instruction);
    }
    ARRAY_FREE(&unused);
    pointer_set_free(&listed);
}
