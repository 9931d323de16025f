// Checks each access against the bounds of its object, and against the object's history.
#include "pipeline/check/watch.h"
#include "support/warnings.h"

static const char *space_name(const WatchedObject *object)
{
    return object->kind == SITE_PRIVATE_VARIABLE ? "private"
           : object->kind == SITE_LOCAL_VARIABLE ? "local"
                                                 : "global";
}

static bool is_read(const CheckSite *site)
{
    return site->kind == SITE_READ || site->kind == SITE_WHOLE_READ;
}

// NULL for memory that is not watched, such as the stack.
static const WatchedObject *find_object(Watch *watch, uint32_t site, uint32_t address)
{
    int *index = &watch->object_of_site[site];
    for (int tried = 0; tried < watch->objects.count; tried++) {
        if (address_range_holds(watch->objects.items[*index].reach, address))
            return &watch->objects.items[*index];
        *index = (*index + 1) % watch->objects.count;
    }
    return NULL;
}

static int32_t offset_in(const Watch *watch, const WatchedObject *object, uint32_t address)
{
    return (int32_t)(address - object->address - watch->item * object->stride);
}

static bool report_overrun(Watch *watch, const WatchedObject *object, const CheckRecord *record)
{
    const uint32_t site = record->site & ~CHECK_CHANGED;
    return error_at(
        watch->error, EXIT_FAILED, watch_location(watch, watch_source_site(watch, site)),
        "bad address: a %u-byte %s is outside '%s', in %s memory: at offset %d of its "
        "%u bytes",
        record->size, is_read(&watch->table.sites[site]) ? "load" : "store", object->name,
        space_name(object), offset_in(watch, object, record->value), object->size);
}

void watch_blame_access(Watch *watch, const CheckRecord *record)
{
    const WatchedObject *nearest = NULL;
    uint32_t least = UINT32_MAX;
    for (int i = 0; i < watch->objects.count; i++) {
        const WatchedObject *object = &watch->objects.items[i];
        const int64_t offset = offset_in(watch, object, record->value);
        const uint32_t distance = (uint32_t)(offset < 0 ? -offset : MAX(offset - object->size, 0));
        if (distance < least) {
            least = distance;
            nearest = object;
        }
    }
    watch->findings->has_bad_address = true;
    watch->findings->bad_address = record->value;
    if (nearest)
        report_overrun(watch, nearest, record);
}

static void report_race(Watch *watch, const WatchedObject *object, Mark earlier, Mark later)
{
    static const char *const verbs[] = {"reads", "writes", "updates"};
    const Location here = watch_location(watch, later.site);
    const Location there = watch_location(watch, earlier.site);
    watch_excuse(watch, "a data race", here);
    // The two sides of a race mostly meet in both orders.
    const bool is_new_here = watch_first_warning(watch, later.site);
    if (watch_first_warning(watch, earlier.site) || is_new_here)
        warning_at(here,
                   "data race on '%s', in %s memory: one work-item %s it here, and another %s it "
                   "at %s:%d, with different values and %s",
                   object->name, space_name(object), verbs[later.kind], verbs[earlier.kind],
                   there.file ? there.file : "?", there.line,
                   earlier.turn < watch->clock.group_start ? "in different groups"
                                                           : "no barrier between them");
}

static void check_history(Watch *watch, const WatchedObject *object, const CheckRecord *record,
                          uint32_t offset)
{
    const uint32_t number = record->site & ~CHECK_CHANGED,
                   source = watch_source_site(watch, number);
    const CheckSite *site = &watch->table.sites[number];
    // What an atomic returns depends on the order, even where what it leaves does not.
    const Mark access = {.turn = watch->clock.turn,
                         .site = source,
                         .kind = is_read(site)              ? ACCESS_KIND_READ
                                 : site->kind == SITE_WRITE ? ACCESS_KIND_WRITE
                                                            : ACCESS_KIND_ATOMIC,
                         .changes = (record->site & CHECK_CHANGED) != 0,
                         .operation =
                             watch->table.sites[source].result_is_used ? 0 : site->operation};
    const Conflicts conflicts =
        history_add(object->history, &watch->clock, access, offset, record->size);
    // Which accesses an acquire has ordered is not followed, so it may have been these.
    if (conflicts.race.turn && !watch->has_acquired)
        report_race(watch, object, conflicts.race, access);
    if (conflicts.order_shows || conflicts.race.turn)
        watch_excuse(watch, "the order of atomics", watch_location(watch, source));
    if (object->kind != SITE_LOCAL_VARIABLE || site->kind == SITE_WRITE ||
        site->kind == SITE_ATOMIC_WRITE || !conflicts.some_unwritten ||
        (site->kind == SITE_WHOLE_READ && conflicts.some_written))
        return;
    watch_excuse(watch, "a read of local memory that was never written",
                 watch_location(watch, source));
    if (watch_first_warning(watch, source))
        warning_at(
            watch_location(watch, source),
            "this reads a part of '%s', in local memory, that was never written in its group",
            object->name);
}

bool watch_access(Watch *watch, const CheckRecord *record)
{
    const WatchedObject *object = find_object(watch, record->site & ~CHECK_CHANGED, record->value);
    if (!object || record->size == 0)
        return true;
    const uint32_t offset = (uint32_t)offset_in(watch, object, record->value);
    if ((uint64_t)offset + record->size > object->size)
        // The simulator itself stops an access beyond an argument's memory, which has no margin.
        return object->reach.begin == object->address || report_overrun(watch, object, record);
    if (object->history)
        check_history(watch, object, record, offset);
    return true;
}

bool watch_index(Watch *watch, uint32_t site, uint32_t index)
{
    const CheckSite *array = &watch->table.sites[site];
    if (index < array->size)
        return true;
    const Location where = watch_location(watch, site);
    const char *name = watch->table.text + array->name;
    g_autofree char *variable = *name ? g_strdup_printf(" in '%s'", name) : g_strdup("");
    if (array->kind == SITE_INDEX)
        return error_at(watch->error, EXIT_FAILED, where,
                        "bad address: the index %d is outside an array of %u elements%s",
                        (int32_t)index, array->size, variable);
    // Some programs walk through all rows by way of the first.
    watch_excuse(watch, "an index outside its row", where);
    if (watch_first_warning(watch, site))
        warning_at(where,
                   "an index runs outside its row of %u elements%s, which C leaves undefined",
                   array->size, variable);
    return true;
}
