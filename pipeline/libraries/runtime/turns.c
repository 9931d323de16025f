// Says whose turn it is, in a group whose work-items take turns; see vectorize/regions/turns.h.
//
// One sub-group runs until all of its work-items have ended or wait at a barrier, or until it gives
// way. Within it, those at the earliest place go on together, so the rest wait for them to catch
// up.
#include "vectorize/launch_abi.h"
#include "vectorize/primitives.h"
#include "vectorize/turns_abi.h"

#include <stdbool.h>

enum { NOBODY = -1, NO_PLACE = UINT16_MAX };

typedef enum Standing { STANDS_AT_START, STANDS_WAITING, STANDS_AT_END } Standing;

typedef struct Item {
    uint32_t offered;
    uint16_t place;
    uint8_t standing; // a Standing; an item that a barrier has released is at a start again
    uint8_t wait;     // a TurnWait
} Item;

static Item items[LAUNCH_MAX_GROUP_ITEMS];
static uint32_t item_count, lanes;
static TurnObserver *observer;

static uint32_t first;   // of the current sub-group
static int32_t running;  // or NOBODY
static uint64_t active;  // the lanes that go on from one place
static uint64_t pending; // those of them that have not had their turn
static uint64_t votes;
static uint32_t offered[MAX_SUB_GROUP_SIZE]; // a lane's next turn overwrites that in its Item

void turns_begin(uint32_t count, uint32_t sub_group_size, TurnObserver *new_observer)
{
    item_count = count;
    lanes = sub_group_size;
    observer = new_observer;
    first = 0;
    running = NOBODY;
    pending = 0;
    for (uint32_t i = 0; i < count; i++)
        items[i] = (Item){.standing = STANDS_AT_START};
}

static bool can_go_on(const Item *item)
{
    return item->standing == STANDS_AT_START ||
           (item->standing == STANDS_WAITING && item->wait != WAIT_AT_BARRIER);
}

typedef enum Choice { CHOSE_LANES, GAVE_WAY, HAS_NO_LANE } Choice;

static Choice choose_lanes(void)
{
    Item *own = &items[first];
    const uint32_t count = item_count - first < lanes ? item_count - first : lanes;
    uint32_t earliest = NO_PLACE;
    for (uint32_t lane = 0; lane < count; lane++)
        if (can_go_on(&own[lane]) && own[lane].place < earliest)
            earliest = own[lane].place;
    Choice choice = earliest == NO_PLACE ? HAS_NO_LANE : CHOSE_LANES;
    active = votes = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        if (!can_go_on(&own[lane]) || own[lane].place != earliest)
            continue;
        if (own[lane].wait == WAIT_FOR_OTHER_SUB_GROUPS) {
            own[lane].wait = WAIT_FOR_LANES;
            choice = GAVE_WAY;
        }
        offered[lane] = own[lane].offered;
        active |= UINT64_C(1) << lane;
        votes |= (uint64_t)(offered[lane] != 0) << lane;
    }
    return choice;
}

// Returns whether anyone waited.
static bool open_barrier(void)
{
    bool any = false;
    for (uint32_t i = 0; i < item_count; i++) {
        if (items[i].standing == STANDS_WAITING) {
            items[i].standing = STANDS_AT_START;
            any = true;
        }
    }
    return any;
}

// Returns false when the group has ended.
static bool choose_sub_group(void)
{
    uint32_t stuck_items = 0; // in the sub-groups that were passed over one after another
    for (Choice choice; (choice = choose_lanes()) != CHOSE_LANES;) {
        stuck_items = choice == GAVE_WAY ? 0 : stuck_items + lanes;
        first = first + lanes < item_count ? first + lanes : 0;
        if (stuck_items >= item_count) {
            if (!open_barrier())
                return false;
            first = stuck_items = 0;
        }
    }
    pending = active;
    return true;
}

int32_t turns_next(uint32_t place)
{
    if (running != NOBODY) {
        items[running].place = (uint16_t)place;
        items[running].standing = place == 0 ? STANDS_AT_END : STANDS_WAITING;
    }
    if (!pending && !choose_sub_group())
        return NOBODY;
    running = (int32_t)first + __builtin_ctzll(pending);
    pending &= pending - 1;
    if (observer && items[running].standing == STANDS_WAITING)
        observer((uint32_t)running, lanes, items[running].wait);
    return running;
}

uint32_t turns_place(void)
{
    return items[running].place;
}

void turns_wait(TurnWait wait, uint32_t value)
{
    items[running].wait = (uint8_t)wait;
    items[running].offered = value;
}

uint32_t turns_lane(void)
{
    return (uint32_t)running - first;
}

uint32_t turns_read(uint32_t lane, uint32_t otherwise)
{
    return lane < lanes && (active >> lane & 1) ? offered[lane] : otherwise;
}

uint64_t turns_ballot(void)
{
    return votes;
}
