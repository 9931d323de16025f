#include "vectorize/group/turn_loop.h"

#include "vectorize/kernel/accesses.h"
#include "vectorize/regions/turns.h"
#include "vectorize/turns_abi.h"

static LLVMValueRef find_observer(const Compilation *compilation)
{
    const char *name = compilation->options->turn_observer;
    if (!name)
        return LLVMConstNull(LLVMPointerTypeInContext(compilation->context, 0));
    LLVMValueRef known = LLVMGetNamedFunction(compilation->module, name);
    LLVMTypeRef word = LLVMInt32TypeInContext(compilation->context);
    return known ? known
                 : LLVMAddFunction(compilation->module, name,
                                   LLVMFunctionType(LLVMVoidTypeInContext(compilation->context),
                                                    (LLVMTypeRef[]){word, word, word}, 3, false));
}

static void set_ids(Emitter *emitter, LLVMValueRef item)
{
    for (int dimension = 0; dimension < LAUNCH_DIMENSIONS; dimension++) {
        LLVMValueRef size = *emitter_query(emitter, QUERY_LOCAL_SIZE, dimension);
        LLVMValueRef id = LLVMBuildURem(emitter->builder, item, size, "local_id");
        LLVMValueRef *global_id = emitter_query(emitter, QUERY_GLOBAL_ID, dimension);
        *emitter_query(emitter, QUERY_LOCAL_ID, dimension) = id;
        *global_id = emitter_add(emitter, *global_id, id);
        item = LLVMBuildUDiv(emitter->builder, item, size, "");
    }
}

void turn_loop_emit(Emitter *emitter, LLVMValueRef resumable)
{
    const Compilation *compilation = emitter->compilation;
    LLVMBuilderRef builder = emitter->builder;
    LLVMTypeRef word = ir_builder_int_type(builder, 32);
    LLVMValueRef place = emitter->arguments.items[region_parameter_index(compilation, REGION_NEXT)];
    turns_build_call(builder, TURNS_BEGIN_FUNCTION, NULL,
                     (LLVMValueRef[]){emitter_group_items(emitter),
                                      ir_i32(builder, compilation->kernel->sub_group_size),
                                      find_observer(compilation)},
                     3);
    LLVMBuildStore(builder, ir_i32(builder, REGION_END), place);
    LLVMBasicBlockRef turn = ir_append_block(emitter->function, "turn");
    LLVMBuildBr(builder, turn);
    LLVMPositionBuilderAtEnd(builder, turn);
    LLVMValueRef reached = LLVMBuildLoad2(builder, word, place, "");
    LLVMValueRef item = turns_build_call(builder, TURNS_NEXT_FUNCTION, word, &reached, 1);
    LLVMBasicBlockRef done =
        emitter_begin_if(emitter, LLVMBuildICmp(builder, LLVMIntSGE, item, ir_i32(builder, 0), ""));
    set_ids(emitter, item);
    LLVMBuildStore(builder, turns_build_call(builder, TURNS_PLACE_FUNCTION, word, NULL, 0), place);
    accesses_forget_scopes(resumable);
    emitter_inline(emitter, resumable, NULL, NULL);
    LLVMBuildBr(builder, turn);
    LLVMMoveBasicBlockAfter(done, LLVMGetLastBasicBlock(emitter->function));
    LLVMPositionBuilderAtEnd(builder, done);
}
