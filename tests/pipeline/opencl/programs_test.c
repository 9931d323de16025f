// Building, linking and saving programs, and what is refused.
#include "tests/pipeline/opencl/fixture.h"

#include <glib.h>
#include <string.h>

PLATFORM_SUITE(programs);

static void expect_refused(const char *source, const char *options, cl_int code,
                           const char *pattern)
{
    cl_program program = program_from(source);
    cl_int status;
    EXPECT_STATUS(clBuildProgram(program, 0, NULL, options, NULL, NULL), code);
    cr_expect(g_regex_match_simple(pattern, build_log(program), 0, 0), "the log is: %s",
              build_log(program));
    cr_expect_null(clCreateKernel(program, "k", &status));
    EXPECT_STATUS(status, CL_INVALID_PROGRAM_EXECUTABLE);
    clReleaseProgram(program);
}

static void expect_to_add(cl_kernel kernel, cl_int added)
{
    cl_mem values = counting_buffer(8);
    set_memory(kernel, 0, values);
    set_int(kernel, 1, 100);
    EXPECT_SUCCESS(launch(kernel, 8, 4));
    cr_expect_eq(read_int(values, 7), 7 + added);
    clReleaseMemObject(values);
    clReleaseKernel(kernel);
}

Test(programs, the_log_says_why_a_build_failed)
{
    expect_refused("kernel void k(global int *a)\n{ a[0] = b; }", "", CL_BUILD_PROGRAM_FAILURE,
                   ":2:10: error: use of undeclared identifier 'b'");
    expect_refused("int f(int n)\n{ return n ? f(n - 1) + f(n / 2) : 1; }\n"
                   "kernel void k(global int *a) { a[0] = f(a[1]); }",
                   "", CL_BUILD_PROGRAM_FAILURE, ":2: error: .*recursi");
    expect_refused("int f(int);\nkernel void k(global int *a) { a[0] = f(1); }", "",
                   CL_BUILD_PROGRAM_FAILURE, ":2: error: 'f' is called but never defined");
    expect_refused("kernel void k() {}", "--fast", CL_INVALID_BUILD_OPTIONS, "'--fast' is not");
    expect_refused("kernel void k() {}", "-cl-nonsense", CL_INVALID_BUILD_OPTIONS, "-cl-nonsense");
    expect_refused("kernel void k() {}", "-cl-std=CL2.2", CL_INVALID_BUILD_OPTIONS,
                   "OpenCL C 1.0 to 1.2, 2.0 and 3.0");
}

Test(programs, the_host_outlives_a_crash_of_the_compiler)
{
    expect_refused("#pragma clang __debug crash\n", "", CL_BUILD_PROGRAM_FAILURE,
                   "the compiler died");
    expect_to_add(kernel_from(program_from(add_source), "", "add"), 100);
}

Test(programs, options_may_be_quoted)
{
    const char *source = "kernel void add(global int *a, int n) { a[get_global_id(0)] += SUM; }";
    expect_to_add(kernel_from(program_from(source), "-D \"SUM=n + STEP\"\t-DSTEP=2\r\n", "add"),
                  102);
}

Test(programs, the_specifications_options_and_other_compilers_levels_are_taken)
{
    const char *source =
        "inline int twice(int n) { return 2 * n; }\n"
        "kernel void add(global int *a, int n) { a[get_global_id(0)] += twice(n); }";
    const char *options =
        "-Werror -cl-std=CL1.1 -cl-opt-disable -cl-strict-aliasing -cl-mad-enable "
        "-cl-denorms-are-zero -cl-single-precision-constant -cl-fast-relaxed-math -O0";
    expect_to_add(kernel_from(program_from(source), options, "add"), 200);
}

static cl_program program_from_binary(const unsigned char *bytes, size_t size, cl_int expected)
{
    cl_int status, binary_status;
    cl_program program =
        clCreateProgramWithBinary(context, 1, &device, &size, &bytes, &binary_status, &status);
    EXPECT_STATUS(status, expected);
    EXPECT_STATUS(binary_status, expected);
    return program;
}

Test(programs, a_saved_binary_runs_and_a_damaged_one_is_refused)
{
    cl_program program = program_from(add_source);
    size_t size;
    EXPECT_SUCCESS(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    EXPECT_SUCCESS(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    g_autofree unsigned char *bytes = g_malloc(size);
    EXPECT_SUCCESS(
        clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, (void *)&bytes, NULL));
    clReleaseProgram(program);

    expect_to_add(kernel_from(program_from_binary(bytes, size, CL_SUCCESS), NULL, "add"), 100);
    for (size_t i = 0; i < size; i += i < 64 ? 1 : 97) {
        bytes[i] ^= 4;
        cr_expect_null(program_from_binary(bytes, size, CL_INVALID_BINARY));
        bytes[i] ^= 4;
        cr_expect_null(program_from_binary(bytes, i + 1 < size ? i + 1 : 1, CL_INVALID_BINARY));
    }
}

static cl_program compiled(const char *source)
{
    const char *name = "parts/twice.h";
    cl_program header = program_from("int twice(int);"), program = program_from(source);
    EXPECT_SUCCESS(clCompileProgram(program, 0, NULL, "", 1, &header, &name, NULL, NULL));
    clReleaseProgram(header);
    return program;
}

static cl_program linked(const char *options, cl_uint count, const cl_program *inputs, cl_int code)
{
    cl_int status;
    cl_program program =
        clLinkProgram(context, 0, NULL, options, count, inputs, NULL, NULL, &status);
    EXPECT_STATUS(status, code);
    return program;
}

Test(programs, objects_and_libraries_link)
{
    cl_program helper = compiled("int twice(int n) { return 2 * n; }");
    cl_program inputs[] = {
        compiled("#include <parts/twice.h>\n"
                 "kernel void add(global int *a, int n) { a[get_global_id(0)] += twice(n); }"),
        linked("-create-library", 1, &helper, CL_SUCCESS), helper};

    cl_program too_few = linked("", 1, inputs, CL_LINK_PROGRAM_FAILURE);
    cr_expect(strstr(build_log(too_few), "'twice' is called but never defined"));
    cl_program too_many = linked("", 3, inputs, CL_LINK_PROGRAM_FAILURE);
    cr_expect(strstr(build_log(too_many), "twice"));
    cl_program whole = linked("", 2, inputs, CL_SUCCESS);
    expect_to_add(clCreateKernel(whole, "add", NULL), 200);

    const cl_program all[] = {inputs[0], inputs[1], helper, too_few, too_many, whole};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        clReleaseProgram(all[i]);
}

static void expect_attributes(const char *declared, const char *expected)
{
    g_autofree char *source = g_strdup_printf("kernel __attribute__((%s)) void k() {}", declared);
    cl_kernel kernel = kernel_from(program_from(source), "", "k");
    char attributes[100];
    EXPECT_SUCCESS(
        clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, sizeof attributes, attributes, NULL));
    cr_expect_str_eq(attributes, expected);
    clReleaseKernel(kernel);
}

Test(programs, a_kernel_tells_its_attributes)
{
    expect_attributes("vec_type_hint(float4)", "vec_type_hint(float4)");
    expect_attributes("vec_type_hint(uchar3)", "vec_type_hint(uchar3)");
    expect_attributes("vec_type_hint(long), reqd_work_group_size(4, 2, 1)",
                      "reqd_work_group_size(4,2,1) vec_type_hint(long)");
}
