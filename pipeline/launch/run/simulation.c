#include "pipeline/launch/run/simulation.h"
#include "pipeline/launch/variables_image.h"
#include "support/warnings.h"

#include <inttypes.h>
#include <string.h>

static BufferInfo describe(const KernelArgument *parameter, char type[ELEMENT_TYPE_SIZE])
{
    const SourceSpace space = parameter->kind == ARGUMENT_LOCAL      ? SPACE_LOCAL
                              : parameter->kind == ARGUMENT_CONSTANT ? SPACE_CONSTANT
                                                                     : SPACE_GLOBAL;
    return (BufferInfo){parameter->name, space, element_type_of(parameter->base_type, type), false};
}

// The memory of one launch.
typedef struct Mapped {
    ARRAY(WatchedBuffer) buffers; // behind each pointer and image
    ARRAY(uint32_t) temporary;    // local memory and images' descriptors
} Mapped;

// Returns 0 if there is no room.
static uint32_t map_for_launch(const Simulation *simulation, size_t size, const BufferInfo *info,
                               Mapped *mapped, Error *error)
{
    const uint32_t address = address_space_add_buffer(simulation->options.space, size, info, error);
    if (address)
        ARRAY_PUSH(&mapped->temporary, address);
    return address;
}

static uint32_t map_descriptor(const Simulation *simulation, ImageDescriptor image, uint32_t pixels,
                               Mapped *mapped, Error *error)
{
    const BufferInfo info = {.name = "an image's descriptor", .space = SPACE_GLOBAL};
    const uint32_t address = map_for_launch(simulation, sizeof image, &info, mapped, error);
    image.data = pixels;
    if (address)
        memcpy(address_space_bytes(simulation->options.space, address, sizeof image), &image,
               sizeof image);
    return address;
}

// A source's variables last from the first launch that needs them to the end.
static bool find_variables(const Simulation *simulation, const SimulatedKernel *kernel,
                           const BufferInfo *info, WatchedBuffer *buffer, Error *error)
{
    AddressSpace *space = simulation->options.space;
    uint32_t *address =
        &simulation->variables[simulation->plan->kernels.items[kernel->planned].source];
    buffer->size = variables_image_size(kernel->compiled.variables);
    if (!*address) {
        *address = address_space_add_buffer(space, buffer->size, info, error);
        if (!*address)
            return false;
        variables_image_fill(kernel->compiled.variables,
                             address_space_bytes(space, *address, buffer->size), *address);
    }
    buffer->address = *address;
    return true;
}

static bool pass_pointers(const Simulation *simulation, const Call *call, Mapped *mapped,
                          Error *error)
{
    const KernelInfo *info = simulation->plan->kernels.items[call->kernel].info;
    for (int i = 0; i < info->arguments.count; i++) {
        const KernelArgument *parameter = &info->arguments.items[i];
        const CallArgument *argument = &call->arguments[i];
        char type[ELEMENT_TYPE_SIZE];
        const BufferInfo description = describe(parameter, type);
        WatchedBuffer buffer = {.name = parameter->name,
                                .is_local = parameter->kind == ARGUMENT_LOCAL,
                                .is_const = strstr(parameter->qualifiers, "const") ||
                                            strcmp(parameter->access, "read_only") == 0};
        if (argument->storage != NO_BUFFER) {
            buffer.address = simulation->addresses[argument->storage];
            buffer.size = (uint32_t)simulation->plan->buffers.items[argument->storage].size;
            address_space_describe_buffer(simulation->options.space, buffer.address, &description);
        } else if (buffer.is_local) {
            buffer.size = (uint32_t)argument->local_bytes;
            buffer.address = map_for_launch(simulation, buffer.size, &description, mapped, error);
            if (info->has_generic_pointers)
                memcpy((uint8_t *)call->block + parameter->offset + LAUNCH_LOCAL_SIZE_OFFSET,
                       &buffer.size, sizeof buffer.size);
        } else if (parameter->role == ROLE_PROGRAM_VARIABLES) {
            if (!find_variables(simulation, &simulation->kernels.items[call->kernel], &description,
                                &buffer, error))
                return false;
        } else {
            continue;
        }
        ARRAY_PUSH(&mapped->buffers, buffer);
        uint32_t address = buffer.address + (uint32_t)argument->binding->offset;
        if (parameter->kind == ARGUMENT_IMAGE)
            address = map_descriptor(simulation, argument->binding->image.descriptor, address,
                                     mapped, error);
        if (!address)
            return false;
        memcpy((uint8_t *)call->block + parameter->offset, &address, sizeof address);
    }
    return true;
}

// Returns NULL if it does not compile.
static LoadedKernel *add_kernel(Simulation *simulation, int index, Extent group_size, Error *error)
{
    const PlannedKernel *planned = &simulation->plan->kernels.items[index];
    const PlannedSource *source = &simulation->plan->sources.items[planned->source];
    KernelOptions options = simulation->compile;
    options.output = KERNEL_OUTPUT_PROGRAM;
    options.kernel = planned->info->name;
    options.buffers = planned->buffers;
    if (simulation->plan->sub_group_size > 0)
        options.sub_group_size = simulation->plan->sub_group_size;
    options.is_partial_group = !extent_equal(group_size, planned->group_size);
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++)
        options.group_size[i] = (int)group_size.size[i];
    const KernelSource parsed = {.path = source->path,
                                 .bitcode = source->parsed.code,
                                 .options = (const char *const *)source->options};
    SimulatedKernel kernel = {.planned = index, .group_size = group_size};
    const bool compiled = kernel_compile(&parsed, &options, &kernel.compiled, error);
    warnings_show_log(kernel.compiled.log);
    if (compiled)
        kernel.loaded = loaded_kernel_new(planned->info->name, kernel.compiled.code,
                                          planned->info->block_size, &simulation->options, error);
    if (kernel.loaded)
        ARRAY_PUSH(&simulation->kernels, kernel);
    else
        kernel_program_free(&kernel.compiled);
    return kernel.loaded;
}

