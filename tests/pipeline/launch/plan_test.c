#include "pipeline/launch/run/check.h"

#include <criterion/criterion.h>
#include <glib/gstdio.h>
#include <math.h>

static const char kernels[] =
    "kernel void copy(global int *in, global int *out, int n) {}\n"
    "kernel void tiled(global float *data, local float *tile, float2 scale) {}\n"
    "kernel __attribute__((reqd_work_group_size(4, 1, 1))) void four(global int *a, int A) {}\n"
    "kernel void look(read_only image2d_t in, sampler_t how) {}\n";

typedef struct Recorder {
    Runner runner;
    const Plan *plan;
    GString *calls;
} Recorder;

static char *folder;
static LaunchFile *file;
static Plan *plan;
static GString *warnings;
static Error error;

static void enter_folder(void)
{
    folder = g_dir_make_tmp(NULL, NULL);
    cr_assert(folder && g_chdir(folder) == 0 && g_file_set_contents("k.cl", kernels, -1, NULL));
    warnings = g_string_new(NULL);
}

static void forget_plan(void)
{
    g_clear_pointer(&plan, plan_free);
    g_clear_pointer(&file, launch_file_free);
}

static void leave_folder(void)
{
    forget_plan();
    g_remove("k.cl");
    g_remove("data");
    g_rmdir(folder);
    g_free(folder);
    g_string_free(warnings, true);
}

TestSuite(plan, .init = enter_folder, .fini = leave_folder);

static bool make_plan(const char *text, uint32_t group_size)
{
    forget_plan();
    file = launch_file_parse("a.ini", text, &error);
    const Extent size = group_size ? (Extent){1, {group_size, 1, 1}} : (Extent){0};
    plan = file ? plan_create(file, size, NULL, warnings, &error) : NULL;
    return plan != NULL;
}

// Writes a call as name:range/group(arguments), with a buffer as the name that it first had.
static bool record(Runner *runner, const Call *call, Error *unused)
{
    (void)unused;
    const Recorder *recorder = (const Recorder *)runner;
    const KernelInfo *info = plan->kernels.items[call->kernel].info;
    const uint32_t *range = call->block->global_size;
    g_string_append_printf(recorder->calls, "%s:%s/%s(", info->name,
                           extent_text((Extent){3, {range[0], range[1], range[2]}}).text,
                           extent_text(launch_block_group(call->block)).text);
    for (int i = 0; i < info->arguments.count; i++) {
        const CallArgument argument = call->arguments[i];
        int32_t value;
        memcpy(&value, (const char *)call->block + info->arguments.items[i].offset, sizeof value);
        if (argument.storage != NO_BUFFER)
            g_string_append(recorder->calls, plan->buffers.items[argument.storage].entry->name);
        else
            g_string_append_printf(recorder->calls, "%d",
                                   argument.local_bytes ? (int)argument.local_bytes : value);
        g_string_append(recorder->calls, i + 1 < info->arguments.count ? " " : ") ");
    }
    return true;
}

static GBytes *read_initial(Runner *runner, int storage, Error *unused)
{
    (void)runner, (void)unused;
    return g_bytes_ref(plan->buffers.items[storage].initial);
}

static void expect_calls(const char *text, uint32_t group_size, const char *expected)
{
    cr_assert(make_plan(text, group_size), "%s", error.message);
    g_autoptr(GString) calls = g_string_new(NULL);
    g_autoptr(GPtrArray) results = NULL;
    cr_assert(
        plan_walk(plan, &(Recorder){{record, read_initial}, plan, calls}.runner, &results, &error));
    cr_expect_str_eq(g_strchomp(calls->str), expected, "got %s", calls->str);
}

#define COPY "[launch copy]\nsource = k.cl\nglobal = 16\n"
#define LOOK "[launch]\nsource = k.cl\nkernel = look\nglobal = 1\n[args]\nhow = sampler()\n"
#define COPY_ARGUMENTS "[args]\nin = int[16]\nout = int[16]\nn = 1\n"

