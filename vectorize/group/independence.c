#include "vectorize/group/independence.h"

#include "target/ir/markers.h"
#include "target/shim/shim.h"
#include "vectorize/kernel/accesses.h"

static NumberScopes scopes_create(LLVMContextRef context, int numbers)
{
    NumberScopes scopes = {0};
    for (; 1 << scopes.bits < numbers; scopes.bits++) {
        LLVMMetadataRef domain = shim_self_node(context, NULL, 0);
        for (int value = 0; value < 2; value++)
            scopes.by_bit[scopes.bits][value] = shim_self_node(context, &domain, 1);
    }
    return scopes;
}

Independence independence_create(const Compilation *compilation, int copies, int lanes)
{
    if (!compilation_allows(compilation, PASS_INDEPENDENCE) || compilation->items_synchronize)
        return (Independence){0};
    LLVMContextRef context = compilation->context;
    return (Independence){shim_distinct_node(context), scopes_create(context, copies),
                          scopes_create(context, lanes)};
}

static void add_scopes(LLVMValueRef access, const NumberScopes *scopes, int number)
{
    LLVMMetadataRef own[MAX_COPY_BITS];
    LLVMMetadataRef others[MAX_COPY_BITS];
    for (int bit = 0; bit < scopes->bits; bit++) {
        own[bit] = scopes->by_bit[bit][number >> bit & 1];
        others[bit] = scopes->by_bit[bit][~number >> bit & 1];
    }
    if (scopes->bits > 0)
        access_add_scopes(access, LLVMMDNodeInContext2(ir_context(access), own, scopes->bits),
                          LLVMMDNodeInContext2(ir_context(access), others, scopes->bits));
}

static void add_lane_scopes(LLVMValueRef access, const NumberScopes *scopes)
{
    ValueArray fields = ir_node_operands(ir_context(access), ir_metadata(access, LANE_METADATA));
    if (fields.count > 0)
        add_scopes(access, scopes, (int)LLVMConstIntGetZExtValue(fields.items[1]));
    ir_set_metadata(access, LANE_METADATA, NULL);
    ARRAY_FREE(&fields);
}

void independence_mark(const Emitter *emitter, const Independence *independence,
                       LLVMBasicBlockRef first, int copy)
{
    if (!independence->between_items)
        return;
    LLVMContextRef context = emitter->compilation->context;
    LLVMMetadataRef groups[] = {independence->between_items, emitter->between_groups};
    LLVMMetadataRef both = groups[1] ? LLVMMDNodeInContext2(context, groups, 2) : groups[0];
    for (LLVMBasicBlockRef block = first; block != LLVMGetInsertBlock(emitter->builder);
         block = LLVMGetNextBasicBlock(block)) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            MemoryEffect accesses[MAX_ACCESSES]; // a copy of a struct makes two
            const int count = accesses_of(instruction, accesses);
            bool is_covered = count > 0, is_global = true;
            for (const MemoryEffect *access = accesses; access < accesses + count; access++) {
                const bool global =
                    access->memory == MEMORY_GLOBAL || access->memory == MEMORY_CONSTANT;
                is_global &= global;
                is_covered &= access->plain && (global || access->memory == MEMORY_LOCAL ||
                                                pointer_set_has(&emitter->arenas, access->object));
            }
            if (!is_covered)
                continue;
            ir_set_metadata(instruction, "llvm.access.group", is_global ? both : groups[0]);
            add_scopes(instruction, &independence->copies, copy);
            add_lane_scopes(instruction, &independence->lanes);
        }
    }
}
