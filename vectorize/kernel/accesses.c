#include "vectorize/kernel/accesses.h"

#include "target/ir/markers.h"
#include "target/ir/pointer_map.h"
#include "target/shim/shim.h"
#include "vectorize/kernel/work_item.h"
#include "vectorize/sub_group_calls.h"

enum { MAX_SCOPED_OBJECTS = 24 };

MemorySpace memory_of_type(LLVMTypeRef pointer_type)
{
    // By the front end's numbers for the address spaces.
    static const MemorySpace memories[] = {MEMORY_PRIVATE, MEMORY_GLOBAL, MEMORY_UNKNOWN,
                                           MEMORY_LOCAL, MEMORY_CONSTANT};
    unsigned space = LLVMGetPointerAddressSpace(ir_element_type(pointer_type));
    return space < G_N_ELEMENTS(memories) ? memories[space] : MEMORY_UNKNOWN;
}

static LLVMAttributeIndex attribute_index(LLVMValueRef parameter)
{
    LLVMValueRef function = LLVMGetParamParent(parameter);
    unsigned index = 0;
    while (LLVMGetParam(function, index) != parameter)
        index++;
    return index + 1;
}

void object_mark_distinct(LLVMValueRef object)
{
    LLVMContextRef context = ir_context(object);
    if (LLVMIsAInstruction(object))
        ir_set_metadata(object, DISTINCT_MARK, LLVMMDNodeInContext2(context, NULL, 0));
    else
        LLVMAddAttributeAtIndex(
            LLVMGetParamParent(object), attribute_index(object),
            LLVMCreateStringAttribute(context, DISTINCT_MARK, sizeof DISTINCT_MARK - 1, "", 0));
}

void object_mark_argument(LLVMValueRef instruction)
{
    ir_set_metadata(instruction, ARGUMENT_MARK,
                    LLVMMDNodeInContext2(ir_context(instruction), NULL, 0));
}

bool object_is_distinct(LLVMValueRef object)
{
    if (LLVMIsAArgument(object))
        return LLVMGetStringAttributeAtIndex(LLVMGetParamParent(object), attribute_index(object),
                                             DISTINCT_MARK, sizeof DISTINCT_MARK - 1) != NULL;
    return LLVMIsAAllocaInst(object) || LLVMIsAGlobalVariable(object) ||
           (LLVMIsAInstruction(object) && ir_metadata(object, DISTINCT_MARK));
}

bool object_is_known(LLVMValueRef object)
{
    if (LLVMIsAArgument(object)) {
        // A pointer that is carried across a barrier is a parameter too, but not a noundef one.
        return ir_attribute(LLVMGetParamParent(object), attribute_index(object), "noundef") != NULL;
    }
    return object_is_distinct(object) ||
           (LLVMIsAInstruction(object) && ir_metadata(object, ARGUMENT_MARK));
}

static MemoryEffect describe(LLVMValueRef instruction, int operand, bool writes, bool plain)
{
    LLVMValueRef pointer = LLVMGetOperand(instruction, operand);
    LLVMValueRef object =
        ir_is_vector(LLVMTypeOf(pointer)) ? pointer : shim_underlying_object(pointer);
    // Generic pointers have the private space's type, and built-in functions may cast to it.
    MemorySpace memory = memory_of_type(LLVMTypeOf(object));
    if (memory == MEMORY_PRIVATE && !object_is_known(object))
        memory = MEMORY_UNKNOWN;
    return (MemoryEffect){instruction, pointer, object, memory, writes, plain};
}

static bool is_plain(LLVMValueRef load_or_store)
{
    return !LLVMGetVolatile(load_or_store) &&
           LLVMGetOrdering(load_or_store) == LLVMAtomicOrderingNotAtomic;
}

bool access_reads_shared(LLVMValueRef instruction)
{
    return ir_is(instruction, LLVMAtomicRMW) || ir_is(instruction, LLVMAtomicCmpXchg) ||
           (ir_is(instruction, LLVMLoad) && !is_plain(instruction));
}

static bool is_only_a_hint(LLVMValueRef call)
{
    return ir_calls_intrinsic(call, "llvm.assume") ||
           ir_calls_intrinsic(call, "llvm.experimental.noalias.scope.decl") ||
           ir_calls_intrinsic(call, "llvm.lifetime.start") ||
           ir_calls_intrinsic(call, "llvm.lifetime.end");
}

