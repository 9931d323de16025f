#include "vectorize/group/row.h"

#include "target/shim/shim.h"
#include "vectorize/kernel/simplify.h"

int row_position_end(const Compilation *compilation, Row row)
{
    const int items = compilation_group_items(compilation);
    if (row.numbering == NUMBER_LINEARLY)
        return items > 0 ? items : LAUNCH_MAX_GROUP_ITEMS;
    int low, end;
    work_item_query_range(compilation,
                          row.numbering == NUMBER_IN_GROUP ? QUERY_LOCAL_ID : QUERY_GLOBAL_ID,
                          row.dimension, &low, &end);
    return end;
}

static void define_linear_ids(const Compilation *compilation, LLVMValueRef function)
{
    LLVMBuilderRef builder = ir_builder_before(ir_first_in_function(function));
    LLVMValueRef rest = work_item_position(function);
    for (int dimension = 0; dimension < LAUNCH_DIMENSIONS; dimension++) {
        LLVMValueRef size = work_item_answer(compilation, function, QUERY_LOCAL_SIZE, dimension);
        LLVMValueRef first = work_item_query(function, QUERY_GLOBAL_ID, dimension);
        LLVMValueRef local_id = LLVMBuildURem(builder, rest, size, "local_id");
        LLVMValueRef global_id = LLVMBuildNSWAdd(builder, local_id, local_id, "global_id");
        LLVMReplaceAllUsesWith(first, global_id);
        LLVMSetOperand(global_id, 0, first);
        LLVMReplaceAllUsesWith(work_item_query(function, QUERY_LOCAL_ID, dimension), local_id);
        rest = LLVMBuildUDiv(builder, rest, size, "");
    }
    LLVMDisposeBuilder(builder);
}

static void define_ids(const Compilation *compilation, LLVMValueRef function, Row row)
{
    LLVMValueRef position = work_item_position(function);
    LLVMValueRef global_id = work_item_query(function, QUERY_GLOBAL_ID, row.dimension);
    LLVMValueRef local_id = work_item_query(function, QUERY_LOCAL_ID, row.dimension);
    if (row.numbering == NUMBER_GLOBALLY) {
        LLVMReplaceAllUsesWith(global_id, position);
        return;
    }
    LLVMBuilderRef builder = ir_builder_before(ir_first_in_function(function));
    // The ids are no work of the line that happens to come first.
    LLVMSetCurrentDebugLocation2(builder, NULL);
    LLVMValueRef sum = LLVMBuildNSWAdd(builder, position, position, "global_id");
    LLVMSetNUW(sum, true);
    LLVMReplaceAllUsesWith(global_id, sum);
    if (row.numbering == NUMBER_IN_GROUP) {
        LLVMSetOperand(sum, 0, global_id);
        LLVMReplaceAllUsesWith(local_id, position);
    } else {
        LLVMSetOperand(sum, 0, work_item_query(function, QUERY_GLOBAL_OFFSET, row.dimension));
        LLVMValueRef size =
            work_item_answer(compilation, function, QUERY_LOCAL_SIZE, row.dimension);
        LLVMValueRef group = LLVMBuildUDiv(builder, position, size, "group_id");
        LLVMReplaceAllUsesWith(work_item_query(function, QUERY_GROUP_ID, row.dimension), group);
        LLVMReplaceAllUsesWith(local_id, LLVMBuildURem(builder, position, size, "local_id"));
    }
    LLVMDisposeBuilder(builder);
}

LLVMValueRef row_function_create(Compilation *compilation, LLVMValueRef passage, Row row)
{
    g_autofree char *name = g_strdup_printf("%s.%c", ir_name(passage), "xyz"[row.dimension]);
    LLVMValueRef function = shim_clone_function(passage, name);
    shim_set_parameter_range(function, (int)LLVMCountParams(function) - 1, 0,
                             row_position_end(compilation, row));
    if (row.numbering == NUMBER_LINEARLY)
        define_linear_ids(compilation, function);
    else
        define_ids(compilation, function, row);
    if (row.numbering == NUMBER_FROM_OFFSET && compilation_allows(compilation, PASS_SIMPLIFY))
        compilation_run_llvm(compilation, function, "early-cse," INSTCOMBINE);
    return function;
}

// A mask or a divisor that is not a constant tells something only if its low bits are known.
static bool has_known_low_bit(LLVMValueRef user, LLVMValueRef value)
{
    LLVMValueRef other = LLVMGetOperand(user, LLVMGetOperand(user, 0) == value);
    if (LLVMIsAConstant(other))
        return false;
    const BitFacts facts = shim_known_bits(LLVMGetGlobalParent(ir_function_of(user)), other);
    return (facts.zeros | facts.ones) & 1;
}

static bool takes_apart(LLVMValueRef value, int depth)
{
    FOR_EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMGetNumOperands(user) != 2 || !LLVMIsABinaryOperator(user))
            continue;
        if ((ir_is(user, LLVMAnd) || ir_is(user, LLVMUDiv) || ir_is(user, LLVMURem)) &&
            has_known_low_bit(user, value))
            return true;
        switch (LLVMGetInstructionOpcode(user)) {
        case LLVMXor:
            return true;
        case LLVMAnd:
        case LLVMLShr:
        case LLVMAShr:
        case LLVMURem:
        case LLVMSRem:
            if (LLVMIsAConstant(LLVMGetOperand(user, 1)))
                return true;
            break;
        case LLVMAdd:
        case LLVMShl:
            if (depth > 0 && LLVMIsAConstant(LLVMGetOperand(user, 1)) &&
                takes_apart(user, depth - 1))
                return true;
            break;
        default:
            break;
        }
    }
    return false;
}

bool row_function_wants_alignment(LLVMValueRef function)
{
    return takes_apart(work_item_position(function), 2);
}
