// When lanes are watched. Recording them (lane_flow.h) is far slower than the fast engines, so only
// the start of a run is watched whole, and after it come samples at growing intervals.
//
// A stretch is rehearsed: a copy of the core runs ahead in the plain interpreter, and its stores
// are then taken back. The run itself is left to its own engine, and does not change. A rehearsal
// starts where every engine can stop, after a branch that may loop, and cannot pass a system call.
#include "isa/sim/core/elements.h"
#include "isa/sim/reference/reference.h"
#include "isa/sim/watch/lane_flow.h"
#include "isa/sim/watch/watch.h"

#include <math.h>

enum {
    FIRST_WORDS = 1 << 17,
    // A sample has a word for so many cycles of the run so far, within these limits. Recording a
    // word takes about as long as 600 cycles of translated code.
    CYCLES_PER_SAMPLED_WORD = 1 << 12,
    FEWEST_SAMPLE_WORDS = 1 << 12,
    MOST_SAMPLE_WORDS = 1 << 14,
    // A stretch goes on for this long uncounted, to show what becomes of its last results.
    LOOKAHEAD_WORDS = 1 << 12,
    INTERVAL_PARTS = 3,   // the next sample comes when the run has grown by this part
    REHEARSAL_WORDS = 64, // that one counts for at least, since copying the core takes time too
};

// The bytes that a store overwrote.
typedef struct Undo {
    uint32_t address;
    uint32_t bytes;
    int size;
} Undo;

struct LaneWatch {
    LaneFlow *flow;
    Simulator *understudy;
    ARRAY(Undo) undos;
    GHashTable *recent;      // LaneSums by operation, since the figures were reset
    GHashTable *earlier;     // and from before that
    uint64_t earlier_cycles; // of finished runs and calls; `next_sample` counts them in
    uint64_t next_sample;
    int words_left; // of the current sample, which goes on after a system call or in the next call
    double weight;
    bool has_sampled;
};

LaneWatch *lane_watch_new(const Simulator *core)
{
    LaneWatch *watch = g_new(LaneWatch, 1);
    *watch = (LaneWatch){.flow = lane_flow_new(),
                         .understudy = g_malloc(sizeof *core),
                         .recent = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                         .earlier = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                         .next_sample = FIRST_WORDS,
                         .words_left = FIRST_WORDS,
                         .weight = 1};
    return watch;
}

void lane_watch_free(LaneWatch *watch)
{
    lane_flow_free(watch->flow);
    g_free(watch->understudy);
    ARRAY_FREE(&watch->undos);
    g_hash_table_unref(watch->recent);
    g_hash_table_unref(watch->earlier);
    g_free(watch);
}

static bool makes_system_call(const DecodedWord *word)
{
    for (int i = 0; word->branch && i < word->operation_count; i++)
        if (word->operations[i].form->action == ACTION_SYSTEM)
            return true;
    return false;
}

static void note_stores(LaneWatch *watch, const Simulator *core, const DecodedWord *word)
{
    for (const Operation *store = word->operations; store < word_end(word); store++) {
        if (store->form->unit != UNIT_STORE)
            continue;
        Elements elements;
        access_find_elements(core, store, &elements);
        for (int lane = 0; lane < elements.count; lane++) {
            Undo undo = {.address = elements.addresses[lane], .size = elements.bytes};
            if (!elements.is_active[lane] ||
                !element_is_allowed(core, DIRECTION_WRITE, undo.address, undo.size))
                continue;
            memcpy(&undo.bytes, core->memory + undo.address, undo.size);
            ARRAY_PUSH(&watch->undos, undo);
        }
    }
}

// The copy has no effect but its stores: it stalls for no memory, and reports to nobody.
static void prepare_understudy(Simulator *understudy, const Simulator *core, Error *overread)
{
    *understudy = *core;
    understudy->watcher = NULL;
    understudy->timing = NULL;
    understudy->in_flight.count = 0;
    understudy->options.trace = NULL;
    understudy->options.overread = core->options.overread ? overread : NULL;
}

