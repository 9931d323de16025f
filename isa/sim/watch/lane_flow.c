#include "isa/sim/watch/lane_flow.h"

#include "isa/machine/builtin_meanings.h"

typedef uint32_t LaneSet; // bit n stands for lane n

#define EVERY_LANE UINT32_MAX

enum { DATA_SOURCES = 3, VECTORS = G_N_ELEMENTS(((Simulator *)NULL)->vectors) };

// One issue of a vector operation, or if `operation` is NULL, a rotation of the registers.
typedef struct LaneEvent {
    const Operation *operation;
    LaneSet guarded_on;              // the other lanes keep their old result
    LaneSet active;                  // under its guard and its condition
    LaneSet consulted[DATA_SOURCES]; // the lanes in which the result depends on each source
    LaneSet dormant;                 // see MaskState
    union {
        uint32_t spill_address; // 0 unless it is a spill or reload
        int first_pick;         // of a shuffle, among the flow's
        const Ring *ring;
        int lane; // that is inserted or extracted
    };
    uint8_t needed_lanes[2]; // how many were, by Reading
    bool starts_word;
} LaneEvent;

// The operations that keep a mask up to date, or blend under it, use every lane's result, also for
// a work-item that left the loop long ago. Such a lane is told by a mask which had it off already
// before the latest condition was combined with it. It is called dormant, and counts as idle.
typedef struct MaskState {
    int written_at; // the number of the event, from 1
    bool is_mask;
    bool is_combined; // from two masks
    LaneSet dormant;
} MaskState;

struct LaneFlow {
    ARRAY(LaneEvent) events;
    int counted_events;
    ARRAY(uint8_t) picks;
    MaskState masks[VECTORS];
};

LaneFlow *lane_flow_new(void)
{
    return g_new0(LaneFlow, 1);
}

void lane_flow_free(LaneFlow *flow)
{
    ARRAY_FREE(&flow->events);
    ARRAY_FREE(&flow->picks);
    g_free(flow);
}

static bool computes(const Operation *operation, BuiltinMeaning meaning)
{
    return operation->form->meaning == &builtin_meanings[meaning];
}

static LaneSet lanes_equal_to(const Simulator *core, Operand operand, uint32_t value)
{
    LaneSet set = 0;
    for (int lane = 0; lane < core->machine.lanes; lane++)
        set |= (LaneSet)(core_read(core, operand, lane) == value) << lane;
    return set;
}

static LaneSet lanes_on(const Simulator *core, Operand condition)
{
    return condition.kind == OPERAND_NONE ? EVERY_LANE : ~lanes_equal_to(core, condition, 0);
}

static MaskState mask_in(const LaneFlow *flow, Operand operand)
{
    return operand.kind == OPERAND_VECTOR ? flow->masks[operand.value] : (MaskState){0};
}

// A mask may come from a constant or from memory, so its partner is judged by its lanes.
static bool combines_masks(const LaneFlow *flow, const Simulator *core, const Operation *operation)
{
    if (!computes(operation, MEANING_AND) && !computes(operation, MEANING_OR))
        return false;
    const Operand *sources = operation->sources;
    bool combines = mask_in(flow, sources[0]).is_mask || mask_in(flow, sources[1]).is_mask;
    for (int i = 0; combines && i < 2; i++)
        combines = sources[i].kind == OPERAND_VECTOR &&
                   lanes_on(core, sources[i]) << (MAX_LANES - core->machine.lanes) ==
                       lanes_equal_to(core, sources[i], UINT32_MAX)
                           << (MAX_LANES - core->machine.lanes);
    return combines;
}

// Where one mask decides the result, the other is not consulted. If both do, the older one counts.
static MaskState combine_masks(const LaneFlow *flow, const Simulator *core, LaneEvent *event)
{
    const Operand *sources = event->operation->sources;
    const uint32_t deciding = computes(event->operation, MEANING_AND) ? 0 : UINT32_MAX;
    const int older = mask_in(flow, sources[1]).written_at < mask_in(flow, sources[0]).written_at;
    LaneSet decides[2];
    event->dormant = 0;
    for (int i = 0; i < 2; i++) {
        decides[i] = lanes_equal_to(core, sources[i], deciding);
        event->dormant |= mask_in(flow, sources[i]).is_combined ? decides[i] : 0;
    }
    event->consulted[!older] = ~decides[older];
    event->consulted[older] = decides[older] | ~decides[!older];
    return (MaskState){.is_mask = true, .is_combined = true, .dormant = event->dormant};
}

