#include "target/frontend/frontend.h"

#include <criterion/criterion.h>
#include <string.h>

static Error error;

static bool compiles(Source source, GString *log)
{
    LLVMContextRef context = LLVMContextCreate();
    const bool ok = frontend_compile(context, &source, log, &error) != NULL;
    LLVMContextDispose(context);
    return ok;
}

static void expect_compiles(Language language, const char *text)
{
    cr_expect(compiles((Source){.path = "test", .text = text, .language = language}, NULL), "%s",
              error.message);
}

Test(frontend, c_types_are_those_of_the_abi)
{
    expect_compiles(LANGUAGE_C,
                    "#include <stdint.h>\n"
                    "_Static_assert(_Generic((int32_t)0, int: 1) && (char)-1 < 0, \"\");\n"
                    "_Static_assert(sizeof(long) == 4 && sizeof(void *) == 4, \"\");\n"
                    "_Static_assert(sizeof(long double) == 8 && _Alignof(long long) == 8, \"\");\n"
                    "_Static_assert(__atomic_always_lock_free(8, 0), \"\");\n");
}

Test(frontend, opencl_types_are_those_of_the_host)
{
    expect_compiles(LANGUAGE_OPENCL,
                    "_Static_assert(sizeof(long) == 8 && sizeof(size_t) == 4, \"\");\n"
                    "_Static_assert(_Alignof(double16) == 128 && sizeof(int3) == 16, \"\");\n");
}

Test(frontend, the_macros_say_little_endian)
{
    expect_compiles(LANGUAGE_C, "_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, \"\");");
    expect_compiles(LANGUAGE_OPENCL, "_Static_assert(__ENDIAN_LITTLE__, \"\");");
}

Test(frontend, inline_assembly_knows_our_registers_only)
{
    expect_compiles(LANGUAGE_C, "typedef int V __attribute__((vector_size(16)));\n"
                                "void f(V v, int *p) { asm(\"\" : \"+v\"(v) : \"r\"(p), \"i\"(1), "
                                "\"m\"(*p) : \"r31\", \"v31\", \"lr\", \"fp\"); }");
    cr_assert_not(
        compiles((Source){.path = "a.c", .text = "void f(void) { asm(\"\" ::: \"r32\"); }"}, NULL));
    cr_assert_not_null(strstr(error.message, "unknown register name 'r32'"));
}

Test(frontend, an_error_names_its_line_and_a_warning_goes_to_the_log)
{
    g_autoptr(GString) log = g_string_new(NULL);
    cr_assert_not(compiles((Source){.path = "a.c", .text = "#warning hm\nint x = ;"}, log));
    cr_assert_eq(error.status, EXIT_FAILED);
    cr_assert_not_null(strstr(log->str, "a.c:1:2: warning: hm"));
    cr_assert_not_null(strstr(log->str, "a.c:2:9: error: expected expression"));
}

Test(frontend, a_bad_option_or_a_missing_file_is_bad_input)
{
    const char *const options[] = {"-fno-such-thing", NULL};
    cr_assert_not(compiles((Source){.path = "a.c", .text = "", .options = options}, NULL));
    cr_assert_eq(error.status, EXIT_BAD_INPUT);
    cr_assert_not_null(strstr(error.message, "-fno-such-thing"));

    cr_assert_not(compiles((Source){.path = "/no/such/file.c"}, NULL));
    cr_assert_eq(error.status, EXIT_BAD_INPUT);
}

Test(frontend, headers_in_memory_are_found)
{
    const SourceHeader headers[] = {{"lib/size.h", "#define SIZE 7\n"}};
    const char *const options[] = {"-P", NULL};
    const Source source = {.path = "a.cl",
                           .text = "#include \"lib/size.h\"\nSIZE",
                           .language = LANGUAGE_C,
                           .options = options,
                           .headers = headers,
                           .header_count = 1};
    g_autofree char *text = frontend_preprocess(&source, NULL, &error);
    cr_assert_not_null(text, "%s", error.message);
    cr_assert_str_eq(g_strstrip(text), "7");
}

static char *repeated(const char *before, const char *each, int count, const char *after)
{
    GString *text = g_string_new(before);
    for (int i = 0; i < count; i++)
        g_string_append(text, each);
    return g_string_free(g_string_append(text, after), FALSE);
}

Test(frontend, deep_nesting_compiles_up_to_a_limit)
{
    g_autofree char *deep = repeated("int f(int x) { return ", "~", 5000, "x; }");
    expect_compiles(LANGUAGE_C, deep);

    g_autofree char *deeper = repeated("int f(int x) {\nreturn ", "~\n", 1000000, "x; }");
    cr_assert_not(compiles((Source){.path = "a.c", .text = deeper}, NULL));
    cr_assert_not_null(strstr(error.message, "nests too deeply"), "%s", error.message);
}
