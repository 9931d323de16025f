// Moves the variables that the host watches into two arenas, one private and one local, with a wide
// margin round each. The margins are zeroed data that nothing touches, so they cost no memory.
// OpenCL has no recursion, so one copy of a private variable serves all work-items in turn, unless
// the kernel has barriers or sub-groups.
#include "pipeline/kernel/reference/probes.h"
#include "target/frontend/frontend.h"
#include "target/shim/shim.h"

enum {
    WIDEST_MARGIN = 1 << 20,
    ALL_MARGINS_BYTES = 1 << 26,
    MAX_ARENA_BYTES = 3 << 27,
    ARENA_ALIGNMENT = 4096,
    LEAST_ALIGNMENT = 8, // programs cast arrays of bytes to wider types
};

typedef struct Arena {
    SiteKind kind;
    const char *symbol;
    unsigned address_space;
    uint32_t copies; // of each variable
    ValueArray variables;
} Arena;

void copy_value_parameters(LLVMValueRef function)
{
    LLVMBuilderRef builder = ir_builder_before(ir_first_in_function(function));
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        LLVMAttributeRef by_value = ir_attribute(function, i + 1, "byval");
        if (!by_value)
            continue;
        LLVMValueRef parameter = LLVMGetParam(function, i);
        LLVMTypeRef type = LLVMGetTypeAttributeValue(by_value);
        g_autofree char *name = g_strconcat(ir_name(parameter), ".copy", NULL);
        LLVMValueRef copy = LLVMBuildAlloca(builder, type, name);
        LLVMAttributeRef stated = ir_attribute(function, i + 1, "align");
        if (stated)
            LLVMSetAlignment(copy, (unsigned)LLVMGetEnumAttributeValue(stated));
        LLVMReplaceAllUsesWith(parameter, copy);
        LLVMBuildMemCpy(builder, copy, LLVMGetAlignment(copy), parameter, 1,
                        ir_i32(builder, (int64_t)probes_size_of(function, type)));
    }
    LLVMDisposeBuilder(builder);
}

static bool has_constant_offset(LLVMValueRef address, int64_t *offset)
{
    for (int i = 1; i < LLVMGetNumOperands(address); i++)
        if (!LLVMIsAConstantInt(LLVMGetOperand(address, i)))
            return false;
    LLVMBuilderRef builder = ir_builder_before(address);
    const bool is_known = ir_constant_value(shim_build_gep_offset(builder, address), offset);
    LLVMDisposeBuilder(builder);
    return is_known;
}

// Whether all that uses a pointer is seen to stay in the `size` bytes from `offset` before it.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the source's types nest
static bool stays_inside(LLVMValueRef pointer, int64_t offset, int64_t size)
{
    FOR_EACH_USE (use, pointer) {
        LLVMValueRef user = LLVMGetUser(use), function = ir_function_of(user);
        int64_t bytes;
        if (ir_is(user, LLVMGetElementPtr)) {
            if (!has_constant_offset(user, &bytes) || !stays_inside(user, offset + bytes, size))
                return false;
            continue;
        }
        if (ir_is(user, LLVMLoad))
            bytes = (int64_t)probes_size_of(function, LLVMTypeOf(user));
        else if (ir_is(user, LLVMStore) && LLVMGetOperand(user, 0) != pointer)
            bytes = (int64_t)probes_size_of(function, LLVMTypeOf(LLVMGetOperand(user, 0)));
        else if (!LLVMIsAMemIntrinsic(user) || !ir_constant_value(LLVMGetOperand(user, 2), &bytes))
            return false;
        if (offset < 0 || offset + bytes > size)
            return false;
    }
    return true;
}

static uint64_t variable_size(const Probes *probes, LLVMValueRef variable)
{
    return probes_size_of(probes->kernel, LLVMIsAAllocaInst(variable)
                                              ? LLVMGetAllocatedType(variable)
                                              : LLVMGlobalGetValueType(variable));
}

static void find_private_variables(const Probes *probes, ValueArray *variables)
{
    for (int i = 0; i < probes->functions.count; i++) {
        LLVMValueRef function = probes->functions.items[i];
        int64_t count;
        FOR_EACH_INSTRUCTION (variable, LLVMGetEntryBasicBlock(function))
            if (is_programs_own(function) && LLVMIsAAllocaInst(variable) &&
                ir_constant_value(LLVMGetOperand(variable, 0), &count) && count == 1 &&
                !stays_inside(variable, 0, (int64_t)variable_size(probes, variable)))
                ARRAY_PUSH(variables, variable);
    }
}

