#include "pipeline/kernel/kernel_source.h"

#include "pipeline/kernel/ir_input.h"
#include "support/file.h"
#include "target/ir/ir.h"
#include "target/ir/markers.h"
#include "target/shim/shim.h"
#include "vectorize/kernel/call_graph.h"
#include "vectorize/kernel/work_item.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <string.h>

enum { MAX_IR_SIZE = 1 << 28 };

static void ignore_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *context)
{
    (void)diagnostic;
    (void)context;
}

static LLVMModuleRef read_bitcode(LLVMContextRef context, const KernelSource *source, Error *error)
{
    size_t size;
    const char *bytes = g_bytes_get_data(source->bitcode, &size);
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(bytes, size, "", false);
    // Without a handler, LLVM ends the process on bad bitcode.
    LLVMContextSetDiagnosticHandler(context, ignore_diagnostic, NULL);
    LLVMModuleRef module = NULL;
    bool damaged = LLVMParseBitcodeInContext2(context, buffer, &module) ||
                   LLVMVerifyModule(module, LLVMReturnStatusAction, NULL);
    LLVMContextSetDiagnosticHandler(context, NULL, NULL);
    LLVMDisposeMemoryBuffer(buffer);
    if (!damaged)
        return module;
    error_at(error, EXIT_BAD_INPUT, (Location){source->path, 0},
             "the compiled program is damaged; build it again from its source");
    return NULL;
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

bool kernel_source_is_ir(const char *path)
{
    return has_extension(path, ".ll") || has_extension(path, ".bc");
}

static bool names_ir_file(const KernelSource *source)
{
    return !source->text && kernel_source_is_ir(source->path);
}

static GBytes *read_ir_text(const char *path, Error *error)
{
    g_autofree char *text = file_read_text(path, MAX_IR_SIZE, error);
    return text && ir_input_check_nesting(path, text, error) ? g_bytes_new(text, strlen(text))
                                                             : NULL;
}

static LLVMModuleRef read_ir_file(LLVMContextRef context, const char *path, Error *error)
{
    g_autoptr(GBytes) contents = has_extension(path, ".ll") ? read_ir_text(path, error)
                                                            : file_read(path, MAX_IR_SIZE, error);
    LLVMModuleRef module = contents ? ir_input_parse(context, path, contents, error) : NULL;
    if (module)
        LLVMSetDataLayout(module, TARGET_DATA_LAYOUT); // the arguments are laid out by it
    else
        error->status = EXIT_BAD_INPUT;
    return module;
}

static Source front_end_source(const KernelSource *source, const char *const *options)
{
    return (Source){source->path, source->text,    LANGUAGE_OPENCL,
                    options,      source->headers, source->header_count};
}

LLVMModuleRef kernel_source_read(LLVMContextRef context, const KernelSource *source, GString *log,
                                 Error *error)
{
    if (source->bitcode)
        return read_bitcode(context, source, error);
    if (names_ir_file(source))
        return read_ir_file(context, source->path, error);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (source->options)
        g_strv_builder_addv(builder, (const char **)source->options);
    // Last, so that -g adds no variables: their scopes would not survive the cutting into regions.
    g_strv_builder_add(builder, "-gline-tables-only");
    g_auto(GStrv) options = g_strv_builder_end(builder);
    Source input = front_end_source(source, (const char *const *)options);
    LLVMModuleRef module = frontend_compile(context, &input, log, error);
    // The mark stays in a program binary.
    if (module && g_strv_contains(input.options, "-cl-opt-disable"))
        LLVMAddNamedMetadataOperand(
            module, UNOPTIMIZED_METADATA,
            LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, NULL, 0)));
    return module;
}

static bool may_include(const KernelSource *source)
{
    for (const char *const *word = source->options; word && *word; word++)
        if (strstr(*word, "-include") || strstr(*word, "-imacros"))
            return true;
    g_autofree char *read = NULL;
    if (!source->text && !g_file_get_contents(source->path, &read, NULL, NULL))
        return false;
    return strstr(source->text ? source->text : read, "include") != NULL;
}

