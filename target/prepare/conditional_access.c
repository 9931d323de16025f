#include "target/prepare/conditional_access.h"

#include "target/ir/packed_access.h"
#include <glib.h>
#include <llvm-c/DebugInfo.h>

typedef struct MaskedAccess {
    LLVMValueRef call;
    bool stores;
    bool scattered; // the address is a vector
    LLVMValueRef address;
    LLVMValueRef mask;
    LLVMValueRef data; // what is stored, or what inactive lanes of a load give
    unsigned alignment;
} MaskedAccess;

static unsigned bits_of(LLVMModuleRef module, LLVMTypeRef type)
{
    return (unsigned)LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(module), ir_element_type(type));
}

static LLVMTypeRef with_element(LLVMTypeRef type, LLVMTypeRef element)
{
    return ir_is_vector(type) ? LLVMVectorType(element, ir_element_count(type)) : element;
}

static bool is_pointer(LLVMTypeRef type)
{
    return LLVMGetTypeKind(ir_element_type(type)) == LLVMPointerTypeKind;
}

static LLVMValueRef to_integer(LLVMBuilderRef builder, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    const unsigned bits = bits_of(ir_builder_module(builder), type);
    return LLVMBuildCast(builder, is_pointer(type) ? LLVMPtrToInt : LLVMBitCast, value,
                         with_element(type, ir_builder_int_type(builder, bits)), "");
}

static LLVMValueRef from_integer(LLVMBuilderRef builder, LLVMValueRef value, LLVMTypeRef type)
{
    return LLVMBuildCast(builder, is_pointer(type) ? LLVMIntToPtr : LLVMBitCast, value, type, "");
}

// A masked load if `data` is NULL, and otherwise a masked store.
static LLVMValueRef build_masked(LLVMBuilderRef builder, LLVMTypeRef type, LLVMValueRef data,
                                 LLVMValueRef address, LLVMValueRef mask, LLVMValueRef model)
{
    static const char *const names[2][2] = {{"llvm.masked.load", "llvm.masked.store"},
                                            {"llvm.masked.gather", "llvm.masked.scatter"}};
    static const char *const facts[] = {"tbaa", "alias.scope", "noalias", "llvm.access.group"};
    LLVMValueRef loading[] = {address, mask, LLVMConstNull(type)};
    LLVMValueRef storing[] = {data, address, mask};
    LLVMValueRef call = ir_build_intrinsic(
        builder, names[ir_is_vector(LLVMTypeOf(address))][data != NULL],
        (LLVMTypeRef[]){type, LLVMTypeOf(address)}, 2, data ? storing : loading, 3);
    const unsigned bytes = bits_of(ir_builder_module(builder), type) / 8;
    LLVMSetInstrParamAlignment(call, data ? 2 : 1, bytes);
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        ir_set_metadata(call, facts[i], ir_metadata(model, facts[i]));
    return call;
}

static LLVMValueRef as_one_element(LLVMBuilderRef builder, LLVMValueRef scalar)
{
    return LLVMBuildBitCast(builder, scalar, LLVMVectorType(LLVMTypeOf(scalar), 1), "");
}

bool conditional_access_supports(LLVMModuleRef module, LLVMTypeRef type, unsigned alignment)
{
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind != LLVMIntegerTypeKind && kind != LLVMPointerTypeKind && kind != LLVMHalfTypeKind &&
        kind != LLVMFloatTypeKind && kind != LLVMDoubleTypeKind)
        return false;
    const unsigned bits = bits_of(module, type);
    return (bits == 8 || bits == 16 || bits == 32 || bits == 64) && alignment >= MIN(bits, 32) / 8;
}

LLVMValueRef conditional_load(LLVMBuilderRef builder, LLVMTypeRef type, LLVMValueRef address,
                              LLVMValueRef condition, InactiveValue inactive, LLVMValueRef model)
{
    const unsigned bits = bits_of(ir_builder_module(builder), type);
    LLVMTypeRef whole = ir_builder_int_type(builder, bits);
    LLVMTypeRef part = ir_builder_int_type(builder, MIN(bits, 32));
    LLVMValueRef value = NULL;
    for (unsigned done = 0; done < bits; done += 32) {
        LLVMValueRef from =
            done ? ir_build_byte_offset(builder, address, ir_i32(builder, done / 8)) : address;
        LLVMValueRef loaded = build_masked(builder, LLVMVectorType(part, 1), NULL, from,
                                           as_one_element(builder, condition), model);
        if (inactive == INACTIVE_ANY)
            LLVMSetOperand(loaded, 2, LLVMGetUndef(LLVMTypeOf(loaded)));
        loaded = LLVMBuildZExt(builder, LLVMBuildBitCast(builder, loaded, part, ""), whole, "");
        value = done ? LLVMBuildOr(builder, value,
                                   LLVMBuildShl(builder, loaded, ir_constant(whole, done), ""), "")
                     : loaded;
    }
    return from_integer(builder, value, type);
}

void conditional_store(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef address,
                       LLVMValueRef condition, LLVMValueRef model)
{
    value = to_integer(builder, value);
    const unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(value));
    LLVMTypeRef part = ir_builder_int_type(builder, MIN(bits, 32));
    for (unsigned done = 0; done < bits; done += 32) {
        if (done) {
            value = LLVMBuildLShr(builder, value, ir_constant(LLVMTypeOf(value), 32), "");
            address = ir_build_byte_offset(builder, address, ir_i32(builder, 4));
        }
        build_masked(builder, LLVMVectorType(part, 1),
                     as_one_element(builder, LLVMBuildTrunc(builder, value, part, "")), address,
                     as_one_element(builder, condition), model);
    }
}

