#include "pipeline/check/monitor.h"

#include "pipeline/check/watch.h"

#include <string.h>

// The most memory that the histories of one launch may take.
enum { HISTORY_BUDGET = 1 << 30 };

struct Monitor {
    SimPlatform platform;
    // The rest is of the launch that is running.
    Watch watch;
    AddressSpace *space;
    uint32_t log_address;
    uint8_t filler;
};

static ByteSpan constant_named(const Program *program, const char *name)
{
    const ProgramSymbol *symbol = program_find_symbol(program, name);
    if (!symbol)
        return (ByteSpan){0};
    const uint32_t offset = symbol->range.begin - program_code_range(program).begin;
    return (ByteSpan){program_image(program)->constants.data + offset,
                      symbol->range.end - symbol->range.begin};
}

static SiteTable read_sites(const Program *program)
{
    const ByteSpan sites = constant_named(program, CHECK_SITES_SYMBOL);
    return (SiteTable){(const CheckSite *)sites.data, (uint32_t)(sites.size / sizeof(CheckSite)),
                       (const char *)constant_named(program, CHECK_TEXT_SYMBOL).data};
}

static void add_variables(Watch *watch, const Program *program, uint32_t items)
{
    const ProgramSymbol *private = program_find_symbol(program, CHECK_PRIVATE_SYMBOL);
    const ProgramSymbol *local = program_find_symbol(program, CHECK_LOCAL_SYMBOL);
    for (uint32_t i = 0; i < watch->table.count; i++) {
        const CheckSite *site = &watch->table.sites[i];
        const ProgramSymbol *arena = site->kind == SITE_PRIVATE_VARIABLE ? private
                                     : site->kind == SITE_LOCAL_VARIABLE ? local
                                                                         : NULL;
        if (!arena)
            continue;
        const uint32_t address = arena->range.begin + site->offset;
        const uint32_t end = address + site->stride * (items - 1) + site->size;
        const WatchedObject object = {
            .name = watch->table.text + site->name,
            .address = address,
            .size = site->size,
            .stride = site->stride,
            .reach = {address - site->margin, end + site->margin},
            .kind = site->kind,
            .history =
                arena == local ? history_new(site->size, true, &watch->history_budget) : NULL};
        ARRAY_PUSH(&watch->objects, object);
    }
}

// Memory that no argument can write needs no history.
static void add_buffer(Watch *watch, const WatchedBuffer *buffer)
{
    WatchedObject *object = NULL;
    for (int i = 0; i < watch->objects.count; i++)
        if (watch->objects.items[i].address == buffer->address)
            object = &watch->objects.items[i];
    if (!object) {
        ARRAY_PUSH(&watch->objects,
                   (WatchedObject){.name = buffer->name,
                                   .address = buffer->address,
                                   .size = buffer->size,
                                   .reach = {buffer->address, buffer->address + buffer->size},
                                   .kind = buffer->is_local ? SITE_LOCAL_VARIABLE : SITE_WRITE});
        object = &watch->objects.items[watch->objects.count - 1];
    }
    if (!object->history && (buffer->is_local || !buffer->is_const))
        object->history = history_new(buffer->size, buffer->is_local, &watch->history_budget);
}

static void start_watch(Watch *watch, const Program *program, const WatchedLaunch *launch)
{
    const uint32_t *size = launch->block->local_size;
    watch->table = read_sites(program);
    watch->history_budget = HISTORY_BUDGET;
    watch->object_of_site = g_new0(int, watch->table.count);
    watch->was_warned_of = g_new0(bool, watch->table.count);
    watch->last_turns = g_new0(uint32_t, LAUNCH_MAX_GROUP_ITEMS);
    watch->calls = g_new0(uint32_t, LAUNCH_MAX_GROUP_ITEMS);
    add_variables(watch, program, size[0] * size[1] * size[2]);
    for (int i = 0; i < launch->buffer_count; i++)
        add_buffer(watch, &launch->buffers[i]);
}

static void finish_watch(Watch *watch)
{
    for (uint32_t i = 0; i < watch->table.count; i++)
        if (watch->table.sites[i].kind == SITE_RELAXED_MATHS)
            watch_excuse(watch, "relaxed maths", watch_location(watch, i));
    if (watch->history_budget < 0)
        watch_excuse(watch, "a data race in more memory than can be watched", (Location){0});
    for (int i = 0; i < watch->objects.count; i++)
        history_free(watch->objects.items[i].history);
    ARRAY_FREE(&watch->objects);
    g_free(watch->object_of_site);
    g_free(watch->was_warned_of);
    g_free(watch->last_turns);
    g_free(watch->calls);
    ARRAY_FREE(&watch->turns);
}