Test(plan, repeats_count_and_swap)
{
    expect_calls(
        "[args]\na = int[4]\nb = int[4]\nc = int[4]\n"
        "[repeat stage]\ncount = 2\nswap = a b c\n"
        "[launch copy]\nsource = k.cl\nglobal = 4 << stage\nlocal = 2\nrepeat = stage + 1\n"
        "[args copy]\nin = a\nout = b\nn = 10 * stage + iteration\n[end]\n"
        "[launch last]\nkernel = copy\nglobal = 2\n[args last]\nin = a\nout = null\nn = -1\n",
        0, "copy:4/2(a b 0) copy:8/2(b c 10) copy:8/2(b c 11) copy:2/2(c 0 -1)");
}

Test(plan, group_sizes_follow_the_option)
{
    static const char tiled[] =
        "[params]\nwg = 2\nside = wg.x\n"
        "[launch tiled]\nsource = k.cl\nglobal = 16x16\nlocal = side x side\n"
        "[args]\ndata = float[4]\ntile = local float[wg.x * wg.y]\nscale = 0\n";
    expect_calls(tiled, 0, "tiled:16x16/2x2(data 16 0)");
    expect_calls(tiled, 4, "tiled:16x16/4x4(data 64 0)");
    expect_calls(COPY "local = 2\n" COPY_ARGUMENTS, 8, "copy:16/8(in out 1)");
    expect_calls(COPY "local = fixed 2\n" COPY_ARGUMENTS, 8, "copy:16/2(in out 1)");
    expect_calls(COPY COPY_ARGUMENTS, 0, "copy:16/16(in out 1)");
}

Test(plan, a_required_size_is_the_default_and_the_only_one)
{
    static const char text[] =
        "[launch four]\nsource = k.cl\nglobal = 16\n[args]\nA = 7\na = int[1]\n";
    expect_calls(text, 0, "four:16/4(a 7)");
    expect_calls(text, 4, "four:16/4(a 7)");
    cr_expect_str_empty(warnings->str);
    cr_assert(!make_plan(text, 8));
    cr_expect_eq(error.status, EXIT_BAD_INPUT);
    cr_expect(strstr(error.message, "k.cl:3: error: the group size is 8, but"), "%s",
              error.message);
}

Test(plan, letter_case_spaces_and_comments_do_not_matter)
{
    expect_calls("  [ LAUNCH  copy ] ; first\n\tSource=\"k.cl\"\nGLOBAL : 4, 2 # two rows\n\n"
                 "[Args]\nIN = Int [ 2x8 ] Random( 1 , 2 )\nOut=UINT[16]ZERO\nN = INT (2+3)\n",
                 0, "copy:4x2/4(IN Out 5)");
}

static void expect_fill(const char *declaration, const void *expected, size_t size)
{
    g_autofree char *text = g_strconcat(COPY "[args]\nout = in\nn = 1\nin = ", declaration, NULL);
    cr_assert(make_plan(text, 0), "%s", error.message);
    g_autoptr(GBytes) bytes = g_bytes_new_static(expected, size);
    cr_expect(g_bytes_equal(plan->buffers.items[0].initial, bytes), "%s", declaration);
}

#define EXPECT_FILL(declaration, Type, ...)                                                        \
    expect_fill(declaration, (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}))

Test(plan, fills)
{
    EXPECT_FILL("short2[2] iota", int16_t, 0, 1, 2, 3);
    EXPECT_FILL("int3[1]", int32_t, 0, 0, 0, 0);
    EXPECT_FILL("char[5] values(-1, 2)", int8_t, -1, 2, -1, 2, -1);
    EXPECT_FILL("double[3] each(i * i / 2.0)", double, 0, 0.5, 2);
    EXPECT_FILL("half[2] values(1, -2)", uint16_t, 0x3c00, 0xc000);
    EXPECT_FILL("ulong[1] random(0xffffffffffffffff, 0xffffffffffffffff)", uint64_t, UINT64_MAX);
    cr_assert(g_file_set_contents("data", "P5 # grey\n2 1 255\n\n\377", -1, NULL));
    EXPECT_FILL("float[2] pgm(data)", float, '\n', 255);
    cr_assert(g_file_set_contents("data", "P2\r\n1 2\r\n999\r\n7\r\n999\r\n", -1, NULL));
    EXPECT_FILL("ushort[2] pgm('data')", uint16_t, 7, 999);
    cr_assert(g_file_set_contents("data", "abc", -1, NULL));
    EXPECT_FILL("uchar[3] file( data )", char, 'a', 'b', 'c');
}

