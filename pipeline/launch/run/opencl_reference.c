// Runs a plan on another OpenCL platform. The ICD loader is opened only now, so that Slotwise runs
// without one.
#include "pipeline/launch/run/reference.h"
#include "support/file.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <string.h>

enum { MAX_PLATFORMS = 32, MAX_NAME_SIZE = 256, MAX_SOURCE_SIZE = 1 << 26 };

#define FUNCTIONS(X)                                                                               \
    X(GetPlatformIDs)                                                                              \
    X(GetPlatformInfo)                                                                             \
    X(GetDeviceIDs)                                                                                \
    X(CreateContext)                                                                               \
    X(CreateCommandQueue)                                                                          \
    X(CreateBuffer)                                                                                \
    X(CreateProgramWithSource)                                                                     \
    X(BuildProgram)                                                                                \
    X(GetProgramBuildInfo)                                                                         \
    X(CreateKernel)                                                                                \
    X(SetKernelArg)                                                                                \
    X(EnqueueNDRangeKernel)                                                                        \
    X(EnqueueReadBuffer)                                                                           \
    X(Finish)                                                                                      \
    X(ReleaseKernel)                                                                               \
    X(ReleaseProgram)                                                                              \
    X(ReleaseMemObject)                                                                            \
    X(ReleaseCommandQueue)                                                                         \
    X(ReleaseContext)

typedef struct Api {
#define DECLARE(name) __typeof__(cl##name) *name; // NOLINT(bugprone-macro-parentheses)
    FUNCTIONS(DECLARE)
} Api;

typedef struct Peer {
    Runner runner;
    const Plan *plan;
    Api cl;
    char name[MAX_NAME_SIZE];
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_program *programs;
    cl_kernel *kernels;
    cl_mem *buffers;
} Peer;

static bool succeeded(const Peer *peer, cl_int status, const char *task, Error *error)
{
    return status == CL_SUCCESS ||
           error_at(error, EXIT_FAILED, peer->plan->file->reference.where,
                    "%s could not %s: OpenCL error %d", peer->name, task, status);
}

static bool load_api(Peer *peer, Error *error)
{
    // In a namespace of its own, as a platform may have another version of Clang in it.
    void *loader = dlmopen(LM_ID_NEWLM, "libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    bool ok = loader != NULL;
#define LOAD(name) ok = ok && (peer->cl.name = (__typeof__(cl##name) *)dlsym(loader, "cl" #name));
    FUNCTIONS(LOAD)
    return ok || error_at(error, EXIT_BAD_INPUT, peer->plan->file->reference.where,
                          "cannot load OpenCL: %s; install pocl-opencl-icd", dlerror());
}

static bool find_device(Peer *peer, Error *error)
{
    const Reference *reference = &peer->plan->file->reference;
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    peer->cl.GetPlatformIDs(MAX_PLATFORMS, platforms, &count);
    g_autoptr(GString) seen = g_string_new(NULL);
    for (cl_uint i = 0; i < MIN(count, MAX_PLATFORMS); i++) {
        char vendor[MAX_NAME_SIZE] = "";
        peer->cl.GetPlatformInfo(platforms[i], CL_PLATFORM_NAME, MAX_NAME_SIZE, peer->name, NULL);
        peer->cl.GetPlatformInfo(platforms[i], CL_PLATFORM_VENDOR, MAX_NAME_SIZE, vendor, NULL);
        if (strcmp(peer->name, "Slotwise") == 0)
            continue;
        if ((strcasestr(peer->name, reference->platform) ||
             strcasestr(vendor, reference->platform)) &&
            peer->cl.GetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &peer->device, NULL) ==
                CL_SUCCESS)
            return true;
        g_string_append_printf(seen, "%s'%s'", seen->len ? ", " : "there is ", peer->name);
    }
    return error_at(error, EXIT_BAD_INPUT, reference->where,
                    "no other OpenCL platform with a device matches '%s'; %s", reference->platform,
                    seen->len ? seen->str : "install pocl-opencl-icd");
}

static bool connect_to_device(Peer *peer, Error *error)
{
    cl_int status;
    peer->context = peer->cl.CreateContext(NULL, 1, &peer->device, NULL, NULL, &status);
    if (status == CL_SUCCESS)
        peer->queue = peer->cl.CreateCommandQueue(peer->context, peer->device, 0, &status);
    return succeeded(peer, status, "open its device", error);
}