static void rehearse(Simulator *core)
{
    LaneWatch *watch = core->lane_watch;
    Simulator *understudy = watch->understudy;
    Error overread = {0};
    prepare_understudy(understudy, core, &overread);
    int words = 0;
    for (; words < watch->words_left + LOOKAHEAD_WORDS && understudy->state == SIM_RUNNING;
         words++) {
        DecodedWord *word = word_table_get(&understudy->words, understudy->pc);
        if (makes_system_call(word))
            break;
        const WordCounts counts = word->counts;
        lane_flow_add(watch->flow, understudy, word, core_tags_at(core, word->address),
                      words < watch->words_left);
        if (word->store_count > 0)
            note_stores(watch, understudy, word);
        core_step(understudy);
        word->counts = counts;
    }
    core->words = understudy->words; // which may have decoded more
    while (watch->undos.count > 0) {
        const Undo undo = ARRAY_POP(&watch->undos);
        memcpy(core->memory + undo.address, &undo.bytes, undo.size);
    }
    lane_flow_finish(watch->flow, core->machine.lanes, understudy->state == SIM_FINISHED,
                     watch->weight, watch->recent);
    watch->words_left = MAX(0, watch->words_left - MAX(words, REHEARSAL_WORDS));
    watch->has_sampled |= watch->words_left == 0;
}

static bool begin_sample_if_due(const Simulator *core)
{
    LaneWatch *watch = core->lane_watch;
    const uint64_t now = watch->earlier_cycles + core->cycles;
    if (watch->words_left > 0 || now <= watch->next_sample)
        return false;
    watch->next_sample = now + now / INTERVAL_PARTS;
    watch->words_left =
        (int)CLAMP(now / CYCLES_PER_SAMPLED_WORD, FEWEST_SAMPLE_WORDS, MOST_SAMPLE_WORDS);
    watch->weight = (double)(watch->next_sample - now) / watch->words_left;
    return true;
}

static void rehearse_and_plan(Simulator *core)
{
    const LaneWatch *watch = core->lane_watch;
    if (watch->words_left > 0)
        rehearse(core);
    const uint64_t due = watch->next_sample - MIN(watch->next_sample, watch->earlier_cycles);
    core->stop_cycles = MIN(core->options.max_cycles, watch->words_left > 0 ? UINT64_MAX : due);
}

void lane_watch_start(Simulator *core)
{
    begin_sample_if_due(core);
    rehearse_and_plan(core);
}

void lane_watch_after(Simulator *core, const DecodedWord *word, bool may_loop)
{
    if (core->state == SIM_RUNNING &&
        ((may_loop && begin_sample_if_due(core)) ||
         (core->lane_watch->words_left > 0 && makes_system_call(word))))
        rehearse_and_plan(core);
}

void lane_watch_stop(Simulator *core)
{
    core->lane_watch->earlier_cycles += core->cycles;
}

void lane_watch_reset(LaneWatch *watch)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, watch->recent);
    for (gpointer operation, sums; g_hash_table_iter_next(&iterator, &operation, &sums);) {
        g_hash_table_insert(watch->earlier, operation, sums);
        g_hash_table_iter_steal(&iterator);
    }
}

bool lane_watch_has_sampled(const LaneWatch *watch)
{
    return watch->has_sampled;
}

// A call that held no sample of the operation goes by the latest one that did.
LaneCounts lane_watch_counts(const LaneWatch *watch, const Operation *operation, uint64_t issues)
{
    const LaneSums *sums = watch ? g_hash_table_lookup(watch->recent, operation) : NULL;
    if (watch && !sums)
        sums = g_hash_table_lookup(watch->earlier, operation);
    if (!sums)
        return (LaneCounts){0};
    const uint64_t all = issues * (uint64_t)watch->understudy->machine.lanes;
    return (LaneCounts){all, (uint64_t)llround(sums->idle / sums->all * (double)all),
                        (uint64_t)llround(sums->masked_off / sums->all * (double)all)};
}
