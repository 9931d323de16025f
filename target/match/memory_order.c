#include "target/match/memory_order.h"

#include "target/ir/hints.h"
#include "target/shim/aliases.h"

enum { MAX_STEPS_BACK = 16 };

typedef struct PlainAccess {
    LLVMValueRef instruction;
    LLVMValueRef pointer;
    LLVMValueRef object;
} PlainAccess;

typedef ARRAY(PlainAccess) PlainAccessArray;

// Strength reduction hides the steps of its pointers from LLVM's analyses, but not their starts.
static LLVMValueRef object_behind(LLVMValueRef pointer, const IrLoop *loop)
{
    for (int step = 0; step < MAX_STEPS_BACK; step++) {
        pointer = shim_underlying_object(pointer);
        if (!ir_is(pointer, LLVMPHI) || LLVMGetInstructionParent(pointer) != shim_loop_header(loop))
            break;
        const unsigned entry = shim_loop_contains(loop, LLVMGetIncomingBlock(pointer, 0));
        pointer = LLVMGetIncomingValue(pointer, entry);
    }
    return pointer;
}

static bool is_distinct(LLVMValueRef object)
{
    if (!LLVMIsAArgument(object))
        return LLVMIsAGlobalVariable(object) || ir_is(object, LLVMAlloca);
    LLVMValueRef function = LLVMGetParamParent(object);
    unsigned index = 0;
    while (LLVMGetParam(function, index) != object)
        index++;
    return ir_attribute(function, 1 + index, "noalias") != NULL;
}

// As in a histogram. Accesses of one stream are told apart by their offsets.
static bool has_irregular_index(LLVMValueRef pointer, const IrLoop *loop)
{
    LLVMValueRef index = ir_is(pointer, LLVMGetElementPtr)
                             ? LLVMGetOperand(pointer, LLVMGetNumOperands(pointer) - 1)
                             : NULL;
    return index && LLVMIsAInstruction(index) && !ir_is(index, LLVMPHI) &&
           shim_loop_contains(loop, LLVMGetInstructionParent(index));
}

static bool may_meet(Analyses *analyses, const IrLoop *loop, const PlainAccess *load,
                     const PlainAccess *store)
{
    int64_t distance;
    if ((load->object != store->object && is_distinct(load->object) &&
         is_distinct(store->object)) ||
        shim_scopes_are_apart(load->instruction, store->instruction))
        return false;
    if (LLVMTypeOf(load->pointer) == LLVMTypeOf(store->pointer) &&
        shim_constant_difference(analyses, load->pointer, store->pointer, &distance))
        return has_irregular_index(load->pointer, loop);
    return shim_may_share_object(analyses, load->instruction, store->instruction);
}

MemoryOrder find_memory_order(Analyses *analyses, const IrLoop *loop)
{
    MemoryOrder order = {0};
    if (hint_loop_property(LLVMGetBasicBlockTerminator(shim_loop_latch(loop)), LOOP_PARALLEL))
        return order;
    PlainAccessArray loads = {0}, stores = {0};
    for (int b = 0; b < shim_loop_block_count(loop); b++) {
        FOR_EACH_INSTRUCTION (instruction, shim_loop_block(loop, b)) {
            const bool is_store = ir_is(instruction, LLVMStore);
            if (!is_store && !ir_is(instruction, LLVMLoad))
                continue;
            LLVMValueRef pointer = LLVMGetOperand(instruction, is_store);
            PlainAccessArray *accesses = is_store ? &stores : &loads;
            ARRAY_PUSH(accesses, (PlainAccess){instruction, pointer, object_behind(pointer, loop)});
        }
    }
    const int stride = 1 + (stores.count - 1) / MAX_ORDERED_STORES;
    for (int i = stores.count - 1; i >= 0; i -= stride, order.store_count++) {
        order.stores[order.store_count] = stores.items[i].instruction;
        for (const PlainAccess *load = loads.items; load < loads.items + loads.count; load++)
            if (may_meet(analyses, loop, load, &stores.items[i]))
                pointer_index_set(&order.waits, load->instruction,
                                  MAX(0, pointer_index_get(&order.waits, load->instruction)) |
                                      1 << order.store_count);
    }
    ARRAY_FREE(&loads);
    ARRAY_FREE(&stores);
    return order;
}
