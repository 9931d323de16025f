// Runs a plan on another OpenCL platform, through pipeline/launch/peer.
#include "pipeline/kernel/kernel_source.h"
#include "pipeline/launch/peer/protocol.h"
#include "pipeline/launch/run/reference.h"
#include "support/file.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_SOURCE_SIZE = 1 << 26 };

typedef struct Peer {
    Runner runner;
    const Plan *plan;
    int channel;
} Peer;

// Takes over the request.
static json_t *ask(const Peer *peer, PeerTask task, json_t *request, Error *error)
{
    json_object_set_new(request, "task", json_integer(task));
    json_t *reply = message_send(peer->channel, request) ? message_receive(peer->channel) : NULL;
    json_decref(request);
    g_autofree char *cause =
        reply ? message_text(reply, "error") : g_strdup("the other OpenCL platform crashed");
    if (!cause)
        return reply;
    json_decref(reply);
    error_at(error, task == PEER_OPEN ? EXIT_BAD_INPUT : EXIT_FAILED,
             peer->plan->file->reference.where, "%s", cause);
    return NULL;
}

static bool tell(const Peer *peer, PeerTask task, json_t *request, Error *error)
{
    json_auto_t *reply = ask(peer, task, request, error);
    return reply != NULL;
}

static json_t *with_text(json_t *object, const char *key, const char *text)
{
    message_set_text(object, key, text);
    return object;
}

static json_t *with_bytes(GBytes *bytes)
{
    json_t *object = json_object();
    message_set_bytes(object, "bytes", bytes);
    return object;
}

static bool build_program(const Peer *peer, const PlannedSource *source, Error *error)
{
    if (kernel_source_is_ir(source->path))
        return error_at(error, EXIT_BAD_INPUT, peer->plan->file->reference.where,
                        "another platform needs source, and %s is LLVM IR", source->path);
    g_autofree char *text = file_read_text(source->path, MAX_SOURCE_SIZE, error);
    if (!text)
        return false;
    g_autofree char *folder = g_path_get_dirname(source->path);
    json_t *words = json_pack("[oo]", with_text(json_object(), "text", "-I"),
                              with_text(json_object(), "text", folder));
    for (char **word = source->options; *word; word++)
        json_array_append_new(words, with_text(json_object(), "text", *word));
    return tell(peer, PEER_BUILD, with_text(json_pack("{so}", "options", words), "source", text),
                error);
}

static bool create_objects(const Peer *peer, Error *error)
{
    const Plan *plan = peer->plan;
    bool ok = true;
    for (int i = 0; ok && i < plan->sources.count; i++)
        ok = build_program(peer, &plan->sources.items[i], error);
    for (int i = 0; ok && i < plan->kernels.count; i++) {
        const PlannedKernel *kernel = &plan->kernels.items[i];
        json_t *request = json_pack("{si}", "program", kernel->source);
        ok = tell(peer, PEER_KERNEL, with_text(request, "name", kernel->info->name), error);
    }
    for (int i = 0; ok && i < plan->buffers.count; i++)
        ok = tell(peer, PEER_BUFFER, with_bytes(plan->buffers.items[i].initial), error);
    return ok;
}

static json_t *memory_message(const KernelArgument *parameter, const CallArgument *argument)
{
    const Binding *binding = argument->binding;
    json_t *message = json_pack("{si sI sI}", "buffer", argument->storage, "offset",
                                (json_int_t)binding->offset, "size", (json_int_t)binding->size);
    if (parameter->kind != ARGUMENT_IMAGE)
        return message;
    const ImageDescriptor *image = &binding->image.descriptor;
    const Extent size = image_size(binding->image.kind, image);
    json_object_update_new(message,
                           json_pack("{si si si s[iii] sb}", "image",
                                     (int)(CL_MEM_OBJECT_BUFFER + binding->image.kind), "order",
                                     image->channel_order, "type", image->channel_type, "region",
                                     (int)size.size[0], (int)size.size[1], (int)size.size[2],
                                     "is_written", !g_str_equal(parameter->access, "read_only")));
    return message;
}

static json_t *argument_message(const KernelArgument *parameter, const CallArgument *argument,
                                const LaunchBlock *block)
{
    if (parameter->kind == ARGUMENT_LOCAL)
        return json_pack("{sI}", "local", (json_int_t)argument->local_bytes);
    if (argument->storage != NO_BUFFER)
        return memory_message(parameter, argument);
    if (parameter->kind == ARGUMENT_SAMPLER)
        return json_pack("{si}", "sampler", (int)argument->binding->entry->sampler);
    if (parameter->kind != ARGUMENT_VALUE)
        return json_object();
    g_autoptr(GBytes) value =
        g_bytes_new_static((const uint8_t *)block + parameter->offset, parameter->size);
    return with_bytes(value);
}

static json_t *size_list(const uint32_t sizes[LAUNCH_DIMENSIONS], uint32_t dimensions)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < dimensions; i++)
        json_array_append_new(list, json_integer(sizes[i]));
    return list;
}

static bool launch(Runner *runner, const Call *call, Error *error)
{
    const Peer *peer = (const Peer *)runner;
    const KernelInfo *info = peer->plan->kernels.items[call->kernel].info;
    const LaunchBlock *block = call->block;
    json_t *arguments = json_array();
    for (int i = 0; i < info->arguments.count && info->arguments.items[i].role == ROLE_OWN_ARGUMENT;
         i++)
        json_array_append_new(
            arguments, argument_message(&info->arguments.items[i], &call->arguments[i], block));
    json_t *request = json_pack("{si so so so so}", "kernel", call->kernel, "arguments", arguments,
                                "offset", size_list(block->global_offset, block->work_dim), "range",
                                size_list(block->global_size, block->work_dim), "group",
                                size_list(block->local_size, block->work_dim));
    return tell(peer, PEER_LAUNCH, request, error);
}

static GBytes *read_buffer(Runner *runner, int storage, Error *error)
{
    json_auto_t *reply =
        ask((const Peer *)runner, PEER_READ, json_pack("{si}", "buffer", storage), error);
    return message_bytes(reply, "bytes");
}

static bool run_plan(Peer *peer, Expected *expected, Error *error)
{
    const char *wanted = peer->plan->file->reference.platform;
    json_auto_t *reply = ask(peer, PEER_OPEN, with_text(json_object(), "name", wanted), error);
    if (!reply)
        return false;
    g_autofree char *name = message_text(reply, "name");
    expected->name = g_strdup_printf("OpenCL platform '%s'", name);
    return create_objects(peer, error) &&
           plan_walk(peer->plan, &peer->runner, &expected->buffers, error);
}

bool reference_run_opencl(const Plan *plan, Expected *expected, Error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_set(error, EXIT_FAILED, "cannot make a socket: %s", g_strerror(errno));
    g_autofree char *program = file_installed_path(PEER_PROGRAM);
    g_autoptr(GError) cause = NULL;
    GPid child;
    // What the kernels print has been seen once already.
    const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL;
    const bool started = g_spawn_async_with_fds(NULL, (char *[]){program, NULL}, NULL, flags, NULL,
                                                NULL, &child, ends[1], -1, -1, &cause);
    close(ends[1]);
    Peer peer = {{launch, read_buffer}, plan, ends[0]};
    const bool ok = started ? run_plan(&peer, expected, error)
                            : error_set(error, EXIT_BAD_INPUT, "%s", cause->message);
    close(ends[0]);
    if (started)
        waitpid(child, NULL, 0);
    return ok;
}