Test(plan, random_fills_cover_their_range_and_differ_by_name)
{
    cr_assert(make_plan(
        COPY "[args]\nin = int[999] random(-1, 1)\nout = int[999] random(-1, 1)\nn = 1", 0));
    const int32_t *values = g_bytes_get_data(plan->buffers.items[0].initial, NULL);
    int counts[3] = {0};
    for (int i = 0; i < 999; i++) {
        cr_assert(values[i] >= -1 && values[i] <= 1);
        counts[values[i] + 1]++;
    }
    cr_expect(counts[0] > 280 && counts[1] > 280 && counts[2] > 280);
    cr_expect_not(g_bytes_equal(plan->buffers.items[0].initial, plan->buffers.items[1].initial));
}

Test(plan, errors_name_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"[args]\nn = 1\n", "a.ini: error: the file has no [launch]"},
        {"[lunch]\n", "a.ini:1: error: unknown section 'lunch'; did you mean 'launch'?"},
        {COPY "locale = 4\n", "a.ini:4: error: [launch copy] has no key 'locale'; did you mean"},
        {COPY "Global = 4\n", "a.ini:4: error: 'Global' is already set on line 3"},
        {COPY "version = 2\n", "a.ini:4: error: the file is of version '2'"},
        {"[launch]\nsource = no.cl\nglobal = 1\n", "a.ini:2: error: cannot open no.cl"},
        {"[launch]\nsource = k.cl\nglobal = 1\n", "a.ini:1: error: k.cl has 4 kernels"},
        {COPY "kernel = cpy\n", "a.ini:4: error: k.cl has no kernel 'cpy'; did you mean 'copy'?"},
        {COPY "local = 3\n" COPY_ARGUMENTS, "a.ini:3: error: the group size 3 does not divide"},
        {COPY "kernel = four\nlocal = 8\n", "a.ini:5: error: the group size is 8, but the reqd"},
        {COPY "[args]\nin = int[1]\nn = 1\n",
         "a.ini:1: error: the parameter 'out' of 'copy' has no"},
        {COPY "[args]\nuot = int[1]\n", "a.ini:5: error: the kernel 'copy' has no parameter 'uot'"},
        {COPY "[args]\nin = int[1]\nout = int 1\nn = 1", "a.ini:6: error: this does not fit"},
        {COPY "[args]\nin = int[1]\nout = in\nn = float 1", "a.ini:7: error: this does not fit"},
        {COPY "[args]\nin = int[1]\nout = in\nn = int[1]", "a.ini:7: error: this does not fit"},
        {COPY "[args]\nin = int[1]\nout = in\nn = 1.5", "a.ini:7: error: int cannot hold 1.5"},
        {COPY "[args]\nin = int[1]\nout = in\nn = 1,5", "a.ini:7: error: 'n' is of type int, but"},
        {COPY "[args]\nin = int[1]\nout = inn\nn = 1", "a.ini:6: error: there is no buffer 'inn'"},
        {COPY "[args]\nin = flaot[1]\n",
         "a.ini:5: error: unknown type 'flaot'; did you mean 'float'"},
        {COPY "[args]\nin = int[1,500]\n", "a.ini:5: error: write the length '1,500' with no"},
        {COPY "[args]\nin = int[1 << 40]\n", "a.ini:5: error: the length is 1099511627776"},
        {COPY "[args]\nout = in\nn = 1\nin = char[1] random(0, 128)",
         "a.ini:7: error: char cannot"},
        {COPY "[args]\nout = in\nn = 1\nin = int[1] random(2, 1)",
         "a.ini:7: error: random(low, high)"},
        {COPY "[args]\nout = in\nn = 1\nin = int[1] file(k.cl)", "a.ini:7: error: k.cl has 2"},
        {COPY "[args]\nout = in\nn = 1\nin = int[1] pgm(k.cl)",
         "a.ini:7: error: k.cl: a PGM image"},
        {COPY "[args]\nn = 1\nin = int[64]\nout = part(in, 4)",
         "a.ini:7: error: like a sub-buffer"},
        {COPY "[args]\nn = 1\nin = int[64]\nout = part(in, 128, 129)",
         "a.ini:7: error: the part's size"},
        {COPY "[args]\nn = 1\nin = int[64]\nout = part(inn, 0)",
         "a.ini:7: error: there is no buffer 'inn'"},
        {COPY "[args]\nn = 1\nout = in\nin = image1d r float[4]",
         "a.ini:7: error: this does not fit"},
        {LOOK "in = float[4]", "a.ini:7: error: this does not fit"},
        {LOOK "in = null", "a.ini:7: error: there is no buffer 'null'"},
        {LOOK "in = image1d r float[4]", "a.ini:7: error: this does not fit"},
        {LOOK "in = image2d r float[4]", "a.ini:7: error: the size of an image2d has 2 dimensions"},
        {LOOK "in = image2d rbga float[4x4]", "a.ini:7: error: 'rbga' is not a channel order"},
        {LOOK "in = image2d rgb float[4x4]", "a.ini:7: error: OpenCL has no images of the order"},
        {LOOK "in = image2d r float[20000x1]", "a.ini:7: error: an image2d has at most 16384"},
        {LOOK "in = image2d r float[8x8] part(b, 0)\nb = int[63]",
         "a.ini:7: error: the image takes 256"},
        {COPY "[args]\nn = sampler(clamp, repeat)",
         "a.ini:5: error: 'repeat' sets what an earlier"},
        {COPY "swap = in n\n" COPY_ARGUMENTS, "a.ini:4: error: there is no buffer 'n'"},
        {COPY COPY_ARGUMENTS "[check]\nout = tolerance(-1)\n", "a.ini:9: error: a tolerance must"},
        {"[repeat i]\ncount = 2\n" COPY, "a.ini:1: error: this [repeat] has no [end]"},
        {"[repeat i]\ncount = 9999\n" COPY "repeat = 9999\n[end]\n" COPY_ARGUMENTS,
         "a.ini:3: error: the launches and repeats are past the limit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cr_assert_not(make_plan(cases[i][0], 0), "accepted: %s", cases[i][0]);
        cr_expect(g_str_has_prefix(error.message, cases[i][1]), "%s", error.message);
        cr_expect_eq(error.status, EXIT_BAD_INPUT);
    }
}

