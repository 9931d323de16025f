// Translates every input, and then writes the results or links them.
#include "pipeline/driver/driver.h"

#include "pipeline/driver/link_step.h"
#include "pipeline/driver/translate.h"
#include "pipeline/libraries/libraries.h"
#include "pipeline/measure/unused_operations.h"
#include "support/file.h"

#include <string.h>
#include <sys/stat.h>

enum { MAX_ARCHIVE_SIZE = 1 << 30 };

typedef struct Result {
    char *name; // the file to write; when linking, the input that it came from
    GBytes *bytes;
} Result;

typedef struct Results {
    ARRAY(Result) files;
    WordArray installed_libraries;
} Results;

static const char *program_path(const DriverJob *job)
{
    return job->output ? job->output : "a.out";
}

static char *output_path(const DriverJob *job, const DriverInput *input)
{
    if (job->stage == STAGE_PROGRAM)
        return g_strdup(program_path(job));
    if (job->output || job->stage == STAGE_PREPROCESS)
        return g_strdup(job->output ? job->output : "-");
    g_autofree char *name = g_path_get_basename(input->path);
    if (job->stage == STAGE_ASSEMBLY)
        return path_with_suffix(name, job->emit_llvm ? ".ll" : ".s");
    return path_with_suffix(name, job->emit_llvm ? ".bc" : ".o");
}