static int accesses_of_call(LLVMValueRef call, MemoryEffect accesses[MAX_ACCESSES])
{
    if (work_item_is_barrier(call) || is_only_a_hint(call) || sub_group_call_passes_values(call))
        return 0;
    if (ir_calls_intrinsic(call, "llvm.masked.load") ||
        ir_calls_intrinsic(call, "llvm.masked.gather")) {
        accesses[0] = describe(call, 0, false, true);
    } else if (ir_calls_intrinsic(call, "llvm.masked.store") ||
               ir_calls_intrinsic(call, "llvm.masked.scatter")) {
        accesses[0] = describe(call, 1, true, true);
    } else if (LLVMIsAMemIntrinsic(call)) {
        bool plain = LLVMIsNull(LLVMGetOperand(call, 3));
        accesses[0] = describe(call, 0, true, plain);
        if (!LLVMIsAMemSetInst(call)) {
            accesses[1] = describe(call, 1, false, plain);
            return 2;
        }
    } else {
        accesses[0] =
            (MemoryEffect){call, NULL, NULL, MEMORY_UNKNOWN, shim_may_write_memory(call), false};
    }
    return 1;
}

int accesses_of(LLVMValueRef instruction, MemoryEffect accesses[MAX_ACCESSES])
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMLoad:
        accesses[0] = describe(instruction, 0, false, is_plain(instruction));
        return 1;
    case LLVMStore:
        accesses[0] = describe(instruction, 1, true, is_plain(instruction));
        return 1;
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        accesses[0] = describe(instruction, 0, true, false);
        return 1;
    case LLVMFence:
        // What other work-items wrote may show after it.
        accesses[0] = (MemoryEffect){instruction, NULL, NULL, MEMORY_UNKNOWN, true, false};
        return 1;
    case LLVMCall:
        return shim_may_read_memory(instruction) || shim_may_write_memory(instruction)
                   ? accesses_of_call(instruction, accesses)
                   : 0;
    default:
        return 0;
    }
}

// Constant memory is never written, so whether it overlaps never matters.
bool accesses_may_overlap(const MemoryEffect *left, const MemoryEffect *right)
{
    if (left->memory == MEMORY_CONSTANT || right->memory == MEMORY_CONSTANT)
        return false;
    if (left->memory == MEMORY_UNKNOWN || right->memory == MEMORY_UNKNOWN)
        return true;
    if (left->memory != right->memory)
        return false;
    if (left->object == right->object || !object_is_known(left->object) ||
        !object_is_known(right->object))
        return true;
    return !object_is_distinct(left->object) && !object_is_distinct(right->object);
}

// Collects from `first` to the edge of its block. Returns false if a barrier came first.
static bool collect(LLVMValueRef first, LLVMValueRef (*step)(LLVMValueRef),
                    MemoryEffectArray *found)
{
    for (LLVMValueRef instruction = first; instruction; instruction = step(instruction)) {
        if (work_item_is_barrier(instruction))
            return false;
        MemoryEffect accesses[MAX_ACCESSES];
        for (int i = accesses_of(instruction, accesses); i-- > 0;)
            ARRAY_PUSH(found, accesses[i]);
    }
    return true;
}

static BlockArray neighbours(LLVMBasicBlockRef block, bool forward)
{
    if (!forward)
        return ir_predecessors(block);
    BlockArray successors = {0};
    for (int i = 0; i < ir_successor_count(block); i++)
        ARRAY_PUSH(&successors, ir_successor(block, i));
    return successors;
}

static MemoryEffectArray accesses_around(LLVMValueRef instruction, bool forward,
                                         LLVMBasicBlockRef stop)
{
    LLVMValueRef (*step)(LLVMValueRef) =
        forward ? LLVMGetNextInstruction : LLVMGetPreviousInstruction;
    MemoryEffectArray found = {0};
    BlockArray crossed = {0};
    PointerSet seen = {0};
    if (collect(step(instruction), step, &found))
        ARRAY_PUSH(&crossed, LLVMGetInstructionParent(instruction));
    while (crossed.count > 0) {
        LLVMBasicBlockRef block = ARRAY_POP(&crossed);
        if (block == stop)
            continue;
        BlockArray next = neighbours(block, forward);
        for (int i = 0; i < next.count; i++) {
            LLVMValueRef first = forward ? LLVMGetFirstInstruction(next.items[i])
                                         : LLVMGetLastInstruction(next.items[i]);
            if (pointer_set_add(&seen, next.items[i]) && collect(first, step, &found))
                ARRAY_PUSH(&crossed, next.items[i]);
        }
        ARRAY_FREE(&next);
    }
    pointer_set_free(&seen);
    ARRAY_FREE(&crossed);
    return found;
}

MemoryEffectArray accesses_before(LLVMValueRef instruction, LLVMBasicBlockRef stop)
{
    return accesses_around(instruction, false, stop);
}

