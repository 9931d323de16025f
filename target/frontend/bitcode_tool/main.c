// The build's compiler for code that runs on the core: many sources to machine-neutral bitcode, in
// one process. cmake/CoreLibraries.cmake calls it.
#include "support/file.h"
#include "target/frontend/frontend.h"

#include <llvm-c/BitWriter.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>
#include <string.h>

#define USAGE                                                                                      \
    "usage: build_bitcode members|module OUTPUT PASSES FOLDER SOURCE... -- CLANG-OPTION...\n"      \
    "  members  writes FOLDER/SOURCE.bc for each source, and lists them in FOLDER/members.txt\n"   \
    "  module   links all the sources into OUTPUT\n"                                               \
    "Both write what OUTPUT depends on to FOLDER/depends.d."

enum { FIRST_SOURCE = 5, MAX_DEPENDS_SIZE = 1 << 24 };

typedef struct Build {
    const char *output;
    const char *passes;
    const char *folder;
    char **sources;
    int source_count;
    char **options;
    GString *depends;
} Build;

static LLVMModuleRef compile(const Build *build, LLVMContextRef context, const char *path,
                             Error *error)
{
    g_autofree char *depends_path = g_build_filename(build->folder, "source.d", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)build->options);
    g_strv_builder_add_many(builder, "-MD", "-MF", depends_path, "-MQ", build->output, NULL);
    g_auto(GStrv) options = g_strv_builder_end(builder);

    const Source source = {.path = path,
                           .language = g_str_has_suffix(path, ".cl") ? LANGUAGE_OPENCL : LANGUAGE_C,
                           .options = (const char *const *)options};
    g_autoptr(GString) log = g_string_new(NULL);
    LLVMModuleRef module = frontend_compile(context, &source, log, error);
    fputs(log->str, stderr);
    if (!module)
        return NULL;
    g_autofree char *depends = file_read_text(depends_path, MAX_DEPENDS_SIZE, error);
    if (!depends)
        return NULL;
    g_string_append(build->depends, depends);
    return module;
}

static bool optimize_and_write(const Build *build, LLVMModuleRef module, const char *path,
                               Error *error)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    // Only the machine's own cost model can decide on these.
    LLVMPassBuilderOptionsSetLoopVectorization(options, false);
    LLVMPassBuilderOptionsSetSLPVectorization(options, false);
    LLVMErrorRef failure = LLVMRunPasses(module, build->passes, NULL, options);
    LLVMDisposePassBuilderOptions(options);
    if (failure) {
        char *cause = LLVMGetErrorMessage(failure);
        error_set(error, EXIT_BAD_INPUT, "%s", cause);
        LLVMDisposeErrorMessage(cause);
        return false;
    }
    return LLVMWriteBitcodeToFile(module, path) == 0 ||
           error_at(error, EXIT_BAD_INPUT, (Location){path, 0}, "cannot write it");
}

static bool write_text(const Build *build, const char *name, const GString *text, Error *error)
{
    g_autofree char *path = g_build_filename(build->folder, name, NULL);
    return file_write(path, text->str, text->len, error);
}

static bool build_members(const Build *build, Error *error)
{
    g_autoptr(GString) members = g_string_new(NULL);
    for (int i = 0; i < build->source_count; i++) {
        g_autofree char *name = g_path_get_basename(build->sources[i]);
        g_autofree char *line = g_strdup_printf("./%s.bc\n", name);
        if (strstr(members->str, line))
            return error_at(error, EXIT_BAD_INPUT, (Location){build->sources[i], 0},
                            "the library has another source of this name");
        g_string_append(members, line);

        g_autofree char *path = g_strdup_printf("%s/%s.bc", build->folder, name);
        LLVMContextRef context = LLVMContextCreate();
        LLVMModuleRef module = compile(build, context, build->sources[i], error);
        const bool ok = module && optimize_and_write(build, module, path, error);
        LLVMContextDispose(context);
        if (!ok)
            return false;
    }
    return write_text(build, "members.txt", members, error);
}

static bool build_module(const Build *build, Error *error)
{
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef whole = compile(build, context, build->sources[0], error);
    bool ok = whole != NULL;
    for (int i = 1; ok && i < build->source_count; i++) {
        LLVMModuleRef part = compile(build, context, build->sources[i], error);
        ok = part && (!LLVMLinkModules2(whole, part) ||
                      error_at(error, EXIT_FAILED, (Location){build->sources[i], 0},
                               "it does not link with the sources before it"));
    }
    ok = ok && optimize_and_write(build, whole, build->output, error);
    LLVMContextDispose(context);
    return ok;
}

int main(int argc, char **argv)
{
    int separator = FIRST_SOURCE + 1;
    while (separator < argc && strcmp(argv[separator], "--") != 0)
        separator++;
    if (separator >= argc) {
        fputs(USAGE "\n", stderr);
        return EXIT_BAD_INPUT;
    }
    g_autoptr(GString) depends = g_string_new(NULL);
    const Build build = {.output = argv[2],
                         .passes = argv[3],
                         .folder = argv[4],
                         .sources = argv + FIRST_SOURCE,
                         .source_count = separator - FIRST_SOURCE,
                         .options = argv + separator + 1,
                         .depends = depends};
    Error error;
    const bool built = strcmp(argv[1], "module") == 0 ? build_module(&build, &error)
                                                      : build_members(&build, &error);
    return built && write_text(&build, "depends.d", depends, &error) ? EXIT_OK
                                                                     : error_report(&error);
}
