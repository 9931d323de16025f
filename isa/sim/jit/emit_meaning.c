// The operations that have a meaning, on the host's values of their sources.
#include "isa/operations/ir/meaning_ir.h"
#include "isa/sim/jit/emit.h"

// Returns their type.
static LLVMTypeRef read_sources(HostEmitter *emitter, const Operation *operation,
                                LLVMValueRef sources[MEANING_SOURCES])
{
    const Meaning *meaning = operation->form->meaning;
    const bool by_lane = operation_is_vector(operation);
    for (const MeaningTerm *term = meaning->terms; term < meaning->terms + meaning->term_count;
         term++) {
        if (term->kind != TERM_SOURCE)
            continue;
        LLVMValueRef source = emit_read(emitter, operation->sources[term->value]);
        sources[term->value] = by_lane ? emit_splat(emitter, source) : source;
    }
    return by_lane ? emitter->vector : emitter->scalar;
}

LLVMValueRef emit_condition(HostEmitter *emitter, const Operation *branch)
{
    LLVMValueRef sources[MEANING_SOURCES] = {0};
    LLVMTypeRef type = read_sources(emitter, branch, sources);
    return meaning_build_condition(emitter->builder, branch->form->meaning, type, sources);
}

LLVMValueRef emit_meaning(HostEmitter *emitter, const Operation *operation)
{
    LLVMValueRef sources[MEANING_SOURCES] = {0};
    LLVMTypeRef type = read_sources(emitter, operation, sources);
    return meaning_build(emitter->builder, operation->form->meaning, type, sources);
}
