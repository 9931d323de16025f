#include "pipeline/driver/whole_program.h"

#include "pipeline/driver/library_import.h"
#include "pipeline/driver/placeholder.h"
#include "pipeline/feedback/weights.h"
#include "support/warnings.h"
#include "target/ir/run_passes.h"
#include "target/ir/symbols.h"
#include "target/shim/modules.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/Linker.h>
#include <string.h>

// The modules so far, and options that suit them all.
typedef struct Merge {
    LLVMContextRef context;
    LLVMModuleRef module;
    ModuleOptions options;
    CodegenOptions codegen;
    const BranchCounts *profile; // the link's, or NULL
    char *scheduler;
    char *assigner;
    char *tuning; // the first module's scheduler, passes and heuristics
    Error conflict;
} Merge;

static Merge merge_begin(const WholeProgram *program)
{
    Merge merge = {.context = LLVMContextCreate(),
                   .options = {.is_c = true},
                   .codegen = program->job->kernel.codegen,
                   .profile = program->job->kernel.profile};
    merge.codegen.machine = *program->machine;
    merge.codegen.level = OPT_NONE;
    return merge;
}

static void merge_free(Merge *merge)
{
    LLVMContextDispose(merge->context);
    g_free(merge->scheduler);
    g_free(merge->assigner);
    g_free(merge->tuning);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merge, merge_free)

// A function of -O0 or -Os says so in its attributes, so the most ambitious level serves all.
static void merge_options(Merge *merge, const StoredIr *stored)
{
    static const int ambition[] = {
        [OPT_NONE] = 0, [OPT_1] = 1, [OPT_SIZE] = 2, [OPT_2] = 3, [OPT_3] = 4};
    ModuleOptions *options = &merge->options;
    if (ambition[merge->codegen.level] < ambition[OPT_2]) {
        options->vectorizers = stored->options.vectorizers;
    } else if (ambition[stored->level] >= ambition[OPT_2]) {
        options->vectorizers.loops &= stored->options.vectorizers.loops;
        options->vectorizers.slp &= stored->options.vectorizers.slp;
    }
    if (ambition[stored->level] > ambition[merge->codegen.level])
        merge->codegen.level = stored->level;
    options->is_c &= stored->options.is_c;
    options->has_lines |= stored->options.has_lines;
    options->borrows_lines |= stored->options.borrows_lines;
    options->warns |= stored->options.warns;
}

// What the link itself asks for goes first.
static void adopt_tuning(Merge *merge, const StoredIr *stored)
{
    if (!merge->codegen.scheduler)
        merge->codegen.scheduler = merge->scheduler = g_strdup(stored->scheduler);
    if (!merge->codegen.assigner)
        merge->codegen.assigner = merge->assigner = g_strdup(stored->assigner);
    stored_ir_apply_tuning(stored, &merge->codegen.passes);
}

static void merge_tuning(Merge *merge, const StoredIr *stored, const char *name)
{
    g_autofree char *tuning = g_strjoin(" ", stored->scheduler, stored->assigner, stored->disabled,
                                        stored->heuristics, NULL);
    if (!merge->tuning) {
        merge->tuning = g_steal_pointer(&tuning);
        adopt_tuning(merge, stored);
    } else if (strcmp(tuning, merge->tuning) != 0) {
        warning_at(
            (Location){name, 0},
            "its --sched, --assign, --disable or --heuristic differ from those of the first file "
            "with -flto, which hold for all; compile it without -flto to keep its own");
    }
}

// LLVM would drop an inline function that no IR calls, though machine code may.
static void keep_inline_functions(LLVMModuleRef module)
{
    ValueArray symbols = ir_module_symbols(module);
    for (int i = 0; i < symbols.count; i++) {
        if (LLVMGetLinkage(symbols.items[i]) == LLVMLinkOnceODRLinkage)
            LLVMSetLinkage(symbols.items[i], LLVMWeakODRLinkage);
        if (LLVMGetLinkage(symbols.items[i]) == LLVMLinkOnceAnyLinkage)
            LLVMSetLinkage(symbols.items[i], LLVMWeakAnyLinkage);
    }
    ARRAY_FREE(&symbols);
}

static void note_conflict(LLVMDiagnosticInfoRef diagnostic, void *conflict)
{
    char *description = LLVMGetDiagInfoDescription(diagnostic);
    error_set(conflict, EXIT_FAILED, "%s", description);
    LLVMDisposeMessage(description);
}