static bool read_masked_access(LLVMValueRef call, MaskedAccess *access)
{
    const bool gathers = ir_calls_intrinsic(call, "llvm.masked.gather");
    const bool scatters = ir_calls_intrinsic(call, "llvm.masked.scatter");
    const bool stores = scatters || ir_calls_intrinsic(call, "llvm.masked.store");
    if (!stores && !gathers && !ir_calls_intrinsic(call, "llvm.masked.load"))
        return false;
    *access = (MaskedAccess){
        .call = call,
        .stores = stores,
        .scattered = gathers || scatters,
        .address = LLVMGetOperand(call, stores),
        .mask = LLVMGetOperand(call, 1 + stores),
        .data = LLVMGetOperand(call, stores ? 0 : 2),
        .alignment = ir_operand_alignment(call, stores),
    };
    return true;
}

static LLVMValueRef lane_address(LLVMBuilderRef builder, const MaskedAccess *access, int lane)
{
    LLVMValueRef number = ir_i32(builder, lane);
    if (!access->scattered)
        return LLVMBuildGEP2(builder, ir_element_type(LLVMTypeOf(access->data)), access->address,
                             &number, 1, "");
    // A scalar base and one lane's index make an indexed access.
    LLVMValueRef address = access->address;
    if (ir_is(address, LLVMGetElementPtr) && LLVMGetNumOperands(address) == 2 &&
        !ir_is_vector(LLVMTypeOf(LLVMGetOperand(address, 0)))) {
        LLVMValueRef index =
            LLVMBuildExtractElement(builder, LLVMGetOperand(address, 1), number, "");
        return LLVMBuildGEP2(builder, LLVMGetGEPSourceElementType(address),
                             LLVMGetOperand(address, 0), &index, 1, "");
    }
    return LLVMBuildExtractElement(builder, address, number, "");
}

static LLVMValueRef access_by_lane(LLVMBuilderRef builder, const MaskedAccess *access)
{
    LLVMTypeRef type = LLVMTypeOf(access->data);
    LLVMValueRef result = LLVMConstNull(type);
    for (int lane = 0; lane < ir_element_count(type); lane++) {
        LLVMValueRef number = ir_i32(builder, lane);
        LLVMValueRef active = LLVMBuildExtractElement(builder, access->mask, number, "");
        if (LLVMIsNull(active))
            continue;
        LLVMValueRef address = lane_address(builder, access, lane);
        if (access->stores)
            conditional_store(builder, LLVMBuildExtractElement(builder, access->data, number, ""),
                              address, active, access->call);
        else
            result =
                LLVMBuildInsertElement(builder, result,
                                       conditional_load(builder, ir_element_type(type), address,
                                                        active, INACTIVE_ZERO, access->call),
                                       number, "");
    }
    return result;
}

static LLVMValueRef access_as_integers(LLVMBuilderRef builder, const MaskedAccess *access)
{
    LLVMValueRef data = to_integer(builder, access->data);
    LLVMValueRef call = build_masked(builder, LLVMTypeOf(data), access->stores ? data : NULL,
                                     access->address, access->mask, access->call);
    return access->stores ? NULL : from_integer(builder, call, LLVMTypeOf(access->data));
}

static bool lower_access(LLVMBuilderRef builder, const MaskedAccess *access, const Machine *machine)
{
    LLVMModuleRef module = LLVMGetGlobalParent(ir_function_of(access->call));
    LLVMTypeRef type = LLVMTypeOf(access->data);
    LLVMTypeRef element = ir_element_type(type);
    if (!conditional_access_supports(module, element, access->alignment))
        return false;
    const int count = ir_element_count(type);
    const bool narrow = bits_of(module, type) <= 32;
    const bool integers = LLVMGetTypeKind(element) == LLVMIntegerTypeKind;
    const bool gives_zero = access->stores || LLVMIsNull(access->data) || LLVMIsUndef(access->data);
    const bool by_vector = narrow && machine->lanes > 1 && count % machine->lanes == 0 &&
                           (count & (count - 1)) == 0 && (machine->gather || !access->scattered);
    if (integers && (by_vector || (narrow && count == 1 && gives_zero && !access->scattered)))
        return false;

    LLVMPositionBuilderBefore(builder, access->call);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(access->call));
    LLVMValueRef value =
        by_vector ? access_as_integers(builder, access) : access_by_lane(builder, access);
    if (!gives_zero)
        value = LLVMBuildSelect(builder, access->mask, value, access->data, "");
    if (!access->stores)
        LLVMReplaceAllUsesWith(access->call, value);
    LLVMInstructionEraseFromParent(access->call);
    return true;
}

bool lower_masked_accesses(LLVMValueRef function, const Machine *machine)
{
    bool changed = false;
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(ir_context(function));
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
        MaskedAccess access;
        if (read_masked_access(instruction, &access) &&
            !(machine->packed && is_packed_access(instruction, machine->lanes)))
            changed |= lower_access(builder, &access, machine);
    }
    LLVMDisposeBuilder(builder);
    return changed;
}