static bool build_program(Peer *peer, int index, Error *error)
{
    const PlannedSource *source = &peer->plan->sources.items[index];
    g_autofree char *text = file_read_text(source->path, MAX_SOURCE_SIZE, error);
    if (!text)
        return false;
    // Slotwise never fuses a multiplication with an addition, so its peer must not either.
    const char *parts[] = {"#pragma OPENCL FP_CONTRACT OFF\n#line 1\n", text};
    g_autofree char *folder = g_path_get_dirname(source->path);
    g_autofree char *given = g_strjoinv(" ", source->options);
    const char *quote = strchr(folder, ' ') ? "\"" : "";
    g_autofree char *options = g_strconcat(given, " -I ", quote, folder, quote, NULL);
    cl_int status;
    cl_program program = peer->programs[index] =
        peer->cl.CreateProgramWithSource(peer->context, 2, parts, NULL, &status);
    if (status == CL_SUCCESS)
        status = peer->cl.BuildProgram(program, 0, NULL, options, NULL, NULL);
    if (succeeded(peer, status, "build the source", error))
        return true;
    size_t size = 0;
    peer->cl.GetProgramBuildInfo(program, peer->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    g_autofree char *log = g_malloc0(size + 1);
    peer->cl.GetProgramBuildInfo(program, peer->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    error_append(error, "\n%s", log);
    return false;
}

static bool create_objects(Peer *peer, Error *error)
{
    const Plan *plan = peer->plan;
    for (int i = 0; i < plan->sources.count; i++)
        if (!build_program(peer, i, error))
            return false;
    cl_int status = CL_SUCCESS;
    for (int i = 0; status == CL_SUCCESS && i < plan->kernels.count; i++) {
        const PlannedKernel *kernel = &plan->kernels.items[i];
        peer->kernels[i] =
            peer->cl.CreateKernel(peer->programs[kernel->source], kernel->info->name, &status);
    }
    for (int i = 0; status == CL_SUCCESS && i < plan->buffers.count; i++) {
        const PlannedBuffer *buffer = &plan->buffers.items[i];
        peer->buffers[i] =
            peer->cl.CreateBuffer(peer->context, CL_MEM_COPY_HOST_PTR, buffer->size,
                                  (void *)g_bytes_get_data(buffer->initial, NULL), &status);
    }
    return succeeded(peer, status, "create the kernels and buffers", error);
}

static cl_int set_argument(const Peer *peer, const Call *call, int index)
{
    const KernelArgument *parameter =
        &peer->plan->kernels.items[call->kernel].info->arguments.items[index];
    const CallArgument *argument = &call->arguments[index];
    cl_kernel kernel = peer->kernels[call->kernel];
    if (parameter->kind == ARGUMENT_LOCAL)
        return peer->cl.SetKernelArg(kernel, index, argument->local_bytes, NULL);
    if (parameter->kind == ARGUMENT_VALUE)
        return peer->cl.SetKernelArg(kernel, index, parameter->size,
                                     (const uint8_t *)call->block + parameter->offset);
    cl_mem buffer = argument->storage == NO_BUFFER ? NULL : peer->buffers[argument->storage];
    return peer->cl.SetKernelArg(kernel, index, sizeof(cl_mem), (const void *)&buffer);
}

static bool launch(Runner *runner, const Call *call, Error *error)
{
    const Peer *peer = (const Peer *)runner;
    for (int i = 0; i < peer->plan->kernels.items[call->kernel].info->arguments.count; i++)
        if (!succeeded(peer, set_argument(peer, call, i), "set an argument", error))
            return false;
    size_t offset[LAUNCH_DIMENSIONS], range[LAUNCH_DIMENSIONS], group[LAUNCH_DIMENSIONS];
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++) {
        offset[i] = call->block->global_offset[i];
        range[i] = call->block->global_size[i];
        group[i] = call->block->local_size[i];
    }
    const cl_int status =
        peer->cl.EnqueueNDRangeKernel(peer->queue, peer->kernels[call->kernel],
                                      call->block->work_dim, offset, range, group, 0, NULL, NULL);
    return succeeded(peer, status, "launch the kernel", error) &&
           succeeded(peer, peer->cl.Finish(peer->queue), "run the kernel", error);
}

static GBytes *read_buffer(Runner *runner, int storage, Error *error)
{
    const Peer *peer = (const Peer *)runner;
    const size_t size = peer->plan->buffers.items[storage].size;
    g_autofree uint8_t *bytes = g_malloc(size);
    const cl_int status = peer->cl.EnqueueReadBuffer(peer->queue, peer->buffers[storage], CL_TRUE,
                                                     0, size, bytes, 0, NULL, NULL);
    return succeeded(peer, status, "read a buffer", error)
               ? g_bytes_new_take(g_steal_pointer(&bytes), size)
               : NULL;
}

// Each list ends at its first NULL.
static void release_objects(Peer *peer)
{
    for (cl_kernel *kernel = peer->kernels; *kernel; kernel++)
        peer->cl.ReleaseKernel(*kernel);
    for (cl_program *program = peer->programs; *program; program++)
        peer->cl.ReleaseProgram(*program);
    for (cl_mem *buffer = peer->buffers; *buffer; buffer++)
        peer->cl.ReleaseMemObject(*buffer);
    if (peer->queue)
        peer->cl.ReleaseCommandQueue(peer->queue);
    if (peer->context)
        peer->cl.ReleaseContext(peer->context);
}

bool reference_run_opencl(const Plan *plan, Expected *expected, Error *error)
{
    g_autofree cl_program *programs = g_new0(cl_program, plan->sources.count + 1);
    g_autofree cl_kernel *kernels = g_new0(cl_kernel, plan->kernels.count + 1);
    g_autofree cl_mem *buffers = g_new0(cl_mem, plan->buffers.count + 1);
    Peer peer = {.runner = {launch, read_buffer},
                 .plan = plan,
                 .programs = programs,
                 .kernels = kernels,
                 .buffers = buffers};
    const bool ok = load_api(&peer, error) && find_device(&peer, error) &&
                    connect_to_device(&peer, error) && create_objects(&peer, error) &&
                    plan_walk(plan, &peer.runner, &expected->buffers, error);
    expected->name = g_strdup_printf("OpenCL platform '%s'", peer.name);
    release_objects(&peer);
    return ok;
}
