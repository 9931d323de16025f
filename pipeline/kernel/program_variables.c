#include "pipeline/kernel/program_variables.h"

#include "pipeline/launch/variables_image.h"
#include "target/frontend/frontend.h"
#include "target/ir/ir.h"
#include "target/ir/pointer_map.h"
#include "target/shim/pointers.h"
#include "vectorize/launch_abi.h"
#include "vectorize/primitives.h"

typedef struct Gathering {
    LLVMModuleRef module;
    LLVMTargetDataRef layout;
    ValueArray moved; // in the order of their places
    PointerSet is_moved;
    PointerIndex offsets;
    uint32_t size;
    GString *bytes;     // the image's text
    uint32_t bytes_end; // the offset that it has reached
} Gathering;

static unsigned space_of(LLVMValueRef variable)
{
    return LLVMGetPointerAddressSpace(LLVMTypeOf(variable));
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the source's types nest
static bool holds_pointer(LLVMTypeRef type)
{
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMArrayTypeKind)
        return holds_pointer(LLVMGetElementType(type));
    for (unsigned i = 0; kind == LLVMStructTypeKind && i < LLVMCountStructElementTypes(type); i++)
        if (holds_pointer(LLVMStructGetTypeAtIndex(type, i)))
            return true;
    return kind == LLVMPointerTypeKind;
}

// Adds the variables and functions whose addresses are part of a constant.
// NOLINTNEXTLINE(misc-no-recursion): likewise
static void find_symbols(LLVMValueRef constant, ValueArray *symbols)
{
    if (LLVMIsAGlobalValue(constant))
        ARRAY_PUSH(symbols, constant);
    for (int i = 0; !LLVMIsAGlobalValue(constant) && i < LLVMGetNumOperands(constant); i++)
        find_symbols(LLVMGetOperand(constant, i), symbols);
}

static bool can_move(LLVMValueRef symbol)
{
    return LLVMIsAGlobalVariable(symbol) && LLVMGetInitializer(symbol) &&
           space_of(symbol) != ADDRESS_SPACE_LOCAL && !g_str_has_prefix(ir_name(symbol), "llvm.");
}

// The arguments of printf are prepared by the text of its format.
static bool is_plain_data(LLVMValueRef constant)
{
    ValueArray symbols = {0};
    find_symbols(LLVMGetInitializer(constant), &symbols);
    bool is_plain = true;
    for (int i = 0; i < symbols.count; i++)
        is_plain &= can_move(symbols.items[i]);
    ARRAY_FREE(&symbols);
    FOR_EACH_USE (use, constant)
        is_plain &=
            !ir_calls(LLVMGetUser(use), "printf") || use != LLVMGetOperandUse(LLVMGetUser(use), 0);
    return is_plain;
}

// Moves a variable if it points to one that moves, and then all that it points to.
static bool follow_pointers(Gathering *gathering, LLVMValueRef variable)
{
    ValueArray symbols = {0};
    find_symbols(LLVMGetInitializer(variable), &symbols);
    bool changed = false;
    for (int i = 0; i < symbols.count; i++)
        if (pointer_set_has(&gathering->is_moved, symbols.items[i]))
            changed |= pointer_set_add(&gathering->is_moved, variable);
    for (int i = 0; pointer_set_has(&gathering->is_moved, variable) && i < symbols.count; i++)
        changed |=
            can_move(symbols.items[i]) && pointer_set_add(&gathering->is_moved, symbols.items[i]);
    ARRAY_FREE(&symbols);
    return changed;
}

static void choose_variables(Gathering *gathering)
{
    bool keeps_pointers = false;
    FOR_EACH_GLOBAL (variable, gathering->module) {
        if (can_move(variable) && space_of(variable) == ADDRESS_SPACE_GLOBAL &&
            !LLVMIsGlobalConstant(variable)) {
            pointer_set_add(&gathering->is_moved, variable);
            keeps_pointers |= holds_pointer(LLVMGlobalGetValueType(variable));
        }
    }
    FOR_EACH_GLOBAL (variable, gathering->module)
        if (keeps_pointers && can_move(variable) && is_plain_data(variable))
            pointer_set_add(&gathering->is_moved, variable);
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH_GLOBAL (variable, gathering->module)
            changed |= can_move(variable) && follow_pointers(gathering, variable);
    }
    // Zeros come last, where the image leaves them out.
    for (int are_zeros = 0; are_zeros <= 1; are_zeros++)
        FOR_EACH_GLOBAL (variable, gathering->module)
            if (pointer_set_has(&gathering->is_moved, variable) &&
                LLVMIsNull(LLVMGetInitializer(variable)) == are_zeros)
                ARRAY_PUSH(&gathering->moved, variable);
}

