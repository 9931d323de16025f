#include "pipeline/opencl/host/device.h"
#include "pipeline/measure/estimates_json.h"

#include "pipeline/measure/loaded_kernel.h"
#include "pipeline/measure/manycore_figures.h"
#include "pipeline/opencl/common/journal.h"
#include "pipeline/opencl/host/final_buffers.h"
#include "support/file.h"
#include "support/warnings.h"

#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static HostDevice device;
static bool was_opened, is_usable;

void backend_lock(void)
{
    pthread_mutex_lock(&lock);
}

void backend_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

bool backend_wait(void)
{
    return pthread_cond_wait(&changed, &lock) == 0;
}

void backend_wake(void)
{
    pthread_cond_broadcast(&changed);
}

static bool is_open(const FILE *stream, const char *path, Error *error)
{
    return stream || file_error(error, path, "write");
}

// Under `slotwise exec` the files exist already, and other processes may be adding to them.
static bool open_outputs(Error *error)
{
    const PlatformSettings *settings = &device.settings;
    const bool is_shared = settings->journal_path != NULL;
    if (is_shared || settings->stats_path) {
        device.journal = is_shared ? fopen(settings->journal_path, "ae") : tmpfile();
        if (!is_open(device.journal, is_shared ? settings->journal_path : P_tmpdir, error))
            return false;
    }
    if (!settings->trace_path)
        return true;
    device.simulation.trace = g_str_equal(settings->trace_path, "-")
                                  ? stdout
                                  : fopen(settings->trace_path, is_shared ? "ae" : "we");
    if (device.simulation.trace && !is_shared)
        sim_trace_write_header(device.simulation.trace);
    return is_open(device.simulation.trace, settings->trace_path, error);
}

static bool open_device(Error *error)
{
    const PlatformSettings *settings = &device.settings;
    if (!platform_settings_read(&device.settings, error) || !platform_settings_check_seal(error) ||
        !platform_settings_prepare_capture(settings, error) || !open_outputs(error))
        return false;
    device.simulation.space = address_space_new(error);
    device.simulation.max_cycles = settings->max_cycles;
    device.simulation.watches_lanes = settings->stats_path || settings->profiles;
    device.simulation.follows_calls = settings->profiles;
    device.simulation.overread = &device.overread;
    device.captured = json_object();
    device.owner = getpid();
    device.facts = (DeviceFacts){.name = settings->machine.name,
                                 .types = settings->device_types,
                                 .clock_mhz = settings->machine.clock_mhz,
                                 .lanes = settings->machine.lanes,
                                 .has_dot_products = settings->machine.packed,
                                 .memory_size = UINT64_C(2) << 30,
                                 .group_size = settings->group_size,
                                 .has_compiler = true};
    if (machine_is_manycore(&settings->machine)) {
        device.manycore =
            manycore_new(&settings->machine, (CorePlace){.node = 1}, &device.simulation);
        device.facts.nodes = platform_workers(&settings->machine.platform);
        device.facts.node_memory = platform_global_bytes(&settings->machine.platform);
    }
    return device.simulation.space != NULL;
}

HostDevice *host_device(void)
{
    if (!was_opened) {
        Error error;
        was_opened = true;
        is_usable = open_device(&error);
        if (!is_usable)
            error_report(&error);
    }
    return is_usable ? &device : NULL;
}

// It does not take the lock, which a thread that never ends may hold; the journal is whole lines.
__attribute__((destructor)) static void write_figures(void)
{
    if (!is_usable || device.owner != getpid())
        return;
    if (device.journal)
        journal_add_outputs(fileno(device.journal), final_buffers_sum());
    if (device.manycore && device.journal)
        journal_add_launch(fileno(device.journal), manycore_figures(device.manycore));
    if (!device.settings.stats_path || device.settings.journal_path)
        return;
    Error error;
    g_autoptr(FigureTotals) totals = figure_totals_new(&device.settings.machine);
    json_auto_t *figures = journal_figures(device.journal, totals);
    figures_set_estimates(figures, &device.settings.machine, &device.settings.technology);
    figures_set_warnings(figures);
    if (!figures_write(figures, device.settings.stats_path, &error))
        error_report(&error);
}

unsigned *backend_callback_depth(void)
{
    static _Thread_local unsigned depth;
    return &depth;
}

const DeviceFacts *backend_device(void)
{
    return host_device() ? &device.facts : NULL;
}

uint64_t backend_cycles(void)
{
    return device.cycles;
}

void backend_report(const char *message)
{
    fprintf(stderr, "%s\n", message);
}

void backend_note_refusal(const char *kernel, const char *message)
{
    if (device.journal)
        journal_add_refusal(fileno(device.journal), kernel, message);
}

void host_device_record_warnings(void)
{
    g_auto(GStrv) warnings = warnings_since(device.warnings_recorded);
    for (char **warning = warnings; device.journal && *warning; warning++) {
        journal_add_warning(fileno(device.journal), *warning);
        device.warnings_recorded++;
    }
}

DeviceMemory backend_allocate(size_t size)
{
    Error error;
    AddressSpace *space = device.simulation.space;
    const BufferInfo info = {.name = "a buffer", .space = SPACE_GLOBAL};
    const uint32_t address = address_space_add_buffer(space, size, &info, &error);
    return (DeviceMemory){address, address ? address_space_bytes(space, address, size) : NULL,
                          (uint32_t)size};
}

void backend_free(DeviceMemory memory)
{
    final_buffers_note_release(memory);
    if (memory.address)
        address_space_remove_buffer(device.simulation.space, memory.address);
}

uint32_t backend_address_of(const void *bytes)
{
    (void)bytes;
    return 0;
}

void backend_describe(DeviceMemory memory, const ParameterDescription *parameter)
{
    char type[ELEMENT_TYPE_SIZE];
    const BufferInfo info = {.name = parameter->name,
                             .space = parameter->kind == PARAMETER_LOCAL      ? SPACE_LOCAL
                                      : parameter->kind == PARAMETER_CONSTANT ? SPACE_CONSTANT
                                                                              : SPACE_GLOBAL,
                             .type = element_type_of(parameter->base_type, type)};
    if (memory.address && info.space == SPACE_GLOBAL && device.settings.stats_path)
        final_buffers_note_use(memory);
    if (memory.address)
        address_space_describe_buffer(device.simulation.space, memory.address, &info);
}
