#include "target/prepare/certain_loads.h"

#include "target/ir/ir.h"
#include "target/ir/pointer_map.h"
#include "target/shim/shim.h"

#include <string.h>

typedef struct Paths {
    Analyses *analyses;
    const IrLoop *loop;
    bool memory_differs; // some path writes what another does not
    PointerSet differing;
} Paths;

static bool always_runs(const Paths *paths, LLVMBasicBlockRef block)
{
    return shim_block_dominates(paths->analyses, block, shim_loop_latch(paths->loop));
}

static void note_difference(Paths *paths, LLVMValueRef source)
{
    ValueArray waiting = {0};
    ARRAY_PUSH(&waiting, source);
    while (waiting.count > 0) {
        LLVMValueRef value = ARRAY_POP(&waiting);
        if (!shim_loop_contains(paths->loop, LLVMGetInstructionParent(value)) ||
            !pointer_set_add(&paths->differing, value))
            continue;
        FOR_EACH_USE (use, value)
            ARRAY_PUSH(&waiting, LLVMGetUser(use));
    }
    ARRAY_FREE(&waiting);
}

// False if an iteration may stop in a call.
static bool survey_effects(Paths *paths)
{
    for (int i = 0; i < shim_loop_block_count(paths->loop); i++) {
        LLVMBasicBlockRef block = shim_loop_block(paths->loop, i);
        FOR_EACH_INSTRUCTION (instruction, block) {
            if (!shim_has_side_effects(instruction))
                continue;
            if (LLVMIsACallInst(instruction) && !LLVMIsAIntrinsicInst(instruction))
                return false;
            paths->memory_differs |= !always_runs(paths, block);
        }
    }
    return true;
}

static void find_differences(Paths *paths)
{
    for (int i = 0; i < shim_loop_block_count(paths->loop); i++) {
        LLVMBasicBlockRef block = shim_loop_block(paths->loop, i);
        FOR_EACH_INSTRUCTION (instruction, block) {
            const bool joins =
                LLVMIsAPHINode(instruction) && block != shim_loop_header(paths->loop);
            if (joins || (paths->memory_differs && shim_may_read_memory(instruction)))
                FOR_EACH_USE (use, instruction)
                    note_difference(paths, LLVMGetUser(use));
        }
    }
}

static bool exits_are_certain(const Paths *paths)
{
    for (int i = 0; i < shim_loop_block_count(paths->loop); i++) {
        LLVMBasicBlockRef block = shim_loop_block(paths->loop, i);
        for (int successor = 0; successor < ir_successor_count(block); successor++)
            if (!shim_loop_contains(paths->loop, ir_successor(block, successor)) &&
                (!always_runs(paths, block) ||
                 pointer_set_has(&paths->differing, LLVMGetBasicBlockTerminator(block))))
                return false;
    }
    return true;
}

static void mark_loads(const Paths *paths, LLVMContextRef context)
{
    LLVMMetadataRef fields[] = {
        shim_self_node(context, NULL, 0),
        LLVMMDStringInContext2(context, CERTAIN_SCOPE, strlen(CERTAIN_SCOPE))};
    LLVMMetadataRef scope = shim_self_node(context, fields, 2);
    LLVMMetadataRef list = LLVMMDNodeInContext2(context, &scope, 1);
    for (int i = 0; i < shim_loop_block_count(paths->loop); i++) {
        LLVMBasicBlockRef block = shim_loop_block(paths->loop, i);
        if (!always_runs(paths, block))
            continue;
        FOR_EACH_INSTRUCTION (load, block)
            if (shim_may_read_memory(load) && !shim_has_side_effects(load) &&
                !pointer_set_has(&paths->differing, load))
                ir_set_metadata(load, "alias.scope",
                                shim_join_lists(ir_metadata(load, "alias.scope"), list));
    }
}

void mark_certain_loads(LLVMValueRef function)
{
    Analyses *analyses = analyses_create(function);
    for (int i = 0; i < shim_loop_count(analyses); i++) {
        Paths paths = {.analyses = analyses, .loop = shim_loop_at(analyses, i)};
        if (!shim_loop_is_innermost(paths.loop) || shim_loop_block_count(paths.loop) == 1 ||
            !shim_loop_latch(paths.loop) || !survey_effects(&paths))
            continue;
        find_differences(&paths);
        if (exits_are_certain(&paths))
            mark_loads(&paths, ir_context(function));
        pointer_set_free(&paths.differing);
    }
    analyses_free(analyses);
}
