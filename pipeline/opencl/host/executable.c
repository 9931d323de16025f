#include "pipeline/opencl/host/executable.h"

#include "pipeline/opencl/common/journal.h"
#include "pipeline/opencl/common/study.h"
#include "pipeline/opencl/host/binary.h"
#include "pipeline/opencl/host/compiler_process.h"
#include "pipeline/opencl/host/device.h"
#include "support/warnings.h"

#include <errno.h>

static json_t *build_message(const BuildRequest *request)
{
    json_t *headers = json_array(), *inputs = json_array();
    for (cl_uint i = 0; i < request->header_count; i++) {
        json_t *header = json_object();
        message_set_text(header, "name", request->headers[i].name);
        message_set_text(header, "text", request->headers[i].text);
        json_array_append_new(headers, header);
    }
    for (cl_uint i = 0; i < request->input_count; i++) {
        g_autoptr(GBytes) bitcode = binary_bitcode(request->inputs[i]);
        json_t *input = json_object();
        message_set_bytes(input, "code", bitcode);
        json_array_append_new(inputs, input);
    }
    json_t *message =
        json_pack("{si so so}", "type", (int)request->type, "headers", headers, "inputs", inputs);
    g_autofree char *folder = g_get_current_dir();
    if (host_device()->settings.capture_path)
        json_object_set_new(message, "captures", json_true());
    message_set_text(message, "folder", folder);
    message_set_text(message, "source", request->source);
    return message;
}

static void sized_kernel_free(SizedKernel *kernel)
{
    loaded_kernel_free(kernel->measured);
    g_clear_pointer(&kernel->reference, reference_kernel_free);
    g_bytes_unref(kernel->reference_code);
    g_hash_table_unref(kernel->launch_counts);
    g_free(kernel);
}

static Executable *executable_new(const BuildRequest *request, const json_t *reply, GBytes *bitcode)
{
    Executable *executable = g_new(Executable, 1);
    *executable = (Executable){.source = g_strdup(request->source),
                               .whole_source = message_text(reply, "whole_source"),
                               .digest = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bitcode),
                               .bitcode = g_bytes_ref(bitcode),
                               .options = g_strdup(request->options),
                               .kernels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                                (GDestroyNotify)sized_kernel_free)};
    return executable;
}

// GLib allocates with malloc, so its strings are the runtime's to free.
BuildResult backend_build(const BuildRequest *request)
{
    json_auto_t *reply = compiler_process_ask(build_message(request), request->options);
    BuildResult result = {.outcome = reply_outcome(reply), .log = message_text(reply, "log")};
    g_autoptr(GBytes) bitcode = message_bytes(reply, "code");
    if (result.outcome != BUILD_DONE)
        return result;
    // Few programs look at the log of a build that went well.
    if (result.log && host_device()->journal)
        warnings_show_headlines(result.log);
    host_device_record_warnings();
    result.binary = bitcode ? binary_wrap(request->type, bitcode) : (Binary){0};
    if (!result.binary.bytes) {
        result.outcome = BUILD_FAILED;
    } else if (request->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
        result.descriptions = message_text(reply, "descriptions");
        result.executable = executable_new(request, reply, bitcode);
    }
    return result;
}

void backend_free_executable(Executable *executable)
{
    g_bytes_unref(executable->bitcode);
    g_free(executable->source);
    g_free(executable->whole_source);
    g_free(executable->digest);
    g_free(executable->options);
    g_hash_table_unref(executable->kernels);
    g_free(executable);
}

// Leaves what `slotwise exec` needs to explain or profile the code.
static bool record_code(const Executable *executable, const KernelLaunch *launch,
                        const json_t *reply, Error *error)
{
    const HostDevice *device = host_device();
    if (!device->settings.profiles)
        return true;
    json_t *record =
        study_record(launch->kernel->name, extent_text(launch_block_group(launch->block)).text,
                     executable->source, reply);
    return journal_add_launch(fileno(device->journal), record) ||
           error_set(error, EXIT_FAILED, "cannot record the kernel: %s", g_strerror(errno));
}

static GBytes *compile_kernel(const Executable *executable, const KernelLaunch *launch,
                              bool as_reference, Error *error)
{
    const Extent group = launch_block_group(launch->block);
    json_t *request = json_pack("{s[iii] sb sb sb}", "group", (int)group.size[0],
                                (int)group.size[1], (int)group.size[2], "reference", as_reference,
                                "apart", launch->buffers_apart && !as_reference, "partial",
                                launch_block_is_partial(launch->block));
    message_set_text(request, "kernel", launch->kernel->name);
    message_set_bytes(request, "code", executable->bitcode);
    if (host_device()->settings.explains && !as_reference)
        json_object_set_new(request, "explains", json_true());
    json_auto_t *reply = compiler_process_ask(request, executable->options);
    g_autoptr(GBytes) code = message_bytes(reply, "code");
    g_autofree char *log = message_text(reply, "log");
    if (reply_outcome(reply) == BUILD_DONE && code) {
        warnings_show_log(log && !as_reference ? log : "");
        return as_reference || record_code(executable, launch, reply, error)
                   ? g_steal_pointer(&code)
                   : NULL;
    }
    error_set(error, EXIT_FAILED, "kernel '%s' does not compile for groups of %s\n%s",
              launch->kernel->name, extent_text(group).text, log ? g_strchomp(log) : "");
    return NULL;
}

GBytes *executable_compile_reference(const Executable *executable, const KernelLaunch *launch,
                                     Error *error)
{
    return compile_kernel(executable, launch, true, error);
}

SizedKernel *executable_find_kernel(Executable *executable, const KernelLaunch *launch,
                                    Error *error)
{
    const KernelDescription *description = launch->kernel;
    g_autofree char *key =
        g_strdup_printf("%s %s %d", description->name,
                        extent_text(launch_block_group(launch->block)).text, launch->buffers_apart);
    SizedKernel *kernel = g_hash_table_lookup(executable->kernels, key);
    if (kernel)
        return kernel;
    g_autoptr(GBytes) code = compile_kernel(executable, launch, false, error);
    LoadedKernel *loaded = code
                               ? loaded_kernel_new(description->name, code, description->block_size,
                                                   &host_device()->simulation, error)
                               : NULL;
    if (!loaded)
        return NULL;
    kernel = g_new(SizedKernel, 1);
    *kernel = (SizedKernel){.measured = loaded,
                            .launch_counts =
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_hash_table_insert(executable->kernels, g_steal_pointer(&key), kernel);
    return kernel;
}