static void find_local_variables(const Probes *probes, ValueArray *variables)
{
    FOR_EACH_GLOBAL (variable, probes->module)
        if (LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) == ADDRESS_SPACE_LOCAL &&
            LLVMGetFirstUse(variable))
            ARRAY_PUSH(variables, variable);
}

static uint64_t round_up(uint64_t bytes, uint64_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

// Adds a site for each variable, and returns the arena's size.
static uint64_t lay_out(Probes *probes, const Arena *arena)
{
    const uint64_t margin =
        round_up(MIN(WIDEST_MARGIN, ALL_MARGINS_BYTES / arena->variables.count), ARENA_ALIGNMENT);
    uint64_t end = 0;
    for (int i = 0; i < arena->variables.count; i++) {
        LLVMValueRef variable = arena->variables.items[i];
        const uint64_t size = variable_size(probes, variable);
        const uint64_t stride = round_up(size, MAX(LLVMGetAlignment(variable), LEAST_ALIGNMENT));
        g_autofree char *name = source_name_of(variable);
        CheckSite *site = probes_add_site(probes, arena->kind, (Location){0}, name);
        site->size = (uint32_t)size;
        site->offset = (uint32_t)(end + margin);
        site->stride = arena->copies > 1 ? (uint32_t)stride : 0;
        site->margin = (uint32_t)margin;
        end += round_up(stride * arena->copies, ARENA_ALIGNMENT) + 2 * margin;
    }
    return end;
}

static void move_variable(LLVMValueRef variable, LLVMValueRef arena, const CheckSite *site)
{
    LLVMContextRef context = ir_context(arena);
    LLVMValueRef offset = ir_constant(LLVMInt32TypeInContext(context), site->offset);
    LLVMValueRef address = LLVMConstGEP2(LLVMInt8TypeInContext(context), arena, &offset, 1);
    if (LLVMIsAGlobalVariable(variable)) {
        LLVMReplaceAllUsesWith(variable, address);
        LLVMDeleteGlobal(variable);
        return;
    }
    LLVMBuilderRef builder = ir_builder_before(variable);
    if (site->stride > 0) {
        LLVMValueRef item = probes_build_call(builder, CHECK_ITEM_FUNCTION, true, NULL, 0);
        address = ir_build_byte_offset(
            builder, address, LLVMBuildMul(builder, item, ir_i32(builder, site->stride), ""));
    }
    ir_replace(variable, address);
    LLVMDisposeBuilder(builder);
}

static bool fill_arena(Probes *probes, const Arena *arena, Error *error)
{
    if (arena->variables.count == 0)
        return true;
    const int first_site = probes->sites.count;
    const uint64_t size = lay_out(probes, arena);
    if (size > MAX_ARENA_BYTES)
        return error_set(error, EXIT_FAILED,
                         "the arrays of a group of kernel '%s' are too large to be checked; use "
                         "smaller ones, or --reference none",
                         ir_name(probes->kernel));
    LLVMTypeRef type =
        LLVMArrayType2(LLVMInt8TypeInContext(LLVMGetModuleContext(probes->module)), size);
    LLVMValueRef global =
        LLVMAddGlobalInAddressSpace(probes->module, type, arena->symbol, arena->address_space);
    LLVMSetInitializer(global, LLVMConstNull(type));
    LLVMSetAlignment(global, ARENA_ALIGNMENT);
    for (int i = 0; i < arena->variables.count; i++)
        move_variable(arena->variables.items[i], global, &probes->sites.items[first_site + i]);
    return true;
}

bool move_variables(Probes *probes, Error *error)
{
    const uint32_t *size = probes->group.size;
    const bool items_overlap =
        pointer_set_has(&probes->waiting, probes->kernel) || probes->uses_sub_groups;
    Arena private = {SITE_PRIVATE_VARIABLE, CHECK_PRIVATE_SYMBOL, ADDRESS_SPACE_PRIVATE,
                     .copies = items_overlap ? size[0] * size[1] * size[2] : 1};
    Arena local = {SITE_LOCAL_VARIABLE, CHECK_LOCAL_SYMBOL, ADDRESS_SPACE_LOCAL, .copies = 1};
    find_private_variables(probes, &private.variables);
    find_local_variables(probes, &local.variables);
    const bool ok = fill_arena(probes, &private, error) && fill_arena(probes, &local, error);
    ARRAY_FREE(&private.variables);
    ARRAY_FREE(&local.variables);
    return ok;
}
