#include "pipeline/kernel/reference/instrument.h"

#include "pipeline/kernel/reference/probes.h"
#include "vectorize/kernel/call_graph.h"
#include "vectorize/kernel/work_item.h"

#define LOCAL_ID_FUNCTION "_Z12get_local_idj"

static bool calls_waiting_function(const Probes *probes, LLVMValueRef instruction)
{
    return ir_callee(instruction) && pointer_set_has(&probes->waiting, ir_callee(instruction));
}

static void find_waiting_functions(Probes *probes)
{
    for (int i = 0; i < probes->functions.count; i++)
        FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, probes->functions.items[i])
            if (work_item_is_barrier(instruction) || calls_waiting_function(probes, instruction))
                pointer_set_add(&probes->waiting, probes->functions.items[i]);
}

static void build_turn(Probes *probes, LLVMBuilderRef builder, SiteKind kind)
{
    LLVMValueRef item = ir_i32(builder, 0);
    for (int dimension = LAUNCH_DIMENSIONS; dimension-- > 0;) {
        LLVMValueRef id = probes_build_call(builder, LOCAL_ID_FUNCTION, true,
                                            (LLVMValueRef[]){ir_i32(builder, dimension)}, 1);
        item = LLVMBuildMul(builder, item, ir_i32(builder, probes->group.size[dimension]), "");
        item = LLVMBuildAdd(builder, item, id, "item");
    }
    probes_add_site(probes, kind, (Location){0}, NULL);
    probes_build(probes, builder, CHECK_TURN_FUNCTION, item, ir_i32(builder, kind == SITE_ENTRY));
}

static bool takes_pointer(LLVMValueRef call)
{
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(call, i))) == LLVMPointerTypeKind)
            return true;
    return false;
}

static void probe_call(Probes *probes, LLVMBuilderRef builder, LLVMValueRef call)
{
    LLVMValueRef callee = ir_callee(call);
    const bool waits = calls_waiting_function(probes, call);
    if (!waits && (LLVMIsDeclaration(callee) || is_programs_own(callee) || !takes_pointer(call)))
        return;
    probes_add_site(probes, SITE_CALL, ir_location(call), NULL)->result_is_used =
        LLVMGetFirstUse(call) != NULL;
    probes_build(probes, builder, CHECK_NOTE_FUNCTION, ir_i32(builder, waits), NULL);
    if (!waits)
        return;
    LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(call));
    probes_build(probes, builder, CHECK_NOTE_FUNCTION, ir_i32(builder, -1), NULL);
}

// A turn ends through the function for writes, which settles the last one.
static void probe_control(Probes *probes, LLVMValueRef function)
{
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
        LLVMBuilderRef builder = ir_builder_before(instruction);
        if (work_item_is_barrier(instruction)) {
            probes_add_site(probes, SITE_BARRIER, ir_location(instruction), NULL);
            probes_build(probes, builder, CHECK_WRITE_FUNCTION, NULL, NULL);
            LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(instruction));
            build_turn(probes, builder, SITE_RESUME);
        } else if (ir_is(instruction, LLVMRet) && function == probes->kernel) {
            probes_add_site(probes, SITE_RETURN, ir_location(instruction), NULL);
            probes_build(probes, builder, CHECK_WRITE_FUNCTION, NULL, NULL);
        } else if (ir_is(instruction, LLVMFence) &&
                   LLVMGetOrdering(instruction) != LLVMAtomicOrderingRelease) {
            probes_add_site(probes, SITE_ACQUIRE, ir_location(instruction), NULL);
            probes_build(probes, builder, CHECK_NOTE_FUNCTION, NULL, NULL);
        } else if (ir_callee(instruction) && is_programs_own(function)) {
            probe_call(probes, builder, instruction);
        }
        LLVMDisposeBuilder(builder);
    }
}

// A built-in function may have promised LLVM to leave the log alone.
static void withdraw_promises(LLVMValueRef function)
{
    static const char *const promises[] = {"memory", "speculatable", "nosync"};
    for (size_t i = 0; i < G_N_ELEMENTS(promises); i++)
        ir_remove_attribute(function, LLVMAttributeFunctionIndex, promises[i]);
}

static bool add_probes(Probes *probes, Error *error)
{
    find_waiting_functions(probes);
    for (int i = 0; i < probes->functions.count; i++) {
        LLVMValueRef function = probes->functions.items[i];
        if (!is_programs_own(function))
            continue;
        probe_indices(probes, function);
        copy_value_parameters(function);
        fill_undefined_values(function);
        probe_open_results(probes, function);
    }
    if (!move_variables(probes, error))
        return false;
    for (int i = 0; i < probes->functions.count; i++) {
        withdraw_promises(probes->functions.items[i]);
        probe_control(probes, probes->functions.items[i]);
        probe_accesses(probes, probes->functions.items[i]);
    }
    LLVMBuilderRef builder = ir_builder_before(ir_first_in_function(probes->kernel));
    build_turn(probes, builder, SITE_ENTRY);
    LLVMDisposeBuilder(builder);
    probes_write_tables(probes);
    return true;
}

bool instrument_kernel(LLVMModuleRef module, const KernelInfo *kernel, Extent group, Error *error)
{
    CallGraph graph = call_graph_from(LLVMGetNamedFunction(module, kernel->name));
    Probes probes = {.module = module,
                     .kernel = LLVMGetNamedFunction(module, kernel->name),
                     .has_generic_pointers = kernel->has_generic_pointers,
                     .uses_sub_groups = call_graph_uses_sub_groups(&graph),
                     .functions = graph.functions,
                     .group = group,
                     .text = g_string_new(NULL)};
    const bool ok = add_probes(&probes, error);
    g_string_free(probes.text, true);
    ARRAY_FREE(&probes.sites);
    pointer_set_free(&probes.waiting);
    call_graph_free(&graph);
    return ok;
}

const char *const instrument_tables[] = {CHECK_SITES_SYMBOL, CHECK_TEXT_SYMBOL};

void instrument_export_tables(LLVMModuleRef module)
{
    for (int i = 0; i < INSTRUMENT_TABLE_COUNT; i++)
        LLVMSetLinkage(LLVMGetNamedGlobal(module, instrument_tables[i]), LLVMExternalLinkage);
}
