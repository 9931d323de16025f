// A program reaches files under the working directory and the allowed paths, and no others.
#include "isa/sim/system/system.h"

#include <criterion/criterion.h>
#include <glib/gstdio.h>
#include <unistd.h>

static char *root;
static SimOptions options;
static OpenFiles *files;

static void set_up(void)
{
    root = g_dir_make_tmp("slotwise-files-XXXXXX", NULL);
    cr_assert(root && chdir(root) == 0);
    const char *const folders[] = {"work", "work/inner", "work2", "shared"};
    for (size_t index = 0; index < G_N_ELEMENTS(folders); index++) {
        g_autofree char *file = g_build_filename(folders[index], "file", NULL);
        cr_assert(g_mkdir(folders[index], 0700) == 0 &&
                  g_file_set_contents(file, "text", -1, NULL));
    }
    cr_assert(chdir("work") == 0 && symlink("../work2", "out") == 0 &&
              symlink("inner", "in") == 0 && symlink("../work2/new", "dangling") == 0);
    static const char *const allowed[] = {"../shared", NULL};
    options = (SimOptions){.errors = tmpfile(), .allowed_paths = allowed};
    options.input = options.output = options.errors;
    files = open_files_new(&options);
}

static void tear_down(void)
{
    open_files_free(files);
    fclose(options.errors);
    g_spawn_sync("/", (char *[]){"rm", "-r", root, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                 NULL, NULL, NULL, NULL);
    g_free(root);
}

TestSuite(files, .init = set_up, .fini = tear_down);

static int32_t create(const char *path)
{
    return open_files_open(files, path, SYS_OPEN_WRITE | SYS_OPEN_CREATE | SYS_OPEN_TRUNCATE, 0600);
}

Test(files, paths_inside_can_be_used)
{
    g_autofree char *absolute = g_build_filename(root, "work", "new", NULL);
    const char *const paths[] = {"new", "in/file", "inner/../new", "../shared/new", absolute};
    for (size_t index = 0; index < G_N_ELEMENTS(paths); index++)
        cr_expect_geq(create(paths[index]), 3, "%s", paths[index]);
    const int32_t file = open_files_open(files, "file", SYS_OPEN_READ, 0);
    uint8_t bytes[8];
    cr_expect_eq(open_files_seek(files, file, -3, 2), 1);
    cr_expect(open_files_read(files, file, bytes, sizeof bytes) == 3 && bytes[0] == 'e');
    cr_expect_eq(open_files_rename(files, "file", "../shared/moved"), 0);
    cr_expect_eq(open_files_unlink(files, "out"), 0);
    cr_expect_eq(ftell(options.errors), 0);
}

Test(files, paths_outside_are_refused_and_left_alone)
{
    g_autofree char *absolute = g_build_filename(root, "work2", "file", NULL);
    const char *const paths[] = {
        "../work2/file",           "../work2/new", "out/file", "out/../work2/file",
        "../shared/../work2/file", absolute};
    for (size_t index = 0; index < G_N_ELEMENTS(paths); index++) {
        const char *path = paths[index];
        cr_expect_eq(open_files_open(files, path, SYS_OPEN_READ, 0), -SYS_EACCES, "%s", path);
        cr_expect_eq(create(path), -SYS_EACCES, "%s", path);
        cr_expect_eq(open_files_unlink(files, path), -SYS_EACCES, "%s", path);
        cr_expect_eq(open_files_rename(files, path, "here"), -SYS_EACCES, "%s", path);
        cr_expect_eq(open_files_rename(files, "file", path), -SYS_EACCES, "%s", path);
    }
    cr_expect_lt(create("dangling"), 0);
    cr_expect_lt(create("missing/../../work2/new"), 0);
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(absolute, &text, NULL, NULL) && g_str_equal(text, "text"));
    cr_assert_not(g_file_test("../work2/new", G_FILE_TEST_EXISTS));
    cr_assert_gt(ftell(options.errors), 0);
}

Test(files, the_numbers_are_the_programs_own)
{
    const uint8_t byte = 0;
    cr_expect_eq(open_files_write(files, fileno(options.errors), &byte, 1), -SYS_EBADF);
    cr_expect_eq(open_files_close(files, UINT32_MAX), -SYS_EBADF);
    int32_t opened = 0;
    while (open_files_open(files, "file", SYS_OPEN_READ, 0) >= 0)
        opened++;
    cr_expect_eq(opened, 253);
    cr_expect_eq(create("new"), -SYS_EMFILE);
}
