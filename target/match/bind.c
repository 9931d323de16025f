#include "target/match/bind.h"

#include "isa/operations/ir/meaning_ir.h"
#include "target/cost/defined_cost.h"
#include "target/ir/operation_calls.h"

#include <string.h>

static LLVMTypeRef words_like(LLVMTypeRef type)
{
    LLVMTypeRef word = LLVMInt32TypeInContext(LLVMGetTypeContext(type));
    return ir_is_vector(type) ? LLVMVectorType(word, ir_element_count(type)) : word;
}

LLVMValueRef build_fused_multiply_add(LLVMBuilderRef builder, const DefinedOperation *fused,
                                      const LLVMValueRef floats[MEANING_SOURCES])
{
    LLVMTypeRef type = LLVMTypeOf(floats[0]);
    LLVMValueRef words[MEANING_SOURCES];
    for (int i = 0; i < MEANING_SOURCES; i++)
        words[i] = LLVMBuildBitCast(builder, floats[i], words_like(type), "");
    LLVMValueRef result = build_operation_call(builder, fused->definition.name,
                                               fused->definition.computes, words, MEANING_SOURCES);
    return LLVMBuildBitCast(builder, result, type, "");
}

// NULL for a call that no front end of ours has written, which the linker will then miss.
static LLVMValueRef expand(LLVMBuilderRef builder, LLVMValueRef call, const LLVMValueRef *sources,
                           int count)
{
    Error ignored;
    g_autofree Meaning *meaning = meaning_compile(operation_call_expression(call),
                                                  operation_source_names, (Location){0}, &ignored);
    LLVMTypeRef type = LLVMTypeOf(call);
    bool is_sound = meaning && meaning_source_count(meaning) <= count && type == words_like(type);
    for (int i = 0; i < count; i++)
        is_sound &= LLVMTypeOf(sources[i]) == type;
    return is_sound ? meaning_build(builder, meaning, type, sources) : NULL;
}

static bool bind_call(LLVMValueRef call, const Machine *machine)
{
    const bool is_foreign = is_operation_call(call) && !called_operation(machine, call);
    const bool is_fused = fused_multiply_add(machine) && ir_calls_intrinsic(call, "llvm.fma") &&
                          type_element_bits(LLVMTypeOf(call)) == 32;
    if (!is_foreign && !is_fused)
        return false;
    LLVMValueRef sources[MEANING_SOURCES] = {0};
    const int count = MIN((int)LLVMGetNumArgOperands(call), MEANING_SOURCES);
    for (int i = 0; i < count; i++)
        sources[i] = LLVMGetOperand(call, i);
    LLVMBuilderRef builder = ir_builder_before(call);
    LLVMValueRef bound =
        is_fused ? build_fused_multiply_add(builder, fused_multiply_add(machine), sources)
                 : expand(builder, call, sources, count);
    LLVMDisposeBuilder(builder);
    if (bound)
        ir_replace(call, bound);
    return bound != NULL;
}

bool bind_operations(LLVMValueRef function, const Machine *machine)
{
    bool changed = false;
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
        if (ir_is(instruction, LLVMCall))
            changed |= bind_call(instruction, machine);
    return changed;
}

// A macro needs no header, so `#ifdef __op_NAME` works and preprocessed text stands on its own.
static void add_macro(GStrvBuilder *options, const DefinedOperation *operation,
                      const char *spelling)
{
    static const char *const arguments[] = {"", "__a", "__a, __b", "__a, __b, __c"};
    static const char *const types[] = {"", "int", "int, int", "int, int, int"};
    const int count = operation->source_count;
    g_autofree char *symbol =
        operation_symbol(operation->definition.name, operation->definition.computes, 1);
    g_autofree char *quoted = g_strescape(symbol, NULL);
    g_autofree char *macro = g_strdup_printf(
        "-D__op_%s(%s)=__extension__({ int __slotwise_op_%s(%s) __asm__(\"%s\") "
        "__attribute__((const, nothrow)); __slotwise_op_%s(%s); })",
        spelling, arguments[count], spelling, types[count], quoted, spelling, arguments[count]);
    g_strv_builder_add(options, macro);
}

void add_operation_macros(GStrvBuilder *options, const OperationTable *table)
{
    for (int index = 0; table && index < table->defined_count; index++) {
        const DefinedOperation *operation = &table->defined[index];
        g_autofree char *mnemonic = g_ascii_strdown(operation->definition.name, -1);
        add_macro(options, operation, mnemonic);
        if (!g_str_equal(mnemonic, operation->definition.name))
            add_macro(options, operation, operation->definition.name);
    }
}

void allow_requested_contraction(LLVMModuleRef module, const Machine *machine)
{
    static const char request[] = "less-precise-fpmad";
    FOR_EACH_FUNCTION (function, module) {
        if (!fused_multiply_add(machine) ||
            !LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, request,
                                           strlen(request)))
            continue;
        FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
            if (ir_is(instruction, LLVMFMul) || ir_is(instruction, LLVMFAdd) ||
                ir_is(instruction, LLVMFSub))
                LLVMSetFastMathFlags(instruction,
                                     LLVMGetFastMathFlags(instruction) | LLVMFastMathAllowContract);
    }
}
