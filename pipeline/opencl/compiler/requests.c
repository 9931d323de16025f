#include "pipeline/opencl/compiler/requests.h"

#include "isa/machine/machine_file.h"
#include "pipeline/check/verdict.h"
#include "pipeline/kernel/kernel_source.h"
#include "pipeline/libraries/cache.h"
#include "pipeline/opencl/common/study.h"
#include "pipeline/opencl/compiler/build_options.h"
#include "pipeline/opencl/compiler/describe.h"
#include "pipeline/opencl/compiler/link_bitcode.h"
#include "support/warnings.h"

#include <string.h>

typedef struct Job {
    const json_t *request;
    KernelOptions options;
    char **words;
    KernelProgram program;
    Error error;
} Job;

static bool parse_source(Job *job, const char *text, json_t *reply)
{
    const json_t *listed = json_object_get(job->request, "headers");
    const int count = (int)json_array_size(listed);
    g_autofree SourceHeader *headers = g_new0(SourceHeader, count + 1);
    for (int i = 0; i < count; i++)
        headers[i] = (SourceHeader){message_text(json_array_get(listed, i), "name"),
                                    message_text(json_array_get(listed, i), "text")};
    const KernelSource source = {.path = UNNAMED_SOURCE,
                                 .text = text,
                                 .options = (const char *const *)job->words,
                                 .headers = headers,
                                 .header_count = count};
    const bool ok = kernel_compile(&source, &job->options, &job->program, &job->error);
    if (ok && json_is_true(json_object_get(job->request, "captures"))) {
        g_autofree char *whole =
            *job->program.inputs ? kernel_source_with_headers(&source) : g_strdup(text);
        message_set_text(reply, "whole_source", whole);
    }
    for (int i = 0; i < count; i++) {
        g_free((char *)headers[i].name);
        g_free((char *)headers[i].text);
    }
    return ok;
}

static bool link_inputs(Job *job)
{
    const json_t *listed = json_object_get(job->request, "inputs");
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (size_t i = 0; i < json_array_size(listed); i++) {
        GBytes *code = message_bytes(json_array_get(listed, i), "code");
        if (code)
            g_ptr_array_add(inputs, code);
    }
    if (inputs->len == 0)
        return error_set(&job->error, EXIT_FAILED, "there is nothing to build");
    g_autoptr(GBytes) whole = link_bitcode(inputs, &job->error);
    return whole && kernel_compile(&(KernelSource){.path = UNNAMED_SOURCE, .bitcode = whole},
                                   &job->options, &job->program, &job->error);
}

static BuildOutcome build(Job *job, json_t *reply)
{
    g_autofree char *text = message_text(job->request, "source");
    job->options.output = KERNEL_OUTPUT_PARSED;
    job->options.check = json_integer_value(json_object_get(job->request, "type")) ==
                         CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    if (!(text ? parse_source(job, text, reply) : link_inputs(job))) {
        const bool failed_in_front_end = text && !job->program.code;
        return failed_in_front_end && job->error.status == EXIT_BAD_INPUT ? BUILD_BAD_OPTIONS
                                                                          : BUILD_FAILED;
    }
    g_autoptr(GString) descriptions = g_string_new(NULL);
    for (int i = 0; i < job->program.kernels.count; i++)
        describe_kernel(&job->program, i, "", descriptions);
    message_set_text(reply, "descriptions", descriptions->str);
    return BUILD_DONE;
}

// A reference build is the same whatever the machine and the settings are, but for its sub-groups.
static char *cache_key(const Job *job, const char *settings)
{
    json_auto_t *request = json_copy((json_t *)job->request);
    if (job->options.reference)
        json_object_set_new(request, "machine", json_integer(job->options.sub_group_size));
    g_autofree char *text = json_dumps(request, JSON_COMPACT | JSON_SORT_KEYS);
    g_autofree char *all = g_strconcat(job->options.reference ? "" : settings, "\n", text, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

static BuildOutcome compile_kernel(Job *job, const char *name, const char *settings)
{
    if (json_is_true(json_object_get(job->request, "reference"))) {
        job->options = (KernelOptions){
            .reference = true, .sub_group_size = kernel_options_sub_group_size(&job->options)};
        if (!machine_load(REFERENCE_MACHINE, NULL, &job->options.codegen.machine, &job->error))
            return BUILD_FAILED;
    }
    g_autoptr(Cache) cache = job->options.reference ? cache_open("references")
                             : settings             ? cache_open("kernels")
                                                    : NULL;
    g_autofree char *key = cache ? cache_key(job, settings) : NULL;
    job->program.code = cache ? cache_get(cache, key) : NULL;
    if (job->program.code)
        return BUILD_DONE;

    g_autoptr(GBytes) bitcode = message_bytes(job->request, "code");
    job->options.kernel = name;
    job->options.is_partial_group = json_is_true(json_object_get(job->request, "partial"));
    job->options.buffers =
        json_is_true(json_object_get(job->request, "apart")) ? BUFFERS_APART : BUFFERS_OVERLAP;
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++)
        job->options.group_size[i] =
            (int)json_integer_value(json_array_get(json_object_get(job->request, "group"), i));
    const KernelSource source = {
        .path = UNNAMED_SOURCE, .bitcode = bitcode, .options = (const char *const *)job->words};
    if (!kernel_compile(&source, &job->options, &job->program, &job->error))
        return BUILD_FAILED;
    // The cache holds no warnings, so code that drew one is compiled each time.
    g_auto(GStrv) warnings = warnings_since(0);
    if (cache && !*job->program.log && !*warnings)
        cache_put(cache, key, job->program.code);
    return BUILD_DONE;
}

json_t *compile_request_answer(const json_t *request, const KernelOptions *options,
                               const char *settings)
{
    Job job = {.request = request, .options = *options};
    g_autofree char *build_options = message_text(request, "options");
    g_autofree char *kernel = message_text(request, "kernel");
    job.words = build_options_split(build_options ? build_options : "",
                                    json_object_get(request, "source") != NULL, &job.error);
    json_t *reply = json_object();
    const bool explains = json_is_true(json_object_get(request, "explains"));
    if (explains)
        settings = NULL; // the cache holds no remarks
    const BuildOutcome outcome = !job.words ? BUILD_BAD_OPTIONS
                                 : kernel   ? compile_kernel(&job, kernel, settings)
                                            : build(&job, reply);
    g_autoptr(GString) log = g_string_new(job.program.log);
    if (outcome == BUILD_DONE)
        message_set_bytes(reply, "code", job.program.code);
    else
        g_string_append_printf(log, "%s\n", job.error.message);
    if (explains)
        json_object_set_new(reply, "remarks", remarks_to_json(&job.program.remarks));
    message_set_text(reply, "log", log->str);
    json_object_set_new(reply, "outcome", json_integer(outcome));
    kernel_program_free(&job.program);
    g_strfreev(job.words);
    return reply;
}