// Returns what the result is, as a mask.
static MaskState describe_computation(const LaneFlow *flow, const Simulator *core, LaneEvent *event)
{
    const Operation *operation = event->operation;
    const Operand *sources = operation->sources;
    if (combines_masks(flow, core, operation))
        return combine_masks(flow, core, event);
    if (computes(operation, MEANING_SEL)) {
        event->consulted[1] = lanes_on(core, sources[0]);
        event->consulted[2] = ~event->consulted[1];
    }
    const bool has_constant = sources[1].kind == OPERAND_IMMEDIATE;
    const bool copies = computes(operation, MEANING_ADD) && has_constant && sources[1].value == 0;
    const bool inverts = computes(operation, MEANING_XOR) && has_constant && sources[1].value == -1;
    if (copies || inverts)
        return mask_in(flow, sources[0]);
    return (MaskState){.is_mask = operation->form->meaning && operation->form->meaning->gives_mask};
}

static MaskState describe(LaneFlow *flow, const Simulator *core, bool is_spill, LaneEvent *event)
{
    const Operation *operation = event->operation;
    const Operand *sources = operation->sources;
    const uint32_t lanes = (uint32_t)core->machine.lanes;
    switch (operation->form->action) {
    case ACTION_COMPUTE:
        return describe_computation(flow, core, event);
    case ACTION_SHUFFLE:
        event->first_pick = flow->picks.count;
        for (int lane = 0; lane < (int)lanes; lane++)
            ARRAY_PUSH(&flow->picks, (uint8_t)(core_read(core, sources[2], lane) % (2 * lanes)));
        break;
    case ACTION_INSERT:
    case ACTION_EXTRACT:
        event->lane =
            (int)(core_read(core, sources[operation->form->action == ACTION_INSERT ? 2 : 1], 0) %
                  lanes);
        break;
    default:
        if (operation_is_access(operation))
            event->active &= lanes_on(core, sources[ACCESS_COND]);
        if (is_spill)
            event->spill_address = core_read(core, sources[ACCESS_BASE], 0) +
                                   core_read(core, sources[ACCESS_INDEX], 0);
    }
    return (MaskState){0};
}

static LaneEvent start_event(const LaneFlow *flow, const Simulator *core,
                             const Operation *operation)
{
    const LaneSet guard = lanes_on(core, operation->sources[SOURCE_GUARD]);
    LaneEvent event = {.operation = operation,
                       .guarded_on = operation->guard_negated ? ~guard : guard,
                       .consulted = {EVERY_LANE, EVERY_LANE, EVERY_LANE}};
    event.active = event.guarded_on;
    for (int i = 0; i < DATA_SOURCES; i++)
        event.dormant |= mask_in(flow, operation->sources[i]).dormant;
    return event;
}

// An operation whose scalar guard is false, as in a stage that is off, has no lanes to speak of.
static bool uses_lanes(const Simulator *core, const Operation *operation)
{
    return operation_is_vector(operation) &&
           (operation->sources[SOURCE_GUARD].kind != OPERAND_SCALAR ||
            core_guard_allows(core, operation, 0));
}

static void add_rotation(LaneFlow *flow, const Ring *ring)
{
    MaskState incoming = flow->masks[ring->numbers[ring->count - 1]];
    for (int i = 0; i < ring->count; i++) {
        const MaskState old = flow->masks[ring->numbers[i]];
        flow->masks[ring->numbers[i]] = incoming;
        incoming = old;
    }
    ARRAY_PUSH(&flow->events, (LaneEvent){.ring = ring, .starts_word = true});
}

