#include "pipeline/builtins/printf_calls.h"

#include "target/ir/ir.h"

// Every value takes 64 bits, and the format says how many count. So a kernel that was written for a
// 64-bit device may print a size_t with %lu.
static LLVMValueRef promote(LLVMBuilderRef builder, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMContextRef context = LLVMGetTypeContext(type);
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
        return LLVMBuildIntCast2(builder, value, LLVMInt64TypeInContext(context), true, "");
    case LLVMPointerTypeKind:
        return LLVMBuildPtrToInt(builder, value, LLVMInt64TypeInContext(context), "");
    case LLVMHalfTypeKind:
    case LLVMFloatTypeKind:
        return LLVMBuildFPExt(builder, value, LLVMDoubleTypeInContext(context), "");
    default:
        return value;
    }
}

static void spread_arguments(LLVMValueRef call)
{
    LLVMBuilderRef builder = ir_builder_before(call);
    ValueArray arguments = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        LLVMValueRef argument = LLVMGetOperand(call, i);
        if (!ir_is_vector(LLVMTypeOf(argument))) {
            ARRAY_PUSH(&arguments, i == 0 ? argument : promote(builder, argument));
            continue;
        }
        for (int lane = 0; lane < ir_element_count(LLVMTypeOf(argument)); lane++) {
            LLVMValueRef element =
                LLVMBuildExtractElement(builder, argument, ir_i32(builder, lane), "");
            ARRAY_PUSH(&arguments, promote(builder, element));
        }
    }
    ir_replace(call, ir_build_call(builder, ir_callee(call), arguments.items, arguments.count));
    ARRAY_FREE(&arguments);
    LLVMDisposeBuilder(builder);
}

void printf_calls_lower(LLVMModuleRef module)
{
    LLVMValueRef function = LLVMGetNamedFunction(module, "printf");
    if (!function || !LLVMIsDeclaration(function))
        return;
    ir_set_name(function, "__opencl_printf");
    ValueArray calls = ir_users(function);
    for (int i = 0; i < calls.count; i++)
        if (ir_callee(calls.items[i]) == function)
            spread_arguments(calls.items[i]);
    ARRAY_FREE(&calls);
}
