// The state of the monitor during one launch.
#pragma once

#include "pipeline/check/history.h"
#include "pipeline/check/log_abi.h"
#include "pipeline/check/monitor.h"

typedef struct SiteTable {
    const CheckSite *sites;
    uint32_t count;
    const char *text;
} SiteTable;

// A variable, or the memory behind arguments.
typedef struct WatchedObject {
    const char *name;
    uint32_t address;
    uint32_t size;
    uint32_t stride;    // to the next work-item's copy
    AddressRange reach; // an address in here means this object
    SiteKind kind;      // one of a variable, or for global memory SITE_WRITE
    History *history;   // NULL if it cannot be raced on
} WatchedObject;

// Where a work-item waits. Calls make one barrier of the source into several.
typedef struct Waiting {
    uint32_t site; // that gives its line
    uint32_t barrier;
    uint32_t calls; // a digest of those made and left since the last barrier
} Waiting;

typedef struct Watch {
    SiteTable table;
    Findings *findings;
    Error *error;
    ARRAY(WatchedObject) objects;
    int *object_of_site; // the one that it met last
    bool *was_warned_of; // for each site
    int64_t history_budget;

    AccessClock clock;
    uint32_t turn_count;
    ARRAY(Turn) turns; // the clock's
    uint32_t item;
    uint32_t call_site;   // the last
    uint32_t *calls;      // of each work-item, as in Waiting
    uint32_t *last_turns; // of each work-item
    bool has_acquired;    // some work-item of this group
    bool someone_waits;
    Waiting first_waiting;
    bool someone_returned;
} Watch;

static inline Location watch_location(const Watch *watch, uint32_t site)
{
    const CheckSite *place = &watch->table.sites[site];
    return (Location){place->line ? watch->table.text + place->file : NULL, (int)place->line};
}

// The site whose line stands for this one: a built-in function has that of its call.
static inline uint32_t watch_source_site(const Watch *watch, uint32_t site)
{
    return watch->table.sites[site].line ? site : watch->call_site;
}

// Whether to warn about a site: true the first time.
static inline bool watch_first_warning(Watch *watch, uint32_t site)
{
    const bool is_first = !watch->was_warned_of[site];
    watch->was_warned_of[site] = true;
    return is_first;
}

static inline void watch_excuse(Watch *watch, const char *excuse, Location where)
{
    if (watch->findings->excuse)
        return;
    watch->findings->excuse = excuse;
    watch->findings->excuse_where = where;
}

static inline bool watch_report_damage(Watch *watch)
{
    return error_set(watch->error, EXIT_FAILED, "a wild store has damaged the checks' log");
}

// Each of these takes one record, and returns false after setting the error.

// barriers.c: SITE_ENTRY to SITE_CALL.
bool watch_control(Watch *watch, uint32_t site, uint32_t value);
// barriers.c: CHECK_AFTER_EXCHANGE and CHECK_AFTER_SUB_GROUP_BARRIER.
bool watch_lane(Watch *watch, const CheckRecord *record);
// accesses.c: SITE_READ to SITE_ATOMIC; and SITE_INDEX and SITE_ROW_INDEX.
bool watch_access(Watch *watch, const CheckRecord *record);
bool watch_index(Watch *watch, uint32_t site, uint32_t index);

// Replaces the error of a run that faulted at this access, which may have had no line.
void watch_blame_access(Watch *watch, const CheckRecord *record);
