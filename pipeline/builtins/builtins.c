// Definitions come from two places: opencl/, installed as libbuiltins.a, and then libclc. Both are
// read lazily, so only the functions that a kernel reaches are ever parsed.
//
// libclc has no build for an unknown target. The one for 64-bit NVPTX uses no target intrinsic and
// has our address spaces, so all of it is right here except what takes a size_t.
#include "pipeline/builtins/builtins.h"

#include "pipeline/builtins/printf_calls.h"
#include "pipeline/libraries/bitcode_archive.h"
#include "support/file.h"
#include "target/ir/ir.h"
#include "vectorize/kernel/work_item.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Linker.h>
#include <string.h>

// A function in opencl/ that replaces one of libclc's reaches the original under this prefix.
#define LIBCLC_PREFIX "__libclc_"
#define FULL_FENCE_FUNCTION "__slotwise_full_fence"

static bool is_missing(LLVMValueRef function)
{
    return LLVMIsDeclaration(function) && LLVMGetFirstUse(function) &&
           LLVMGetIntrinsicID(function) == 0;
}

static bool is_wanted(LLVMValueRef function)
{
    const char *name = ir_name(function);
    return is_missing(function) && (g_str_has_prefix(name, "_Z") || g_str_has_prefix(name, "__")) &&
           !work_item_is_special(function);
}

static bool wants_any(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        if (is_wanted(function))
            return true;
    return false;
}

// The linker copies a link-once definition only if something refers to it.
static void offer(LLVMValueRef definition)
{
    if (!LLVMIsDeclaration(definition) && LLVMGetLinkage(definition) == LLVMExternalLinkage)
        LLVMSetLinkage(definition, LLVMLinkOnceODRLinkage);
}

static void settle(LLVMValueRef definition)
{
    if (LLVMGetLinkage(definition) == LLVMLinkOnceODRLinkage)
        LLVMSetLinkage(definition, LLVMInternalLinkage);
}

static bool damaged(const char *path, Error *error)
{
    return error_at(error, EXIT_BAD_INPUT, (Location){path, 0},
                    "this library is damaged; install it again");
}

// Takes over the buffer.
static LLVMModuleRef open_library(LLVMModuleRef module, LLVMMemoryBufferRef buffer)
{
    LLVMModuleRef library = NULL;
    char *cause = NULL;
    if (LLVMGetBitcodeModuleInContext(LLVMGetModuleContext(module), buffer, &library, &cause)) {
        LLVMDisposeMessage(cause);
        LLVMDisposeMemoryBuffer(buffer);
        return NULL;
    }
    LLVMSetTarget(library, LLVMGetTarget(module));
    LLVMSetDataLayout(library, LLVMGetDataLayoutStr(module));
    FOR_EACH_FUNCTION (function, library)
        offer(function);
    FOR_EACH_GLOBAL (global, library)
        offer(global);
    return library;
}

// The first member that defines something the module wants, or NULL.
static GBytes *next_member(const BitcodeArchive *archive, LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module) {
        g_autofree char *name = NULL;
        GBytes *member =
            is_wanted(function) ? bitcode_archive_find(archive, ir_name(function), &name) : NULL;
        if (member)
            return member;
    }
    return NULL;
}

static bool link_own(LLVMModuleRef module, Error *error)
{
    g_autofree char *path = file_installed_path("share/slotwise/lib/libbuiltins.a");
    BitcodeArchive *archive = bitcode_archive_open(path, error);
    bool ok = archive != NULL;
    for (GBytes *member; ok && (member = next_member(archive, module)); g_bytes_unref(member)) {
        LLVMModuleRef library = open_library(
            module, LLVMCreateMemoryBufferWithMemoryRangeCopy(g_bytes_get_data(member, NULL),
                                                              g_bytes_get_size(member), path));
        ok = (library && !LLVMLinkModules2(module, library)) || damaged(path, error);
    }
    bitcode_archive_close(archive);
    return ok;
}

// Moves libclc's function out of the way of the module's own, or of the kernel compiler's.
static void set_aside_replaced(LLVMModuleRef libclc, LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module) {
        const char *name = ir_name(function);
        if (g_str_has_prefix(name, LIBCLC_PREFIX))
            name += strlen(LIBCLC_PREFIX);
        else if (!work_item_is_special(function))
            continue;
        LLVMValueRef original = LLVMGetNamedFunction(libclc, name);
        g_autofree char *other_name = g_strconcat(LIBCLC_PREFIX, name, NULL);
        if (original)
            ir_set_name(original, other_name);
    }
}

