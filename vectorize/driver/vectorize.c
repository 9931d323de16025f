// The kernel compiler's pipeline.
#include "vectorize/driver/vectorize.h"

#include "target/ir/pragmas.h"
#include "target/match/match.h"
#include "target/shim/shim.h"
#include "vectorize/group/launcher.h"
#include "vectorize/images/format_versions.h"
#include "vectorize/images/specialize.h"
#include "vectorize/kernel/accesses.h"
#include "vectorize/kernel/call_graph.h"
#include "vectorize/kernel/carry_stores.h"
#include "vectorize/kernel/dead_locals.h"
#include "vectorize/kernel/inline_calls.h"
#include "vectorize/kernel/launch_facts.h"
#include "vectorize/kernel/merge_stores.h"
#include "vectorize/kernel/promote_sums.h"
#include "vectorize/kernel/separate_buffers.h"
#include "vectorize/kernel/simplify.h"
#include "vectorize/kernel/unroll_kernel.h"
#include "vectorize/kernel/unroll_requests.h"
#include "vectorize/kernel/work_item.h"
#include "vectorize/regions/derive_flags.h"
#include "vectorize/regions/remove_barriers.h"
#include "vectorize/regions/split_inductions.h"
#include "vectorize/regions/turns.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static void optimize_remaining_callees(Compilation *compilation, LLVMValueRef function)
{
    CallGraph graph = call_graph_from(function);
    for (int i = 0; i < graph.functions.count - 1; i++)
        compilation_run(compilation, PASS_SIMPLIFY, simplify_thoroughly, graph.functions.items[i]);
    call_graph_free(&graph);
}

static bool remove_barriers_if_auto(Compilation *compilation, LLVMValueRef function)
{
    return compilation_is_auto(compilation) && remove_barriers(compilation, function);
}

static bool has_acquire_fence(LLVMValueRef function)
{
    CallGraph graph = call_graph_from(function);
    bool found = false;
    for (int i = 0; i < graph.functions.count; i++)
        FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, graph.functions.items[i])
            found |= ir_is(instruction, LLVMFence) &&
                     LLVMGetOrdering(instruction) != LLVMAtomicOrderingRelease;
    call_graph_free(&graph);
    return found;
}

static void compile_kernel(Compilation *compilation, BufferOverlap buffers)
{
    LLVMValueRef function = work_item_create(compilation);
    compilation_run(compilation, PASS_INLINE_CALLS, inline_calls, function);
    compilation_run(compilation, PASS_WORK_ITEM, work_item_answer_queries, function);
    compilation_run(compilation, PASS_IMAGE_DESCRIPTORS, images_specialize, function);
    optimize_remaining_callees(compilation, function);
    const bool apart = compilation_begin(compilation, PASS_SEPARATE_BUFFERS) &&
                       buffers != BUFFERS_OVERLAP && separate_buffers(compilation, function);
    if (compilation_end(compilation, function, apart) && buffers == BUFFERS_EITHER)
        compilation->suffix = APART_SUFFIX;
    compilation_run(compilation, PASS_ADDRESS_SPACES, accesses_separate, function);
    compilation_run(compilation, PASS_SIMPLIFY, simplify_thoroughly, function);
    pragmas_unnest(function);
    pragmas_protect_intervals(function);
    compilation_run(compilation, PASS_UNROLL_KERNEL, unroll_kernel_loops, function);
    refuse_unmet_unrolling(compilation, function);
    compilation_run(compilation, PASS_MERGE_STORES, merge_stores, function);
    compilation_run(compilation, PASS_PROMOTE_SUMS, promote_sums, function);
    compilation_run(compilation, PASS_CARRY_STORES, carry_stores, function);
    if (compilation_run(compilation, PASS_REMOVE_BARRIERS, remove_barriers_if_auto, function)) {
        compilation_run(compilation, PASS_SIMPLIFY, simplify_thoroughly, function);
        if (compilation_run(compilation, PASS_DEAD_LOCALS, remove_dead_locals, function))
            compilation_run(compilation, PASS_SIMPLIFY, simplify_again, function);
    }
    if (compilation->options->work_item_passes)
        compilation_run_llvm(compilation, function, compilation->options->work_item_passes);
    compilation_run(compilation, PASS_DERIVE_FLAGS, derive_flags, function);
    compilation_run(compilation, PASS_SPLIT_INDUCTIONS, split_inductions, function);
    if (compilation->failed)
        return;
    const CostModel model = compilation_costs(compilation);
    if (compilation_allows(compilation, PASS_SIMPLIFY))
        foresee_operations(function, &model, compilation->options->runner);
    compilation->items_synchronize = has_acquire_fence(function);
    if (compilation->items_synchronize && machine_is_manycore(compilation->options->machine)) {
        compilation_fail(compilation, (Location){0},
                         "kernel '%s' acquires, by an atomic or a fence, which a manycore cannot: "
                         "its nodes see each other's stores only in the next launch; use "
                         "memory_order_relaxed or a barrier",
                         compilation->kernel->name);
        return;
    }
    compilation->takes_turns = turns_are_needed(compilation, function);
    Regions regions = (compilation->takes_turns ? turns_cut : regions_cut)(compilation, function);
    if (!compilation->failed)
        launcher_build(compilation, &regions);
    regions_release(&regions);
}

static void compile_for_any_buffers(Compilation *compilation)
{
    compile_kernel(compilation, BUFFERS_OVERLAP);
}

