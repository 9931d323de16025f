#include "pipeline/builtins/builtins.h"
#include "target/frontend/frontend.h"
#include "target/ir/ir.h"
#include "target/shim/shim.h"

#include <criterion/criterion.h>
#include <llvm-c/Analysis.h>
#include <string.h>

static LLVMContextRef context;

static void set_up(void)
{
    context = LLVMContextCreate();
}

static void tear_down(void)
{
    LLVMContextDispose(context);
}

TestSuite(builtins, .init = set_up, .fini = tear_down);

static LLVMModuleRef compile(const char *text, const char *const *options)
{
    const Source source = {
        .path = "test.cl", .text = text, .language = LANGUAGE_OPENCL, .options = options};
    Error error;
    LLVMModuleRef module = frontend_compile(context, &source, NULL, &error);
    cr_assert_not_null(module, "%s", error.message);
    return module;
}

// The names of the functions that are still called but not defined, each followed by a space.
static char *link_and_list_missing(LLVMModuleRef module)
{
    Error error;
    cr_assert(builtins_link(module, &error), "%s", error.message);
    cr_assert_not(LLVMVerifyModule(module, LLVMPrintMessageAction, NULL));
    GString *missing = g_string_new(NULL);
    FOR_EACH_FUNCTION (function, module)
        if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) &&
            !LLVMGetIntrinsicID(function))
            g_string_append_printf(missing, "%s ", ir_name(function));
    return g_string_free(missing, FALSE);
}

// Clang's full header, with a body for each prototype so that it reaches the IR.
static LLVMModuleRef compile_every_prototype(void)
{
    const char *const options[] = {"-cl-no-stdinc", "-w", "-P", "-O0", NULL};
    const Source header = {.path = "test.cl",
                           .text = "#include <opencl-c.h>",
                           .language = LANGUAGE_OPENCL,
                           .options = options};
    Error error;
    g_autofree char *text = frontend_preprocess(&header, NULL, &error);
    cr_assert_not_null(text, "%s", error.message);
    g_autoptr(GRegex) prototype = g_regex_new("(overloadable[^;]*\\));", G_REGEX_RAW, 0, NULL);
    g_autofree char *defined = g_regex_replace(prototype, text, -1, 0, "\\1 {}", 0, NULL);
    const char *const lenient[] = {"-cl-no-stdinc", "-w", "-Wno-return-type", "-O0", NULL};
    return compile(defined, lenient);
}

Test(builtins, every_function_of_the_language_is_defined)
{
    LLVMModuleRef module = compile_every_prototype();
    int count = 0;
    FOR_EACH_FUNCTION (function, module) {
        shim_delete_body(function);
        LLVMSetInitializer(LLVMAddGlobal(module, LLVMTypeOf(function), "use"), function);
        count++;
    }
    cr_assert_gt(count, 9000);
    g_autofree char *missing = link_and_list_missing(module);
    cr_assert_str_eq(missing, "_Z12get_work_dimv _Z15get_global_sizej _Z13get_global_idj "
                              "_Z14get_local_sizej _Z12get_local_idj _Z14get_num_groupsj "
                              "_Z12get_group_idj _Z17get_global_offsetj _Z7barrierj ");
}

// Kernels get their declarations from Clang's tables, which spell a few of them differently.
Test(builtins, calls_as_kernels_make_them_are_defined)
{
    LLVMModuleRef module =
        compile("kernel void k(global float4 *g, local float4 *l, read_only image2d_t image) {\n"
                "    const sampler_t sampler = CLK_FILTER_LINEAR;\n"
                "    event_t event = async_work_group_copy(l, g, 4, 0);\n"
                "    wait_group_events(1, &event);\n"
                "    float4 whole;\n"
                "    g[get_global_id(0)] = fract(read_imagef(image, sampler, l->xy), &whole);\n"
                "    printf(\"%v4hlf\", whole);\n"
                "}\n",
                NULL);
    g_autofree char *missing = link_and_list_missing(module);
    g_auto(GStrv) names = g_strsplit(g_strchomp(missing), " ", -1);
    const char *const expected[] = {"_Z13get_global_idj", "_Z12get_local_idj", "_Z7barrierj",
                                    "__opencl_printf", NULL};
    for (char **name = names; *name; name++)
        cr_expect(g_strv_contains(expected, *name), "%s is not defined", *name);
    cr_assert_eq(g_strv_length(names), 4);
}

Test(builtins, only_what_is_used_is_linked_and_it_is_internal)
{
    LLVMModuleRef module = compile("int f(int a, int b) { return mul24(a, min(a, b)); }", NULL);
    g_autofree char *missing = link_and_list_missing(module);
    cr_assert_str_empty(missing);
    int internal = 0;
    FOR_EACH_FUNCTION (function, module)
        internal += LLVMGetLinkage(function) == LLVMInternalLinkage;
    cr_assert_eq(internal, 2);
}

Test(builtins, a_programs_own_definition_wins)
{
    LLVMModuleRef module =
        compile("__attribute__((overloadable)) int min(int a, int b) { return 77; }\n"
                "int f(int a) { return min(a, max(a, 1)); }",
                NULL);
    g_autofree char *missing = link_and_list_missing(module);
    char *text = LLVMPrintValueToString(LLVMGetNamedFunction(module, "_Z3minii"));
    cr_expect_not_null(strstr(text, "ret i32 77"));
    LLVMDisposeMessage(text);
}
