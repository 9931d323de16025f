// Follows the work-items' turns, and checks that those which wait all wait at one barrier.
#include "pipeline/check/watch.h"
#include "support/warnings.h"

static void start_phase(Watch *watch)
{
    watch->clock.phase_start = watch->clock.turn;
    watch->turns.count = 0;
    watch->someone_waits = false;
}

static void note_turn(Watch *watch, Turn turn)
{
    ARRAY_PUSH(&watch->turns, turn);
    watch->clock.turns = watch->turns.items;
    watch->last_turns[turn.item] = watch->clock.turn;
    watch->item = turn.item;
}

static void start_turn(Watch *watch, uint32_t item, bool is_entry)
{
    AccessClock *clock = &watch->clock;
    clock->turn = ++watch->turn_count;
    if (is_entry && item == 0) {
        clock->group_start = clock->turn;
        watch->someone_returned = watch->has_acquired = false;
        start_phase(watch);
    } else if (!is_entry && watch->last_turns[item] >= clock->phase_start) {
        const uint32_t site = watch->first_waiting.site;
        if (watch->someone_returned && watch_first_warning(watch, site))
            warning_at(watch_location(watch, site),
                       "some work-items of a group return without reaching this barrier; the "
                       "others go on here, but OpenCL leaves that undefined");
        start_phase(watch);
    }
    note_turn(watch, (Turn){item, 0});
    watch->calls[item] = 0;
}

bool watch_lane(Watch *watch, const CheckRecord *record)
{
    AccessClock *clock = &watch->clock;
    watch->item = record->value % LAUNCH_MAX_GROUP_ITEMS;
    clock->turn = watch->last_turns[watch->item];
    if (clock->turn - clock->phase_start >= (uint32_t)watch->turns.count)
        return watch_report_damage(watch);
    if (record->site == CHECK_AFTER_SUB_GROUP_BARRIER) {
        const uint32_t passed = clock->turns[clock->turn - clock->phase_start].sub_group_barriers;
        clock->turn = ++watch->turn_count;
        clock->sub_group_size = record->size;
        note_turn(watch, (Turn){watch->item, passed + 1});
    }
    return true;
}

static bool wait_at(Watch *watch, uint32_t barrier)
{
    const Waiting mine = {watch_source_site(watch, barrier), barrier, watch->calls[watch->item]};
    if (!watch->someone_waits)
        watch->first_waiting = mine;
    watch->someone_waits = true;
    const Waiting first = watch->first_waiting;
    if (mine.barrier == first.barrier && mine.calls == first.calls)
        return true;
    const Location here = watch_location(watch, first.site),
                   there = watch_location(watch, mine.site);
    error_at(watch->error, EXIT_FAILED, here,
             "only some work-items of a group reach this barrier; others wait at ");
    if (mine.site == first.site)
        error_append(watch->error, "it by way of a different call");
    else
        error_append(watch->error, "a different barrier, at %s:%d", there.file ? there.file : "?",
                     there.line);
    return false;
}

// Spreads a site's number over the word, so that sums of different sites differ.
static uint32_t scramble(uint32_t site)
{
    const uint32_t product = (site + 1) * UINT32_C(0x9e3779b1);
    return (product ^ product >> 15) * UINT32_C(0x85ebca6b);
}

bool watch_control(Watch *watch, uint32_t site, uint32_t value)
{
    const SiteKind kind = watch->table.sites[site].kind;
    switch (kind) {
    case SITE_BARRIER:
        return wait_at(watch, site);
    case SITE_RETURN:
        watch->someone_returned = true;
        break;
    case SITE_ACQUIRE:
        watch->has_acquired = true;
        break;
    case SITE_CALL:
        watch->call_site = site;
        watch->calls[watch->item] += value * scramble(site);
        break;
    default:
        start_turn(watch, value % LAUNCH_MAX_GROUP_ITEMS, kind == SITE_ENTRY);
    }
    return true;
}