static bool floats_match(const char *rule, float actual, float expected)
{
    g_autofree char *text =
        g_strconcat(COPY "[args]\nin = float3[1]\nout = in\nn = 1\n[check]\nin = ", rule, NULL);
    cr_assert(make_plan(text, 0), "%s", error.message);
    // The fourth component is padding, and differs.
    g_autoptr(GBytes) left = g_bytes_new((float[]){1, actual, 2, 3}, 4 * sizeof(float));
    g_autoptr(GBytes) right = g_bytes_new((float[]){1, expected, 2, 4}, 4 * sizeof(float));
    return buffer_matches(&plan->buffers.items[0], left, right, "reference", &error);
}

Test(plan, checks_are_exact_unless_a_tolerance_is_given)
{
    const float next = nextafterf(1, 2);
    cr_expect(floats_match("exact", NAN, -NAN));
    cr_expect_not(floats_match("exact", 0.0F, -0.0F));
    cr_expect_not(floats_match("exact", next, 1));
    cr_expect(strstr(error.message, "a.ini:9: error: check failed: in[0].s1 is 1.0000001"), "%s",
              error.message);
    cr_expect(floats_match("ulp(1)", next, 1));
    cr_expect_not(floats_match("ulp(1)", nextafterf(next, 2), 1));
    cr_expect(floats_match("tolerance(0.01)", 1005, 1000));
    cr_expect_not(floats_match("tolerance(0.01, 0)", 1005, 1000));
    cr_expect_not(floats_match("tolerance(1e30)", NAN, 1));
    cr_expect_not(floats_match("tolerance(1)", 1, INFINITY));
}