static bool is_same_file(const char *path, const struct stat *file)
{
    struct stat other;
    return stat(path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static bool check_not_an_input(const DriverJob *job, const char *output, Error *error)
{
    struct stat written;
    if (!output || stat(output, &written) != 0 || !S_ISREG(written.st_mode))
        return true;
    bool is_input = job->kernel.profile && is_same_file(job->kernel.profile->path, &written);
    for (int i = 0; i < job->inputs.count; i++)
        is_input |= job->inputs.items[i].kind != INPUT_LIBRARY &&
                    is_same_file(job->inputs.items[i].path, &written);
    return !is_input || error_at(error, EXIT_BAD_INPUT, (Location){output, 0},
                                 "the output would overwrite this input; name another with -o");
}

static bool check_job(const DriverJob *job, Error *error)
{
    int files = 0;
    for (int i = 0; i < job->inputs.count; i++) {
        const DriverInput *input = &job->inputs.items[i];
        files += input->kind != INPUT_LIBRARY;
        if (job->stage != STAGE_PROGRAM && input->kind == INPUT_OBJECT)
            return error_at(error, EXIT_BAD_INPUT, (Location){input->path, 0},
                            "an object or archive can only be linked; leave out -c, -S and -E");
    }
    if (files == 0)
        return error_set(error, EXIT_BAD_INPUT, "no input files");
    if (files > 1 && job->output && job->stage != STAGE_PROGRAM)
        return error_set(error, EXIT_BAD_INPUT,
                         "-o names one file, but -c, -S and -E make one for each input");
    if (job->emit_llvm && job->stage == STAGE_PROGRAM)
        return error_set(error, EXIT_BAD_INPUT, "-emit-llvm needs -S for text or -c for bitcode");
    return check_not_an_input(job, job->map, error);
}

static bool add_library(const DriverJob *job, const char *name, Results *results, Error *error)
{
    for (int i = 0; i < job->library_folders.count; i++) {
        g_autofree char *path = g_strdup_printf("%s/lib%s.a", job->library_folders.items[i], name);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        GBytes *bytes = file_read(path, MAX_ARCHIVE_SIZE, error);
        if (bytes)
            ARRAY_PUSH(&results->files, (Result){g_steal_pointer(&path), bytes});
        return bytes != NULL;
    }
    if (!libraries_have(name))
        return error_set(error, EXIT_BAD_INPUT,
                         "cannot find -l%s; give the folder that holds lib%s.a with -L", name,
                         name);
    ARRAY_PUSH(&results->installed_libraries, name);
    return true;
}

static bool write_bytes(const char *path, GBytes *bytes, Error *error)
{
    return file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

// The compiler has no files between its steps, so each is made by a translation of its own, which
// keeps quiet.
static bool save_temps(const DriverJob *job, const DriverInput *input, const char *output,
                       Error *error)
{
    static const struct {
        Stage stage;
        bool is_ir;
        const char *suffix;
    } temps[] = {{STAGE_PREPROCESS, false, ".i"},
                 {STAGE_ASSEMBLY, true, ".ll"},
                 {STAGE_ASSEMBLY, false, ".s"},
                 {STAGE_OBJECT, false, ".o"}};
    if (job->saved_temps == TEMPS_NONE || input->kind > INPUT_OPENCL ||
        strcmp(input->path, "-") == 0)
        return true;
    g_autofree char *folder = g_path_get_dirname(job->saved_temps == TEMPS_HERE ? "" : output);
    g_autofree char *name = g_path_get_basename(input->path);
    g_autofree char *stem = g_build_filename(folder, name, NULL);
    DriverJob step = *job;
    step.is_silent = true;
    Codegen *codegen = codegen_create(&job->kernel.codegen);
    pass_plugins_attach(codegen, job->kernel.pass_plugins);
    bool ok = true;
    for (size_t i = g_str_has_suffix(name, ".i");
         ok && i < G_N_ELEMENTS(temps) && temps[i].stage < job->stage; i++) {
        step.stage = temps[i].stage;
        step.emit_llvm = temps[i].is_ir;
        g_autofree char *path = path_with_suffix(stem, temps[i].suffix);
        g_autoptr(GBytes) bytes = check_not_an_input(job, path, error)
                                      ? translate_input(&step, codegen, input, output, error)
                                      : NULL;
        ok = bytes && write_bytes(path, bytes, error);
    }
    codegen_free(codegen);
    return ok;
}

static bool add_input(const DriverJob *job, const Codegen *codegen, const DriverInput *input,
                      Results *results, Error *error)
{
    const bool linking = job->stage == STAGE_PROGRAM;
    if (input->kind == INPUT_LIBRARY)
        return !linking || add_library(job, input->path, results, error);
    g_autofree char *output = output_path(job, input);
    if (!check_not_an_input(job, output, error))
        return false;
    g_autoptr(GBytes) bytes = translate_input(job, codegen, input, output, error);
    if (!bytes || !save_temps(job, input, output, error))
        return false;
    ARRAY_PUSH(&results->files,
               (Result){g_strdup(linking ? input->path : output), g_steal_pointer(&bytes)});
    return true;
}

static bool write_results(const DriverJob *job, const Results *results, Error *error)
{
    if (job->stage == STAGE_CHECK || job->depends_only)
        return true;
    for (int i = 0; i < results->files.count; i++)
        if (!write_bytes(results->files.items[i].name, results->files.items[i].bytes, error))
            return false;
    return true;
}

static void results_free(Results *results)
{
    for (int i = 0; i < results->files.count; i++) {
        g_free(results->files.items[i].name);
        g_bytes_unref(results->files.items[i].bytes);
    }
    ARRAY_FREE(&results->files);
    ARRAY_FREE(&results->installed_libraries);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Results, results_free)

static bool translate_all(const DriverJob *job, Results *results, Error *error)
{
    if (!check_job(job, error))
        return false;
    Codegen *codegen = codegen_create(&job->kernel.codegen);
    pass_plugins_attach(codegen, job->kernel.pass_plugins);
    bool ok = true;
    for (int i = 0; ok && i < job->inputs.count; i++)
        ok = add_input(job, codegen, &job->inputs.items[i], results, error);
    codegen_free(codegen);
    return ok;
}

GBytes *driver_build(const DriverJob *job, Error *error)
{
    g_auto(Results) results = {0};
    if (!translate_all(job, &results, error))
        return NULL;
    g_autofree LinkInput *inputs = g_new(LinkInput, results.files.count);
    for (int i = 0; i < results.files.count; i++)
        inputs[i] = (LinkInput){results.files.items[i].name, results.files.items[i].bytes};
    return link_step(job, inputs, results.files.count, &results.installed_libraries, error);
}

static void check_use_of_operations(const DriverJob *job, GBytes *linked)
{
    Error ignored;
    if (job->links_partially ||
        g_ptr_array_find_with_equal_func(job->clang_options, "-w", g_str_equal, NULL))
        return;
    g_autoptr(Program) program = program_from_bytes(program_path(job), linked, &ignored);
    if (program)
        warn_of_operations_not_in(program);
}

bool driver_run(const DriverJob *job, Error *error)
{
    if (job->stage == STAGE_PROGRAM) {
        g_autoptr(GBytes) program = driver_build(job, error);
        if (program)
            check_use_of_operations(job, program);
        return program && write_bytes(program_path(job), program, error);
    }
    g_auto(Results) results = {0};
    return translate_all(job, &results, error) && write_results(job, &results, error);
}

void driver_job_free(DriverJob *job)
{
    ARRAY_FREE(&job->inputs);
    ARRAY_FREE(&job->library_folders);
    ARRAY_FREE(&job->keep);
    ARRAY_FREE(&job->llvm_options);
    g_clear_pointer(&job->clang_options, g_ptr_array_unref);
}