// Versions for images take the place of those for buffers, which would double their number.
static void compile_image_version(Compilation *compilation)
{
    const BufferOverlap buffers = compilation->options->buffers;
    compile_kernel(compilation, buffers == BUFFERS_EITHER ? BUFFERS_OVERLAP : buffers);
}

// Follows the code for buffers that are apart, whose remarks stand for the kernel.
static bool compile_for_overlap(const Compilation *apart)
{
    KernelInfo *kernel = apart->kernel;
    kernel->apart_launcher = g_strconcat(kernel->launcher, apart->suffix, NULL);
    RemarkArray remarks = {0};
    Compilation general = *apart;
    general.suffix = NULL;
    general.remarks = &remarks;
    compilation_again(&general, compile_for_any_buffers);
    remarks_free(&remarks);
    return !general.failed;
}

static Location line_of(const KernelInfo *kernel)
{
    return (Location){kernel->where.file, kernel->where.line};
}

static bool check_group_size(const KernelInfo *kernel, const int size[LAUNCH_DIMENSIONS],
                             Error *error)
{
    double items = (double)size[0] * size[1] * size[2];
    return items <= LAUNCH_MAX_GROUP_ITEMS ||
           error_at(
               error, EXIT_FAILED, line_of(kernel),
               "a work-group of %dx%dx%d is too large for kernel '%s'; the most is %d work-items",
               size[0], size[1], size[2], kernel->name, LAUNCH_MAX_GROUP_ITEMS);
}

bool vectorize_check_kernel(LLVMModuleRef module, const KernelInfo *kernel, Error *error)
{
    CallGraph graph = call_graph_from(LLVMGetNamedFunction(module, kernel->name));
    LLVMValueRef call = graph.recursive_call;
    call_graph_free(&graph);
    if (call)
        return error_at(
            error, EXIT_FAILED, ir_location(call).file ? ir_location(call) : line_of(kernel),
            "this call is recursive, which OpenCL C does not allow; write it as a loop");
    if (kernel->block_size > LAUNCH_MAX_BLOCK_SIZE)
        return error_at(
            error, EXIT_FAILED, line_of(kernel),
            "the arguments of kernel '%s' take more than %d KiB; pass the large ones in buffers",
            kernel->name, LAUNCH_MAX_BLOCK_SIZE >> 10);
    return true;
}

static bool fix_group_size(const VectorizeOptions *options, KernelInfo *kernel, Error *error)
{
    const int *size = options->group_size[0] > 0 ? options->group_size : kernel->required_size;
    for (int dimension = 0; size[0] > 0 && dimension < LAUNCH_DIMENSIONS; dimension++)
        kernel->group_size[dimension] = MAX(1, size[dimension]);
    if (size[0] == 0 && (options->method == METHOD_UNROLL || options->method == METHOD_REPLICATE))
        return error_at(error, EXIT_FAILED, line_of(kernel),
                        "the method '%s' needs the work-group size of kernel '%s' at compile time; "
                        "give --wg or reqd_work_group_size",
                        method_names[options->method], kernel->name);
    return check_group_size(kernel, kernel->group_size, error);
}

static bool is_entry_point(LLVMValueRef function)
{
    return g_str_has_prefix(ir_name(function), LAUNCHER_PREFIX) ||
           g_str_has_prefix(ir_name(function), GROUP_FUNCTION_PREFIX);
}

static void keep_only_launchers(LLVMModuleRef module)
{
    PointerSet used = {0};
    FOR_EACH_FUNCTION (function, module) {
        if (!is_entry_point(function))
            continue;
        CallGraph graph = call_graph_from(function);
        for (int i = 0; i < graph.functions.count; i++)
            pointer_set_add(&used, graph.functions.items[i]);
        call_graph_free(&graph);
    }
    FOR_EACH_FUNCTION (function, module) {
        if (!pointer_set_has(&used, function))
            shim_delete_body(function);
        else if (!is_entry_point(function))
            LLVMSetLinkage(function, LLVMInternalLinkage);
    }
    FOR_EACH_FUNCTION (function, module)
        if (LLVMIsDeclaration(function) && !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
    FOR_EACH_GLOBAL (variable, module)
        if (!LLVMIsDeclaration(variable) && !g_str_has_prefix(ir_name(variable), "llvm."))
            LLVMSetLinkage(variable, LLVMInternalLinkage);
    pointer_set_free(&used);
}

bool vectorize_module(LLVMModuleRef module, const VectorizeOptions *options,
                      KernelInfoArray *kernels, RemarkArray *remarks, Error *error)
{
    for (int i = 0; i < kernels->count; i++) {
        Compilation compilation = {
            .module = module,
            .context = LLVMGetModuleContext(module),
            .options = options,
            .kernel = &kernels->items[i],
            .source = LLVMGetNamedFunction(module, kernels->items[i].name),
            .remarks = remarks,
            .error = error,
        };
        if (!vectorize_check_kernel(module, compilation.kernel, error) ||
            !fix_group_size(options, compilation.kernel, error))
            return false;
        launch_facts_add_block(compilation.kernel);
        if (!image_versions_build(&compilation, compile_image_version))
            compile_kernel(&compilation, options->buffers);
        const bool ok =
            !compilation.failed && (!compilation.suffix || compile_for_overlap(&compilation));
        launch_facts_remove_block(compilation.kernel);
        if (!ok)
            return false;
    }
    keep_only_launchers(module);
    return true;
}

void vectorize_disable_optimizations(PassSettings *settings)
{
    pass_settings_disable_range(settings, PASS_INLINE_CALLS, PASS_CLEAN_UP);
}