static bool merge_add(Merge *merge, const LinkInput *placeholder, Error *error)
{
    g_autoptr(GBytes) packed = stored_ir_of(placeholder);
    if (!packed)
        return error_at(
            error, EXIT_BAD_INPUT, (Location){placeholder->name, 0},
            "this object was compiled with -flto, but has lost its IR; compile it again");
    g_auto(StoredIr) stored = {0};
    if (!stored_ir_unpack(merge->context, &(LinkInput){placeholder->name, packed}, &stored, error))
        return false;
    merge_options(merge, &stored);
    merge_tuning(merge, &stored, placeholder->name);
    if (merge->profile)
        weigh_program(stored.module, merge->profile);
    keep_inline_functions(stored.module);
    if (!merge->module) {
        merge->module = stored.module;
        return true;
    }
    LLVMContextSetDiagnosticHandler(merge->context, note_conflict, &merge->conflict);
    if (!LLVMLinkModules2(merge->module, stored.module))
        return true;
    *error = merge->conflict;
    return false;
}

static bool is_definition(LLVMValueRef symbol)
{
    return !LLVMIsDeclaration(symbol) && !ir_is_local(symbol) &&
           LLVMGetLinkage(symbol) != LLVMAvailableExternallyLinkage &&
           LLVMGetLinkage(symbol) != LLVMAppendingLinkage;
}

// A leading byte of 1 marks a name that was given with `asm`.
static const char *linker_name(LLVMValueRef symbol)
{
    return ir_name(symbol) + (ir_name(symbol)[0] == '\1');
}

// The linker takes the first of two weak definitions, and the merged object may stand earlier than
// the files that it is made of.
static void yield_to_machine_code(LLVMModuleRef module, const LinkSurvey *survey)
{
    ValueArray symbols = ir_module_symbols(module);
    for (int i = 0; i < symbols.count; i++) {
        LLVMValueRef symbol = symbols.items[i];
        if (LLVMGetLinkage(symbol) == LLVMWeakAnyLinkage &&
            link_survey_says(survey, linker_name(symbol), SYMBOL_IS_IN_MACHINE_CODE) &&
            !link_survey_says(survey, linker_name(symbol), SYMBOL_IS_FROM_LIBRARY))
            shim_replace_by_declaration(symbol);
    }
    ARRAY_FREE(&symbols);
}

// The compiler may yet introduce a call of anything that the libraries define, and so may what that
// calls. A section of the program's own is reached through __start_NAME.
static bool is_reachable_from_outside(const WholeProgram *program, LLVMValueRef symbol)
{
    const char *section = LLVMGetSection(symbol);
    return link_survey_says(program->survey, linker_name(symbol), SYMBOL_IS_EXPOSED) ||
           libraries_define(program->libraries, linker_name(symbol)) || (section && *section);
}

static bool internalize(const WholeProgram *program, LLVMModuleRef module)
{
    bool changed = false;
    ValueArray symbols = ir_module_symbols(module);
    for (int i = 0; i < symbols.count; i++) {
        LLVMValueRef symbol = symbols.items[i];
        if (!is_definition(symbol) || is_reachable_from_outside(program, symbol))
            continue;
        LLVMSetLinkage(symbol, LLVMInternalLinkage);
        if (!LLVMIsAGlobalAlias(symbol))
            LLVMSetComdat(symbol, NULL);
        changed = true;
    }
    ARRAY_FREE(&symbols);
    return changed;
}

static GBytes *compile(const Codegen *codegen, const Merge *merge, Error *error)
{
    if (!module_optimize(codegen, merge->module, &merge->options, error) ||
        !module_lower(codegen, merge->module, error))
        return NULL;
    return codegen_emit(codegen, merge->module, OUTPUT_OBJECT, error);
}

GBytes *whole_program_compile(const WholeProgram *program, Error *error)
{
    g_auto(Merge) merge = merge_begin(program);
    const LinkSurvey *survey = program->survey;
    for (int i = 0; i < survey->objects.count; i++)
        if (is_placeholder(&survey->objects.items[i]) &&
            !merge_add(&merge, &survey->objects.items[i], error))
            return NULL;
    yield_to_machine_code(merge.module, survey);

    Codegen *codegen = codegen_create(&merge.codegen);
    pass_plugins_attach(codegen, program->job->kernel.pass_plugins);
    PassRunner *runner = codegen_runner(codegen);
    const bool optimizes = merge.codegen.level != OPT_NONE;
    PASS_RUN(runner, PASS_INTERNALIZE, ir_module_subject(merge.module),
             optimizes && !program->job->keep_unused && internalize(program, merge.module));
    PASS_RUN(runner, PASS_IMPORT_LIBRARY, ir_module_subject(merge.module),
             optimizes && import_library_functions(merge.module, program->libraries, survey,
                                                   pass_heuristics(runner)));
    GBytes *object = compile(codegen, &merge, error);
    codegen_free(codegen);
    return object;
}

GBytes *whole_program_compile_apart(const WholeProgram *program, const LinkInput *placeholder,
                                    Error *error)
{
    g_auto(Merge) merge = merge_begin(program);
    if (!merge_add(&merge, placeholder, error))
        return NULL;
    Codegen *codegen = codegen_create(&merge.codegen);
    pass_plugins_attach(codegen, program->job->kernel.pass_plugins);
    GBytes *object = compile(codegen, &merge, error);
    codegen_free(codegen);
    return object;
}
