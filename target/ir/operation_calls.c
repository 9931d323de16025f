#include "target/ir/operation_calls.h"

#include "target/ir/markers.h"

#include <glib.h>
#include <string.h>

#define DEFINITION_MARK " = "

enum { MAX_SOURCES = 3 };

char *operation_symbol(const char *name, const char *computes, int elements)
{
    return g_strdup_printf(OPERATION_PREFIX "%d.%s" DEFINITION_MARK "%s", elements, name, computes);
}

// What follows the number of elements; NULL if the function is no operation.
static const char *definition_of(LLVMValueRef function)
{
    const char *symbol = ir_name(function);
    const char *dot = g_str_has_prefix(symbol, OPERATION_PREFIX)
                          ? strchr(symbol + strlen(OPERATION_PREFIX), '.')
                          : NULL;
    return dot && strstr(dot, DEFINITION_MARK) ? dot + 1 : NULL;
}

bool is_operation_call(LLVMValueRef value)
{
    return ir_callee(value) && definition_of(ir_callee(value));
}

char *operation_call_name(LLVMValueRef call)
{
    const char *definition = definition_of(ir_callee(call));
    return g_strndup(definition, strstr(definition, DEFINITION_MARK) - definition);
}

const char *operation_call_expression(LLVMValueRef call)
{
    return strstr(definition_of(ir_callee(call)), DEFINITION_MARK) + strlen(DEFINITION_MARK);
}

static void describe(LLVMValueRef function)
{
    // With a value of 0, `memory` says that it accesses none.
    static const char *const attributes[] = {"memory", "nounwind", "willreturn", "nosync",
                                             "speculatable"};
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        ir_add_attribute(function, LLVMAttributeFunctionIndex, attributes[i]);
    ir_remove_attribute(function, LLVMAttributeFunctionIndex, "convergent");
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        ir_remove_attribute(function, 1 + i, "noundef");
    LLVMSetFunctionCallConv(function, OPERATION_CONVENTION);
}

LLVMValueRef build_operation_call(LLVMBuilderRef builder, const char *name, const char *computes,
                                  const LLVMValueRef *sources, int count)
{
    LLVMTypeRef type = LLVMTypeOf(sources[0]);
    g_autofree char *symbol = operation_symbol(name, computes, ir_element_count(type));
    LLVMValueRef function = LLVMGetNamedFunction(ir_builder_module(builder), symbol);
    if (!function) {
        LLVMTypeRef types[MAX_SOURCES] = {type, type, type};
        function = LLVMAddFunction(ir_builder_module(builder), symbol,
                                   LLVMFunctionType(type, types, count, false));
    }
    describe(function);
    return ir_build_call(builder, function, (LLVMValueRef *)sources, count);
}

LLVMValueRef build_operation_like(LLVMBuilderRef builder, LLVMValueRef call,
                                  const LLVMValueRef *sources)
{
    g_autofree char *name = operation_call_name(call);
    return build_operation_call(builder, name, operation_call_expression(call), sources,
                                (int)LLVMGetNumArgOperands(call));
}

void settle_operation_calls(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module) {
        if (!definition_of(function) || LLVMGetFunctionCallConv(function) == OPERATION_CONVENTION)
            continue;
        describe(function);
        ValueArray calls = ir_users(function);
        for (int i = 0; i < calls.count; i++) {
            LLVMValueRef call = calls.items[i];
            if (ir_callee(call) != function || LLVMGetNumArgOperands(call) > MAX_SOURCES)
                continue;
            LLVMValueRef sources[MAX_SOURCES];
            const int count = (int)LLVMGetNumArgOperands(call);
            for (int source = 0; source < count; source++)
                sources[source] = LLVMGetOperand(call, source);
            LLVMBuilderRef builder = ir_builder_before(call);
            ir_replace(call, ir_build_call(builder, function, sources, count));
            LLVMDisposeBuilder(builder);
        }
        ARRAY_FREE(&calls);
    }
}