static bool lay_out(Gathering *gathering, Location where, Error *error)
{
    for (int i = 0; i < gathering->moved.count; i++) {
        LLVMValueRef variable = gathering->moved.items[i];
        const uint64_t size =
            LLVMABISizeOfType(gathering->layout, LLVMGlobalGetValueType(variable));
        const uint32_t alignment = LLVMPreferredAlignmentOfGlobal(gathering->layout, variable);
        if (alignment > LAUNCH_BLOCK_ALIGNMENT)
            return error_at(error, EXIT_FAILED, where,
                            "the variable '%s' is aligned to more than %d bytes", ir_name(variable),
                            LAUNCH_BLOCK_ALIGNMENT);
        const uint32_t offset = (gathering->size + alignment - 1) / alignment * alignment;
        if (size > MAX_VARIABLE_BYTES || offset + size > MAX_ALL_VARIABLES_BYTES)
            return error_at(error, EXIT_FAILED, where,
                            "the variable '%s' is too large: one may take %d MiB, and all of a "
                            "program's %d MiB; use a buffer",
                            ir_name(variable), MAX_VARIABLE_BYTES >> 20,
                            MAX_ALL_VARIABLES_BYTES >> 20);
        pointer_index_set(&gathering->offsets, variable, (int)offset);
        gathering->size = offset + (uint32_t)MAX(size, 1);
    }
    return true;
}

// Offsets only rise.
static void write_bits(Gathering *gathering, uint32_t offset, uint64_t bits, uint32_t size,
                       bool is_pointer)
{
    for (; gathering->bytes_end < offset; gathering->bytes_end++)
        g_string_append(gathering->bytes, "00");
    if (is_pointer)
        g_string_append_c(gathering->bytes, VARIABLES_POINTER_MARK);
    for (; gathering->bytes_end < offset + size; gathering->bytes_end++, bits >>= 8)
        g_string_append_printf(gathering->bytes, "%02x", (unsigned)(bits & UINT8_MAX));
}

static bool is_expression(LLVMValueRef constant, LLVMOpcode opcode)
{
    return LLVMIsAConstantExpr(constant) && LLVMGetConstOpcode(constant) == opcode;
}

static bool write_pointer(Gathering *gathering, uint32_t offset, LLVMValueRef pointer)
{
    int64_t distance, number = 0;
    LLVMValueRef base = shim_strip_constant_offset(gathering->module, pointer, &distance);
    const int place = pointer_index_get(&gathering->offsets, base);
    if (place < 0 && !LLVMIsNull(base) &&
        !(is_expression(base, LLVMIntToPtr) && ir_constant_value(LLVMGetOperand(base, 0), &number)))
        return false;
    write_bits(gathering, offset, (uint64_t)(MAX(place, 0) + number + distance), sizeof(uint32_t),
               place >= 0);
    return true;
}

// False if the value needs an address that is not among the variables.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the source's types nest
static bool write_constant(Gathering *gathering, uint32_t offset, LLVMValueRef value)
{
    if (LLVMIsNull(value) || LLVMIsUndef(value))
        return true;
    LLVMTypeRef type = LLVMTypeOf(value);
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    const uint32_t size = (uint32_t)LLVMStoreSizeOfType(gathering->layout, type);
    if (kind == LLVMPointerTypeKind)
        return write_pointer(gathering, offset, value);
    if (LLVMIsAConstantExpr(value))
        return is_expression(value, LLVMPtrToInt) && size >= sizeof(uint32_t) &&
               write_pointer(gathering, offset, LLVMGetOperand(value, 0));
    if (kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind && kind != LLVMVectorTypeKind) {
        if (LLVMIsAConstantFP(value))
            value = LLVMConstBitCast(value, LLVMIntTypeInContext(ir_context(value), 8 * size));
        if (size > sizeof(uint64_t))
            return false;
        write_bits(gathering, offset, LLVMConstIntGetZExtValue(value), size, false);
        return true;
    }
    LLVMValueRef part;
    for (unsigned i = 0; (part = LLVMGetAggregateElement(value, i)); i++) {
        const uint64_t place = kind == LLVMStructTypeKind
                                   ? LLVMOffsetOfElement(gathering->layout, type, i)
                                   : i * LLVMABISizeOfType(gathering->layout, LLVMTypeOf(part));
        if (!write_constant(gathering, offset + (uint32_t)place, part))
            return false;
    }
    return true;
}

