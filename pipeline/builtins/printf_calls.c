#include "pipeline/builtins/printf_calls.h"

#include "target/ir/ir.h"

#include <llvm-c/DebugInfo.h>

enum { INT_BITS = 32 };

// The length modifier in the format says how many of an integer's bits count.
static LLVMValueRef promote(LLVMBuilderRef builder, LLVMValueRef element)
{
    LLVMTypeRef type = LLVMTypeOf(element);
    LLVMContextRef context = LLVMGetTypeContext(type);
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind)
        return LLVMBuildFPCast(builder, element, LLVMDoubleTypeInContext(context), "");
    if (LLVMGetIntTypeWidth(type) < INT_BITS)
        return LLVMBuildZExt(builder, element, LLVMInt32TypeInContext(context), "");
    return element;
}

static void spread_vectors(LLVMBuilderRef builder, LLVMValueRef call)
{
    LLVMPositionBuilderBefore(builder, call);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(call));
    ValueArray arguments = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        LLVMValueRef argument = LLVMGetOperand(call, i);
        if (!ir_is_vector(LLVMTypeOf(argument))) {
            ARRAY_PUSH(&arguments, argument);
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
}

void printf_calls_lower(LLVMModuleRef module)
{
    LLVMValueRef function = LLVMGetNamedFunction(module, "printf");
    if (!function || !LLVMIsDeclaration(function))
        return;
    ir_set_name(function, "__opencl_printf");
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    ValueArray calls = ir_users(function);
    for (int i = 0; i < calls.count; i++)
        if (ir_callee(calls.items[i]) == function)
            spread_vectors(builder, calls.items[i]);
    ARRAY_FREE(&calls);
    LLVMDisposeBuilder(builder);
}