static bool link_libclc(LLVMModuleRef module, Error *error)
{
    LLVMMemoryBufferRef buffer;
    char *cause = NULL;
    if (LLVMCreateMemoryBufferWithContentsOfFile(LIBCLC_PATH, &buffer, &cause)) {
        error_at(error, EXIT_BAD_INPUT, (Location){LIBCLC_PATH, 0},
                 "cannot read it: %s; install libclc-22", cause);
        LLVMDisposeMessage(cause);
        return false;
    }
    LLVMModuleRef libclc = open_library(module, buffer);
    if (!libclc)
        return damaged(LIBCLC_PATH, error);
    set_aside_replaced(libclc, module);
    return !LLVMLinkModules2(module, libclc) || damaged(LIBCLC_PATH, error);
}

static void forget_nvptx(LLVMValueRef function)
{
    static const char *const names[] = {"target-features", "frame-pointer"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, names[i],
                                         strlen(names[i]));
}

// LLVM fuses a multiply-add when it folds constants, and the core never does. Results would then
// depend on what was folded.
static void split_multiply_adds(LLVMValueRef intrinsic)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(ir_context(intrinsic));
    FOR_EACH_USE (use, intrinsic) {
        LLVMValueRef call = LLVMGetUser(use);
        LLVMPositionBuilderBefore(builder, call);
        LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(call));
        LLVMValueRef product =
            LLVMBuildFMul(builder, LLVMGetOperand(call, 0), LLVMGetOperand(call, 1), "");
        ir_replace(call, LLVMBuildFAdd(builder, product, LLVMGetOperand(call, 2), ""));
    }
    LLVMDisposeBuilder(builder);
}

// libclc converts a number that may be out of range to an integer, and then discards the result in
// that case. To LLVM the result is poison, which spreads through the test that would discard it, so
// expm1(-INFINITY) would fold to anything. Frozen, it is just some number.
static void freeze(LLVMValueRef conversion)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(ir_context(conversion));
    LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(conversion));
    LLVMValueRef frozen = LLVMBuildFreeze(builder, conversion, "");
    LLVMReplaceAllUsesWith(conversion, frozen);
    LLVMSetOperand(frozen, 0, conversion);
    LLVMDisposeBuilder(builder);
}

static void freeze_conversions(LLVMValueRef function)
{
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
        if (ir_is(instruction, LLVMFPToSI) || ir_is(instruction, LLVMFPToUI))
            freeze(instruction);
}

// From OpenCL C 2.0 on, these order a work-item's accesses for those in other groups too.
static void strengthen_fences(LLVMModuleRef module)
{
    static const char *const fences[] = {"_Z9mem_fencej", "_Z14read_mem_fencej",
                                         "_Z15write_mem_fencej"};
    for (size_t i = 0; i < G_N_ELEMENTS(fences); i++) {
        LLVMValueRef fence = LLVMGetNamedFunction(module, fences[i]);
        if (!fence || !is_missing(fence))
            continue;
        LLVMValueRef full = LLVMGetNamedFunction(module, FULL_FENCE_FUNCTION);
        if (full)
            LLVMReplaceAllUsesWith(fence, full);
        else
            ir_set_name(fence, FULL_FENCE_FUNCTION);
    }
}

bool builtins_link(LLVMModuleRef module, Error *error)
{
    if (kernel_module_is_version_2(module))
        strengthen_fences(module);
    printf_calls_lower(module);
    g_autoptr(GHashTable) programs_own = g_hash_table_new(NULL, NULL);
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function))
            g_hash_table_add(programs_own, function);
    if (wants_any(module) && !link_own(module, error))
        return false;
    if (wants_any(module) && !link_libclc(module, error))
        return false;
    FOR_EACH_FUNCTION (function, module) {
        forget_nvptx(function);
        if (!g_hash_table_contains(programs_own, function))
            freeze_conversions(function);
        settle(function);
        if (g_str_has_prefix(ir_name(function), "llvm.fmuladd."))
            split_multiply_adds(function);
    }
    FOR_EACH_GLOBAL (global, module)
        settle(global);
    return true;
}
