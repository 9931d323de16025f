// The way of each language through the compiler.
#include "pipeline/driver/translate.h"

#include "pipeline/driver/loop_requests.h"
#include "pipeline/driver/placeholder.h"
#include "pipeline/feedback/probes.h"
#include "pipeline/feedback/weights.h"
#include "pipeline/kernel/ir_input.h"
#include "support/file.h"
#include "target/frontend/frontend.h"
#include "target/ir/operation_calls.h"
#include "target/ir/serialize.h"
#include "target/match/bind.h"

#include <stdio.h>
#include <string.h>

enum { MAX_INPUT_SIZE = 1 << 30 };

typedef struct Translation {
    const DriverJob *job;
    const Codegen *codegen;
    const char *path; // as messages show it
    const char *text;
    const char *output;
    bool is_c;
    bool is_repeated;
    bool borrows_lines; // it has line tables only for the optimizer's messages
} Translation;

static GBytes *text_bytes(char *text)
{
    return text ? g_bytes_new_take(text, strlen(text)) : NULL;
}

char *path_with_suffix(const char *path, const char *suffix)
{
    const char *dot = strrchr(path, '.');
    const int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
    return g_strdup_printf("%.*s%s", stem, path, suffix);
}

static bool has_option(const GPtrArray *options, const char *name)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)options, name, g_str_equal, NULL);
}

// Clang is not told of the output, so the names that cc derives from it are spelled out.
static void add_depends_options(const Translation *translation, GStrvBuilder *options)
{
    const GPtrArray *given = translation->job->clang_options;
    if (translation->job->depends && !has_option(given, "-MF")) {
        g_autofree char *path = path_with_suffix(translation->output, ".d");
        g_strv_builder_add_many(options, "-MF", path, NULL);
    }
    if (translation->job->depends && !has_option(given, "-MT") && !has_option(given, "-MQ"))
        g_strv_builder_add_many(options, "-MQ", translation->output, NULL);
    if (translation->job->depends_only && translation->job->output && !has_option(given, "-MF"))
        g_strv_builder_add_many(options, "-MF", translation->job->output, NULL);
}

static char **clang_options(const Translation *translation, Language language)
{
    static const char *const levels[] = {
        [OPT_NONE] = "-O0", [OPT_1] = "-O1", [OPT_2] = "-O2", [OPT_3] = "-O3", [OPT_SIZE] = "-Os"};
    const DriverJob *job = translation->job;
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    if (language != LANGUAGE_OPENCL) {
        g_strv_builder_add(options, levels[job->kernel.codegen.level]);
        if (job->line_tables || translation->borrows_lines)
            g_strv_builder_add(options, "-gline-tables-only");
    }
    for (guint i = 0; i < job->clang_options->len; i++) {
        const char *option = job->clang_options->pdata[i];
        // One command may compile a host program and its kernels.
        if (!g_str_has_prefix(option, language == LANGUAGE_OPENCL ? "-std=" : "-cl-"))
            g_strv_builder_add(options, option);
    }
    add_depends_options(translation, options);
    if (language != LANGUAGE_OPENCL || job->stage <= STAGE_CHECK)
        add_operation_macros(options, job->kernel.codegen.machine.operations);
    if (language != LANGUAGE_OPENCL && job->standard_headers) {
        g_autofree char *headers = file_installed_path("share/slotwise/include");
        g_strv_builder_add_many(options, "-idirafter", headers, NULL);
    }
    return g_strv_builder_end(options);
}

// Runs Clang to IR if there is a context, and otherwise to preprocessed text.
static bool run_clang(const Translation *translation, Language language, LLVMContextRef context,
                      LLVMModuleRef *module, char **text, Error *error)
{
    g_auto(GStrv) options = clang_options(translation, language);
    const Source source = {.path = translation->path,
                           .text = translation->text,
                           .language = language,
                           .options = (const char *const *)options};
    g_autoptr(GString) log = g_string_new(NULL);
    const bool ok = context ? (*module = frontend_compile(context, &source, log, error)) != NULL
                            : (*text = frontend_preprocess(&source, log, error)) != NULL;
    if (!translation->is_repeated && !translation->job->is_silent)
        fputs(log->str, stderr);
    return ok;
}

static char *preprocess(const Translation *translation, Language language, Error *error)
{
    char *text = NULL;
    run_clang(translation, language, NULL, NULL, &text, error);
    return text;
}

static ModuleOptions module_options(const Translation *translation)
{
    const DriverJob *job = translation->job;
    return (ModuleOptions){.vectorizers = job->vectorizers,
                           .is_c = translation->is_c,
                           .has_lines = job->line_tables,
                           .borrows_lines = translation->borrows_lines,
                           // At -O0, the front end has warned.
                           .warns = job->kernel.codegen.level != OPT_NONE &&
                                    !has_option(job->clang_options, "-w") &&
                                    !has_option(job->clang_options, "-Wno-pass-failed")};
}

static GBytes *compile_to_object(const Translation *translation, LLVMModuleRef module,
                                 const ModuleOptions *options, bool waits_for_link, Error *error)
{
    const Codegen *codegen = translation->codegen;
    codegen_adopt(codegen, module);
    g_autoptr(GBytes) packed = stored_ir_pack(module, options, codegen_options(codegen));
    if (waits_for_link)
        return placeholder_emit(codegen, module, packed, error);
    if (!module_optimize(codegen, module, options, error) || !module_lower(codegen, module, error))
        return NULL;
    stored_ir_attach(module, packed);
    return codegen_emit(codegen, module, OUTPUT_OBJECT, error);
}