MemoryEffectArray accesses_after(LLVMValueRef instruction)
{
    return accesses_around(instruction, true, NULL);
}

MemoryEffectArray accesses_in_plain_loop(const IrLoop *loop)
{
    MemoryEffectArray found = {0};
    bool all_plain = true;
    for (int b = 0; b < shim_loop_block_count(loop); b++) {
        LLVMBasicBlockRef block = shim_loop_block(loop, b);
        all_plain &= collect(LLVMGetFirstInstruction(block), LLVMGetNextInstruction, &found);
    }
    for (int i = 0; i < found.count; i++)
        all_plain &= found.items[i].plain;
    if (!all_plain)
        found.count = 0;
    return found;
}

bool access_is_fresh_load(LLVMValueRef instruction, LLVMBasicBlockRef stop)
{
    MemoryEffect load[MAX_ACCESSES];
    if (!ir_is(instruction, LLVMLoad) || accesses_of(instruction, load) != 1 || !load->plain)
        return false;
    if (load->memory == MEMORY_CONSTANT)
        return true;
    MemoryEffectArray earlier = accesses_before(instruction, stop);
    bool fresh = true;
    for (int i = 0; i < earlier.count && fresh; i++)
        fresh = !earlier.items[i].writes || !accesses_may_overlap(&earlier.items[i], load);
    ARRAY_FREE(&earlier);
    return fresh;
}

void access_add_scopes(LLVMValueRef instruction, LLVMMetadataRef inside, LLVMMetadataRef apart)
{
    ir_set_metadata(instruction, "alias.scope",
                    shim_join_lists(ir_metadata(instruction, "alias.scope"), inside));
    ir_set_metadata(instruction, "noalias",
                    shim_join_lists(ir_metadata(instruction, "noalias"), apart));
}

// Accesses of one kind overlap the same others: they share an object, or know only their memory.
typedef struct Kind {
    MemoryEffect example;
    LLVMMetadataRef scope;
    ValueArray members;
} Kind;

typedef ARRAY(Kind) KindArray;

static void sort_into_kind(KindArray *kinds, MemoryEffect access)
{
    if (!object_is_known(access.object) || kinds->count >= MAX_SCOPED_OBJECTS)
        access.object = LLVMGetPoison(LLVMTypeOf(access.object));
    int index = 0;
    while (index < kinds->count && kinds->items[index].example.object != access.object)
        index++;
    if (index == kinds->count)
        ARRAY_PUSH(kinds, (Kind){.example = access});
    ARRAY_PUSH(&kinds->items[index].members, access.instruction);
}

bool accesses_separate(Compilation *compilation, LLVMValueRef function)
{
    LLVMContextRef context = compilation->context;
    KindArray kinds = {0};
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
        MemoryEffect access[MAX_ACCESSES];
        if (accesses_of(instruction, access) == 1 && access->memory != MEMORY_UNKNOWN)
            sort_into_kind(&kinds, *access);
    }
    LLVMMetadataRef domain = shim_self_node(context, NULL, 0);
    for (int i = 0; i < kinds.count; i++)
        kinds.items[i].scope = shim_self_node(context, &domain, 1);
    for (int i = 0; i < kinds.count; i++) {
        Kind *kind = &kinds.items[i];
        ARRAY(LLVMMetadataRef) others = {0};
        for (int j = 0; j < kinds.count; j++)
            if (j != i && !accesses_may_overlap(&kind->example, &kinds.items[j].example))
                ARRAY_PUSH(&others, kinds.items[j].scope);
        LLVMMetadataRef inside = LLVMMDNodeInContext2(context, &kind->scope, 1);
        LLVMMetadataRef apart =
            others.count > 0 ? LLVMMDNodeInContext2(context, others.items, others.count) : NULL;
        for (int j = 0; j < kind->members.count; j++)
            access_add_scopes(kind->members.items[j], inside, apart);
        ARRAY_FREE(&others);
        ARRAY_FREE(&kind->members);
    }
    bool changed = kinds.count > 0;
    ARRAY_FREE(&kinds);
    return changed;
}

void accesses_forget_scopes(LLVMValueRef function)
{
    for (unsigned i = 1; i <= LLVMCountParams(function); i++)
        ir_remove_attribute(function, i, "noalias");
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
        if (ir_calls_intrinsic(instruction, "llvm.experimental.noalias.scope.decl")) {
            LLVMInstructionEraseFromParent(instruction);
        } else if (LLVMHasMetadata(instruction)) {
            ir_set_metadata(instruction, "alias.scope", NULL);
            ir_set_metadata(instruction, "noalias", NULL);
        }
    }
}