// The preprocessor writes `# 1 "path" 1` on entering a file, and adds a 3 for its own headers.
static void add_headers(const KernelSource *source, GPtrArray *paths)
{
    Error ignored;
    g_autoptr(GString) log = g_string_new(NULL);
    Source input = front_end_source(source, source->options);
    g_autofree char *text = frontend_preprocess(&input, log, &ignored);
    g_autoptr(GRegex) marker =
        g_regex_new("^# 1 \"(.*)\" 1$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(marker, text ? text : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *escaped = g_match_info_fetch(match, 1);
        g_autofree char *path = g_strcompress(escaped);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
}

char **kernel_source_inputs(const KernelSource *source)
{
    GPtrArray *paths = g_ptr_array_new();
    if (!source->bitcode && !source->text)
        g_ptr_array_add(paths, g_strdup(source->path));
    if (!source->bitcode && !names_ir_file(source) && may_include(source))
        add_headers(source, paths);
    g_ptr_array_add(paths, NULL);
    return (char **)g_ptr_array_free(paths, false);
}

char *kernel_source_with_headers(const KernelSource *source)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (source->options)
        g_strv_builder_addv(builder, (const char **)source->options);
    g_strv_builder_add(builder, "-frewrite-includes");
    g_auto(GStrv) options = g_strv_builder_end(builder);
    const Source input = front_end_source(source, (const char *const *)options);
    Error ignored;
    g_autofree char *text = frontend_preprocess(&input, NULL, &ignored);
    // Clang's own header comes first, and line markers would name files that are not there.
    g_autofree char *first_line = g_strdup_printf("# 1 \"%s\"", source->path);
    const char *start = text ? strstr(text, first_line) : NULL;
    g_autoptr(GRegex) marker =
        g_regex_new("^# \\d+ \".*\"( \\d)*\\R", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return start ? g_regex_replace_literal(marker, start, -1, 0, "", 0, NULL) : NULL;
}

void kernel_source_keep_only(LLVMModuleRef module, const char *kernel)
{
    CallGraph graph = call_graph_from(LLVMGetNamedFunction(module, kernel));
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function) && !pointer_set_has(&graph.reached, function))
            shim_delete_body(function);
    call_graph_free(&graph);
}

char **kernel_source_own_declarations(LLVMModuleRef module)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    FOR_EACH_FUNCTION (function, module)
        if (LLVMIsDeclaration(function) && !g_str_has_prefix(ir_name(function), "llvm.") &&
            !work_item_is_special(function) && !g_str_has_prefix(ir_name(function), "__"))
            g_strv_builder_add(names, ir_name(function));
    return g_strv_builder_end(names);
}

bool kernel_source_check_defined(LLVMModuleRef module, char **declarations, Error *error)
{
    for (char **name = declarations; *name; name++) {
        LLVMValueRef function = LLVMGetNamedFunction(module, *name);
        LLVMUseRef use = function && LLVMIsDeclaration(function) ? LLVMGetFirstUse(function) : NULL;
        if (use && LLVMIsAInstruction(LLVMGetUser(use)))
            return error_at(
                error, EXIT_FAILED, ir_location(LLVMGetUser(use)),
                "'%s' is called but never defined; add its body, or if it has one, make "
                "it 'static inline' instead of 'inline'",
                *name);
    }
    return true;
}

static Location first_use_of(LLVMValueRef symbol)
{
    while (LLVMGetFirstUse(symbol) && !LLVMIsAInstruction(symbol) &&
           !LLVMIsAGlobalValue(LLVMGetUser(LLVMGetFirstUse(symbol))))
        symbol = LLVMGetUser(LLVMGetFirstUse(symbol));
    return LLVMIsAInstruction(symbol) ? ir_location(symbol) : (Location){0};
}

// By the names that Clang gives their functions; NULL if the device has it.
static const char *absent_feature_of(const char *function)
{
    static const struct {
        const char *pattern;
        const char *feature;
    } absent[] = {{"__*_pipe*", "pipes"},
                  {"__get_pipe_*", "pipes"},
                  {"__enqueue_kernel_*", "device-side enqueue"},
                  {"__get_kernel_*_impl", "device-side enqueue"},
                  {"_Z*ocl_clkevent*", "device-side enqueue"},
                  {"_Z*ocl_image*_rw*", "read_write images"}};
    for (size_t i = 0; i < G_N_ELEMENTS(absent); i++)
        if (g_pattern_match_simple(absent[i].pattern, function))
            return absent[i].feature;
    return NULL;
}

bool kernel_source_check_features(LLVMModuleRef module, Error *error)
{
    FOR_EACH_FUNCTION (function, module) {
        const char *feature = LLVMIsDeclaration(function) && LLVMGetFirstUse(function)
                                  ? absent_feature_of(ir_name(function))
                                  : NULL;
        if (feature)
            return error_at(error, EXIT_FAILED, first_use_of(function),
                            "this needs %s, which the device does not have", feature);
    }
    FOR_EACH_GLOBAL (variable, module)
        if (LLVMIsDeclaration(variable) && LLVMGetFirstUse(variable) &&
            LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) == ADDRESS_SPACE_GLOBAL)
            return error_at(error, EXIT_FAILED, first_use_of(variable),
                            "the variable '%s' is used but never defined; define it in this file, "
                            "or link the file that does with clLinkProgram",
                            ir_name(variable));
    return true;
}