void lane_flow_add(LaneFlow *flow, const Simulator *core, const DecodedWord *word,
                   const WordTags *tags, bool is_counted)
{
    const int first = flow->events.count;
    MaskState results[MAX_SLOTS];
    for (const Operation *operation = word->operations; operation < word_end(word); operation++) {
        if (!uses_lanes(core, operation))
            continue;
        LaneEvent event = start_event(flow, core, operation);
        const bool is_spill = tags->slots[operation->slot].purpose == PURPOSE_SPILL;
        event.starts_word = flow->events.count == first;
        results[flow->events.count - first] = describe(flow, core, is_spill, &event);
        ARRAY_PUSH(&flow->events, event);
    }
    for (int i = first; i < flow->events.count; i++) {
        const Operand result = flow->events.items[i].operation->result;
        results[i - first].written_at = i + 1;
        if (result.kind == OPERAND_VECTOR)
            flow->masks[result.value] = results[i - first];
    }
    if (word->marks && word->marks->rings[FILE_VECTOR].count > 0)
        add_rotation(flow, &word->marks->rings[FILE_VECTOR]);
    if (is_counted)
        flow->counted_events = flow->events.count;
}

// The stretch is read twice. What only the second reading needs was discarded by a mask.
typedef enum Reading { READ_AS_RUN, READ_WITH_ALL_MASKS_ON, READINGS } Reading;

typedef struct Needs {
    const LaneFlow *flow;
    Reading reading;
    int lanes;
    LaneSet at_end;
    LaneSet registers[VECTORS];
    GHashTable *spill_slots; // by address; `at_end` holds for those that it lacks
} Needs;

static LaneSet as_read(const Needs *needs, LaneSet under_masks)
{
    return needs->reading == READ_AS_RUN ? under_masks : EVERY_LANE;
}

static void need(Needs *needs, Operand source, LaneSet lanes)
{
    if (source.kind == OPERAND_VECTOR)
        needs->registers[source.value] |= lanes;
}

static LaneSet needed_in_slot(const Needs *needs, uint32_t address)
{
    gpointer lanes;
    return g_hash_table_lookup_extended(needs->spill_slots, GUINT_TO_POINTER(address), NULL, &lanes)
               ? GPOINTER_TO_UINT(lanes)
               : needs->at_end;
}

static void set_needed_in_slot(const Needs *needs, uint32_t address, LaneSet lanes)
{
    g_hash_table_insert(needs->spill_slots, GUINT_TO_POINTER(address), GUINT_TO_POINTER(lanes));
}

// Gives the needed lanes of what the operation writes, which before it are no longer needed.
static LaneSet take_result(Needs *needs, const LaneEvent *event)
{
    const Operation *operation = event->operation;
    if (operation->result.kind == OPERAND_VECTOR) {
        const LaneSet needed = needs->registers[operation->result.value];
        needs->registers[operation->result.value] &=
            needs->reading == READ_AS_RUN || !operation_is_guarded(operation) ? ~event->guarded_on
                                                                              : EVERY_LANE;
        return needed;
    }
    if (operation->form->action != ACTION_STORE || !event->spill_address)
        return EVERY_LANE;
    const LaneSet needed = needed_in_slot(needs, event->spill_address);
    set_needed_in_slot(needs, event->spill_address, 0);
    return needed;
}

static void need_picked_lanes(Needs *needs, const LaneEvent *event, LaneSet working)
{
    const Operation *operation = event->operation;
    for (int lane = 0; lane < needs->lanes; lane++) {
        const int pick = operation->form->action == ACTION_PERMUTE
                             ? operation_permuted_lane(operation, needs->lanes, lane)
                             : needs->flow->picks.items[event->first_pick + lane];
        need(needs, operation->sources[pick / needs->lanes % 2],
             (working >> lane & 1) << pick % needs->lanes);
    }
    need(needs, operation->sources[2], working);
}

