#include "vectorize/wfv/analysis/listing.h"

#include "target/ir/listing.h"

// The value whose shape decides what the instruction becomes; NULL if there is none.
static LLVMValueRef deciding_value(LLVMValueRef instruction)
{
    LLVMValueRef address = ir_listed_address(instruction);
    if (address)
        return address;
    if (ir_is(instruction, LLVMSwitch))
        return LLVMGetOperand(instruction, 0);
    if (ir_is(instruction, LLVMBr))
        return LLVMIsConditional(instruction) ? LLVMGetCondition(instruction) : NULL;
    return LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVoidTypeKind ? NULL : instruction;
}

static LanePattern pattern_of(const Analysis *analysis, LLVMValueRef instruction)
{
    static const LanePattern patterns[] = {[SHAPE_UNKNOWN] = LANES_UNKNOWN,
                                           [SHAPE_UNIFORM] = LANES_UNIFORM,
                                           [SHAPE_INDEXED] = LANES_STRIDED,
                                           [SHAPE_VARYING] = LANES_VARYING};
    LLVMValueRef value = deciding_value(instruction);
    return value ? patterns[analysis_kind(analysis, value)] : LANES_UNKNOWN;
}

void list_widening(const Analysis *analysis, LLVMValueRef widened, IrListings *listings)
{
    ARRAY(LanePattern) patterns = {0};
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, analysis->function)
        ARRAY_PUSH(&patterns, pattern_of(analysis, instruction));
    const char *name = analysis->request->kernel;
    g_autofree char *before = g_strdup_printf("%s, one lane", name);
    g_autofree char *after = g_strdup_printf("%s, %d lanes", name, analysis->width);
    ir_list_function(listings, analysis->function, BEFORE_WIDENING, before, patterns.items);
    ir_list_function(listings, widened, AFTER_WIDENING, after, NULL);
    ARRAY_FREE(&patterns);
}