static LoadedKernel *find_kernel(Simulation *simulation, const Call *call, Error *error)
{
    const Extent group_size = launch_block_group(call->block);
    for (int i = 0; i < simulation->kernels.count; i++) {
        const SimulatedKernel *kernel = &simulation->kernels.items[i];
        if (kernel->planned == call->kernel && extent_equal(kernel->group_size, group_size))
            return kernel->loaded;
    }
    return add_kernel(simulation, call->kernel, group_size, error);
}

static bool run_kernel(Simulation *simulation, const Call *call, const Mapped *mapped, Error *error)
{
    if (launch_block_is_partial(call->block) &&
        machine_is_manycore(&simulation->compile.codegen.machine))
        return error_at(error, EXIT_BAD_INPUT, call->where,
                        "the group size does not divide the range, as it must on a manycore");
    LoadedKernel *kernel = find_kernel(simulation, call, error);
    if (!kernel)
        return false;
    const WatchedLaunch watched = {call->block, mapped->buffers.items, mapped->buffers.count, 0};
    const bool ok = simulation->monitor ? monitor_launch(simulation->monitor, kernel, &watched,
                                                         &simulation->findings, error)
                                        : loaded_kernel_launch(kernel, call->block, error);
    simulation->ran_too_long =
        simulation->totals->total.cycles + simulator_figures(kernel->core->simulator).cycles >
        simulation->options.max_cycles;
    // Also after a fault, since the run is then explained as far as it came.
    figure_totals_add(simulation->totals, loaded_kernel_record(kernel, call->block));
    return ok;
}

static bool launch(Runner *runner, const Call *call, Error *error)
{
    Simulation *simulation = (Simulation *)runner;
    Mapped mapped = {0};
    bool ok = pass_pointers(simulation, call, &mapped, error);
    for (unsigned part = 0; ok && part < LAUNCH_PARTS; part++)
        if (launch_block_part(call->block, part))
            ok = run_kernel(simulation, call, &mapped, error);
    for (int i = 0; i < mapped.temporary.count; i++)
        address_space_remove_buffer(simulation->options.space, mapped.temporary.items[i]);
    ARRAY_FREE(&mapped.temporary);
    ARRAY_FREE(&mapped.buffers);
    return ok && (!simulation->ran_too_long || error_at(error, EXIT_FAILED, call->where,
                                                        "the launches took more than %" PRIu64
                                                        " cycles; --max-cycles raises the limit",
                                                        simulation->options.max_cycles));
}

static uint8_t *buffer_bytes(const Simulation *simulation, int buffer)
{
    return address_space_bytes(simulation->options.space, simulation->addresses[buffer],
                               simulation->plan->buffers.items[buffer].size);
}

static GBytes *read_buffer(Runner *runner, int storage, Error *error)
{
    (void)error;
    const Simulation *simulation = (const Simulation *)runner;
    return g_bytes_new(buffer_bytes(simulation, storage),
                       simulation->plan->buffers.items[storage].size);
}

static bool add_buffer(Simulation *simulation, int index, Error *error)
{
    const PlannedBuffer *buffer = &simulation->plan->buffers.items[index];
    const BufferInfo info = {.name = buffer->entry->name, .space = SPACE_GLOBAL};
    simulation->addresses[index] =
        address_space_add_buffer(simulation->options.space, buffer->size, &info, error);
    if (!simulation->addresses[index])
        return false;
    memcpy(buffer_bytes(simulation, index), g_bytes_get_data(buffer->initial, NULL), buffer->size);
    return true;
}

Simulation *simulation_new(const Plan *plan, const KernelOptions *compile,
                           const SimOptions *simulate, Error *error)
{
    g_autoptr(Simulation) simulation = g_new(Simulation, 1);
    *simulation = (Simulation){.runner = {launch, read_buffer},
                               .plan = plan,
                               .options = *simulate,
                               .compile = *compile,
                               .variables = g_new0(uint32_t, plan->sources.count),
                               .addresses = g_new0(uint32_t, plan->buffers.count),
                               .totals = figure_totals_new(&compile->codegen.machine)};
    if (simulate->max_cycles == 0)
        simulation->options.max_cycles = SIM_DEFAULT_MAX_CYCLES;
    if (compile->reference) {
        simulation->monitor = monitor_new();
        simulation->options.platform = monitor_platform(simulation->monitor);
    }
    simulation->options.space = address_space_new(error);
    if (!simulation->options.space)
        return NULL;
    for (int i = 0; i < plan->buffers.count; i++)
        if (!add_buffer(simulation, i, error))
            return NULL;
    for (int i = 0; i < plan->kernels.count; i++)
        if (!add_kernel(simulation, i, plan->kernels.items[i].group_size, error))
            return NULL;
    return g_steal_pointer(&simulation);
}

void simulation_free(Simulation *simulation)
{
    for (int i = 0; i < simulation->kernels.count; i++) {
        loaded_kernel_free(simulation->kernels.items[i].loaded);
        kernel_program_free(&simulation->kernels.items[i].compiled);
    }
    g_clear_pointer(&simulation->options.space, address_space_free);
    monitor_free(simulation->monitor);
    figure_totals_free(simulation->totals);
    ARRAY_FREE(&simulation->kernels);
    g_free(simulation->variables);
    g_free(simulation->addresses);
    g_free(simulation);
}