static bool write_image(Gathering *gathering, Location where, Error *error)
{
    g_string_printf(gathering->bytes, "%u:", gathering->size);
    for (int i = 0; i < gathering->moved.count; i++) {
        LLVMValueRef variable = gathering->moved.items[i];
        if (!write_constant(gathering, (uint32_t)pointer_index_get(&gathering->offsets, variable),
                            LLVMGetInitializer(variable)))
            return error_at(error, EXIT_FAILED, where,
                            "the variable '%s' starts with the address of something that is not a "
                            "variable of this program; assign that in a kernel instead",
                            ir_name(variable));
    }
    return true;
}

static LLVMValueRef build_address(LLVMValueRef function, LLVMValueRef base, LLVMValueRef variable,
                                  int offset)
{
    LLVMValueRef first = ir_first_in_function(function);
    while (LLVMIsAAllocaInst(first))
        first = LLVMGetNextInstruction(first);
    LLVMBuilderRef builder = ir_builder_before(first);
    LLVMValueRef address = ir_build_byte_offset(builder, ir_build_call(builder, base, NULL, 0),
                                                ir_i32(builder, offset));
    address = LLVMBuildPointerCast(builder, address, LLVMTypeOf(variable), "");
    LLVMDisposeBuilder(builder);
    return address;
}

static void redirect_uses(LLVMValueRef variable, LLVMValueRef base, int offset)
{
    shim_expand_constant_users(variable);
    ValueMap addresses = {0}; // in each function
    FOR_EACH_USE (use, variable) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAInstruction(user))
            continue;
        LLVMValueRef function = ir_function_of(user);
        if (!value_map_get(&addresses, function))
            value_map_set(&addresses, function, build_address(function, base, variable, offset));
        int operand = 0;
        while (LLVMGetOperandUse(user, operand) != use)
            operand++;
        LLVMSetOperand(user, operand, value_map_get(&addresses, function));
    }
    value_map_free(&addresses);
}

static void move_variables(const Gathering *gathering)
{
    LLVMContextRef context = LLVMGetModuleContext(gathering->module);
    LLVMValueRef base = LLVMAddFunction(
        gathering->module, VARIABLES_FUNCTION,
        LLVMFunctionType(LLVMPointerTypeInContext(context, ADDRESS_SPACE_GLOBAL), NULL, 0, false));
    ir_add_attribute(base, LLVMAttributeFunctionIndex, "nounwind");
    for (int i = 0; i < gathering->moved.count; i++) {
        LLVMValueRef variable = gathering->moved.items[i];
        redirect_uses(variable, base, pointer_index_get(&gathering->offsets, variable));
        LLVMReplaceAllUsesWith(variable, LLVMGetPoison(LLVMTypeOf(variable)));
        LLVMDeleteGlobal(variable);
    }
}

bool program_variables_gather(LLVMModuleRef module, const char *path, char **image, Error *error)
{
    Gathering gathering = {
        .module = module, .layout = LLVMGetModuleDataLayout(module), .bytes = g_string_new(NULL)};
    const Location where = {path, 0};
    choose_variables(&gathering);
    const bool has_any = gathering.moved.count > 0;
    const bool ok =
        !has_any || (lay_out(&gathering, where, error) && write_image(&gathering, where, error));
    if (ok && has_any)
        move_variables(&gathering);
    *image = g_string_free(gathering.bytes, false);
    ARRAY_FREE(&gathering.moved);
    pointer_set_free(&gathering.is_moved);
    pointer_index_free(&gathering.offsets);
    return ok;
}