// Passes the need for a result on to the sources. Returns the lanes in which the operation works.
static LaneSet need_sources(Needs *needs, const LaneEvent *event, LaneSet needed)
{
    const Operation *operation = event->operation;
    const Operand *sources = operation->sources;
    const LaneSet working = needed & as_read(needs, event->active);
    need(needs, sources[SOURCE_GUARD], needed);
    switch (operation->form->action) {
    case ACTION_COMPUTE:
        for (int i = 0; i < DATA_SOURCES; i++)
            need(needs, sources[i], working & as_read(needs, event->consulted[i]));
        return working;
    case ACTION_PERMUTE:
    case ACTION_SHUFFLE:
        need_picked_lanes(needs, event, working);
        return working;
    case ACTION_INSERT:
        need(needs, sources[0], working & ~((LaneSet)1 << event->lane));
        return working & (LaneSet)1 << event->lane;
    case ACTION_EXTRACT:
        need(needs, sources[0], working & (LaneSet)1 << event->lane);
        return working & (LaneSet)1 << event->lane;
    case ACTION_LOAD:
    case ACTION_STORE:
    case ACTION_GATHER:
    case ACTION_SCATTER:
        if (operation->form->action == ACTION_LOAD && event->spill_address)
            set_needed_in_slot(needs, event->spill_address,
                               needed_in_slot(needs, event->spill_address) | working);
        for (SourceRole role = 0; role < SOURCE_GUARD; role++)
            need(needs, sources[role], role == ACCESS_COND ? needed : working);
        return working;
    default: // any lane of its result may depend on any lane of a source
        for (SourceRole role = 0; role < SOURCE_GUARD; role++)
            need(needs, sources[role], working ? EVERY_LANE : 0);
        return working;
    }
}

// All operations of a word read before any of them writes.
static void read_word(Needs *needs, LaneEvent *events, int count)
{
    LaneSet needed[MAX_SLOTS];
    for (int i = 0; i < count; i++)
        needed[i] = take_result(needs, &events[i]);
    for (int i = 0; i < count; i++) {
        const LaneSet working =
            need_sources(needs, &events[i], needed[i]) & as_read(needs, ~events[i].dormant);
        events[i].needed_lanes[needs->reading] =
            (uint8_t)__builtin_popcount(working << (MAX_LANES - needs->lanes));
    }
}

static void rotate_back(Needs *needs, const Ring *ring)
{
    const LaneSet first = needs->registers[ring->numbers[0]];
    for (int i = 1; i < ring->count; i++)
        needs->registers[ring->numbers[i - 1]] = needs->registers[ring->numbers[i]];
    needs->registers[ring->numbers[ring->count - 1]] = first;
}

static void read_backwards(LaneFlow *flow, Reading reading, int lanes, LaneSet at_end)
{
    g_autoptr(GHashTable) spill_slots = g_hash_table_new(NULL, NULL);
    Needs needs = {flow, reading, lanes, at_end, .spill_slots = spill_slots};
    for (int reg = 0; reg < VECTORS; reg++)
        needs.registers[reg] = at_end;
    for (int end = flow->events.count, first = end - 1; first >= 0; first--) {
        if (!flow->events.items[first].starts_word)
            continue;
        if (flow->events.items[first].operation)
            read_word(&needs, &flow->events.items[first], end - first);
        else
            rotate_back(&needs, flow->events.items[first].ring);
        end = first;
    }
}

void lane_flow_finish(LaneFlow *flow, int lanes, bool run_has_ended, double weight,
                      GHashTable *sums)
{
    for (Reading reading = 0; reading < READINGS; reading++)
        read_backwards(flow, reading, lanes, run_has_ended ? 0 : EVERY_LANE);
    for (int i = 0; i < flow->counted_events; i++) {
        const LaneEvent *event = &flow->events.items[i];
        if (!event->operation)
            continue;
        LaneSums *own = g_hash_table_lookup(sums, event->operation);
        if (!own)
            g_hash_table_insert(sums, (gpointer)event->operation, own = g_new0(LaneSums, 1));
        const int needed = event->needed_lanes[READ_AS_RUN];
        own->all += weight * lanes;
        own->idle += weight * (lanes - needed);
        own->masked_off += weight * (event->needed_lanes[READ_WITH_ALL_MASKS_ON] - needed);
    }
    flow->events.count = flow->counted_events = flow->picks.count = 0;
    memset(flow->masks, 0, sizeof flow->masks);
}