static GBytes *compile_module(const Translation *translation, LLVMModuleRef module, Error *error)
{
    const DriverJob *job = translation->job;
    const Codegen *codegen = translation->codegen;
    if (job->stage == STAGE_CHECK)
        return g_bytes_new(NULL, 0);
    settle_operation_calls(module);
    const ModuleOptions options = module_options(translation);
    const bool waits_for_link = job->lto == LTO_WANTED && placeholder_can_stand_for(module);
    if (job->kernel.counts_branches)
        insert_probes(module);
    else if (job->kernel.profile)
        weigh_program(module, job->kernel.profile);
    if (job->stage != STAGE_ASSEMBLY && !job->emit_llvm)
        return compile_to_object(translation, module, &options, waits_for_link, error);
    if (!module_optimize(codegen, module, &options, error))
        return NULL;
    if (job->emit_llvm)
        return job->stage == STAGE_ASSEMBLY ? ir_module_text(module) : ir_module_bitcode(module);
    return module_lower(codegen, module, error)
               ? codegen_emit(codegen, module, OUTPUT_ASSEMBLY, error)
               : NULL;
}

static GBytes *compile_source(Translation *translation, Language language, Error *error)
{
    if (translation->job->stage == STAGE_PREPROCESS)
        return text_bytes(preprocess(translation, language, error));
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = NULL;
    translation->borrows_lines = translation->job->shows_remarks;
    bool ok = run_clang(translation, language, context, &module, NULL, error);
    if (ok && !translation->job->line_tables && !translation->borrows_lines &&
        loop_requests_exist(module)) {
        LLVMDisposeModule(module);
        translation->borrows_lines = translation->is_repeated = true;
        ok = run_clang(translation, language, context, &module, NULL, error);
    }
    translation->is_c = language == LANGUAGE_C;
    GBytes *result = ok ? compile_module(translation, module, error) : NULL;
    LLVMContextDispose(context);
    return result;
}

static GBytes *compile_ir(const Translation *translation, GBytes *contents, Error *error)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module = ir_input_parse(context, translation->path, contents, error);
    GBytes *result = module ? compile_module(translation, module, error) : NULL;
    LLVMContextDispose(context);
    return result;
}

static GBytes *compile_kernels(Translation *translation, Error *error)
{
    const DriverJob *job = translation->job;
    if (job->stage <= STAGE_CHECK)
        return compile_source(translation, LANGUAGE_OPENCL, error);

    g_auto(GStrv) words = clang_options(translation, LANGUAGE_OPENCL);
    const KernelSource source = {.path = translation->path,
                                 .text = translation->text,
                                 .options = (const char *const *)words};
    KernelOptions options = job->kernel;
    options.codegen.level = job->kernel_level;
    if (job->stage == STAGE_ASSEMBLY)
        options.output = job->emit_llvm ? KERNEL_OUTPUT_IR : KERNEL_OUTPUT_ASSEMBLY;
    else
        options.output = job->emit_llvm ? KERNEL_OUTPUT_PARSED : KERNEL_OUTPUT_OBJECT;
    KernelProgram program;
    const bool ok = kernel_compile(&source, &options, &program, error);
    if (!job->is_silent)
        fputs(program.log, stderr);
    GBytes *result = ok ? g_bytes_ref(program.code) : NULL;
    kernel_program_free(&program);
    return result;
}

static GBytes *assemble(const Translation *translation, bool has_macros, Error *error)
{
    g_autofree char *text = has_macros ? preprocess(translation, LANGUAGE_ASSEMBLY, error)
                                       : g_strdup(translation->text);
    if (!text || translation->job->stage == STAGE_PREPROCESS ||
        translation->job->stage == STAGE_ASSEMBLY)
        return text_bytes(g_steal_pointer(&text));
    return codegen_assemble(translation->codegen, translation->path, text, error);
}

static bool is_bitcode(GBytes *contents)
{
    size_t size;
    const char *data = g_bytes_get_data(contents, &size);
    return size >= 4 &&
           (memcmp(data, "BC\xc0\xde", 4) == 0 || memcmp(data, "\xde\xc0\x17\x0b", 4) == 0);
}

GBytes *translate_input(const DriverJob *job, const Codegen *codegen, const DriverInput *input,
                        const char *output, Error *error)
{
    const bool from_stdin = strcmp(input->path, "-") == 0;
    Translation translation = {.job = job,
                               .codegen = codegen,
                               .path = from_stdin ? "<stdin>" : input->path,
                               .output = output};
    g_autoptr(GBytes) contents =
        file_read(from_stdin ? "/dev/stdin" : input->path, MAX_INPUT_SIZE, error);
    if (!contents || input->kind == INPUT_OBJECT)
        return g_steal_pointer(&contents);
    if (input->kind == INPUT_IR && is_bitcode(contents))
        return compile_ir(&translation, contents, error);

    g_autofree char *text = file_decode_text(translation.path, contents, error);
    if (!text)
        return NULL;
    translation.text = text;
    switch (input->kind) {
    case INPUT_C:
        return compile_source(&translation, LANGUAGE_C, error);
    case INPUT_CXX:
        return compile_source(&translation, LANGUAGE_CXX, error);
    case INPUT_OPENCL:
        return compile_kernels(&translation, error);
    case INPUT_IR: {
        g_autoptr(GBytes) clean = g_bytes_new_static(text, strlen(text));
        return ir_input_check_nesting(translation.path, text, error)
                   ? compile_ir(&translation, clean, error)
                   : NULL;
    }
    default:
        if (!ir_input_check_nesting(translation.path, text, error))
            return NULL;
        return assemble(&translation, input->kind == INPUT_ASSEMBLY_WITH_MACROS, error);
    }
}