static bool is_access(SiteKind kind)
{
    return kind >= SITE_READ && kind <= SITE_ATOMIC;
}

static bool judge_record(Watch *watch, const CheckRecord *record)
{
    const uint32_t number = record->site & ~CHECK_CHANGED;
    if (number == CHECK_AFTER_EXCHANGE || number == CHECK_AFTER_SUB_GROUP_BARRIER)
        return watch_lane(watch, record);
    if (number >= watch->table.count)
        return watch_report_damage(watch);
    const CheckSite *site = &watch->table.sites[number];
    if (is_access(site->kind))
        return watch_access(watch, record);
    if (site->kind <= SITE_CALL)
        return watch_control(watch, number, record->value);
    if (site->kind != SITE_UNSPECIFIED)
        return watch_index(watch, number, record->value);
    if (record->value)
        watch_excuse(watch, watch->table.text + site->name, watch_location(watch, number));
    return true;
}

static CheckLog *log_of(const Monitor *monitor)
{
    return (CheckLog *)address_space_bytes(monitor->space, monitor->log_address, sizeof(CheckLog));
}

static bool empty_log(Monitor *monitor)
{
    CheckLog *log = log_of(monitor);
    const uint32_t count = MIN(log->count, CHECK_LOG_RECORDS);
    log->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!judge_record(&monitor->watch, &log->records[i])) {
            monitor->watch.findings->found_fault = true;
            return false;
        }
    }
    return true;
}

static void fill_local_memory(const Monitor *monitor)
{
    for (int i = 0; i < monitor->watch.objects.count; i++) {
        const WatchedObject *object = &monitor->watch.objects.items[i];
        if (object->kind == SITE_LOCAL_VARIABLE)
            memset(address_space_bytes(monitor->space, object->address, object->size),
                   monitor->filler, object->size);
    }
}

static SimCallOutcome serve(SimPlatform *platform, Simulator *simulator, uint32_t number,
                            const uint32_t arguments[3], uint32_t *result, Error *error)
{
    (void)simulator, (void)arguments;
    Monitor *monitor = (Monitor *)platform;
    if (number != SYS_CHECK_LOG_FULL && number != SYS_CHECK_NEXT_GROUP) {
        error_set(error, EXIT_FAILED, "the " REFERENCE_NAME " has no system call %u", number);
        return SIM_CALL_FAILED;
    }
    if (!empty_log(monitor))
        return SIM_CALL_FAILED;
    if (number == SYS_CHECK_NEXT_GROUP)
        fill_local_memory(monitor);
    *result = monitor->filler;
    return SIM_CALL_DONE;
}

Monitor *monitor_new(void)
{
    Monitor *monitor = g_new0(Monitor, 1);
    monitor->platform.call = serve;
    return monitor;
}

void monitor_free(Monitor *monitor)
{
    g_free(monitor);
}

SimPlatform *monitor_platform(Monitor *monitor)
{
    return &monitor->platform;
}

// The records left in the log come before whatever ended the run, so their faults go first.
static bool judge_rest(Monitor *monitor, bool ran)
{
    const CheckLog *log = log_of(monitor);
    if (!log || monitor->watch.findings->found_fault)
        return false;
    const uint32_t count = MIN(log->count, CHECK_LOG_RECORDS);
    if (!empty_log(monitor))
        return false;
    if (ran || count == 0)
        return ran;
    const CheckRecord *last = &log->records[count - 1];
    const uint32_t site = last->site & ~CHECK_CHANGED;
    if (site < monitor->watch.table.count && is_access(monitor->watch.table.sites[site].kind) &&
        !address_space_bytes(monitor->space, last->value, last->size))
        watch_blame_access(&monitor->watch, last);
    return false;
}

bool monitor_launch(Monitor *monitor, LoadedKernel *kernel, const WatchedLaunch *launch,
                    Findings *findings, Error *error)
{
    const Program *program = kernel->core->program;
    const ProgramSymbol *log = program_find_symbol(program, CHECK_LOG_SYMBOL);
    *findings = (Findings){0};
    if (!log)
        return error_set(error, EXIT_FAILED, "the code of '%s' has no probes", kernel->name);
    monitor->watch = (Watch){.findings = findings, .error = error};
    monitor->space = simulator_space(kernel->core->simulator);
    monitor->log_address = log->range.begin;
    monitor->filler = launch->filler;
    start_watch(&monitor->watch, program, launch);
    const bool ok = judge_rest(monitor, loaded_kernel_launch(kernel, launch->block, error));
    finish_watch(&monitor->watch);
    return ok;
}
