// The call graph, from a shadow stack. A call, or a jump to the start of another function, pushes a
// frame. A frame is popped when control comes back to its caller, or when the stack pointer
// has risen above it.
#include "isa/sim/watch/watch.h"

typedef enum Scope { SCOPE_RUN, SCOPE_MARKED, SCOPES } Scope;

typedef struct ArcCounts {
    uint64_t key; // the site, and then the callee
    CallArc in[SCOPES];
} ArcCounts;

typedef struct Frame {
    ArcCounts *arc;
    uint32_t return_address;
    uint32_t stack_pointer;
    bool is_outermost; // no frame below it has the same callee
    uint64_t start[SCOPES];
} Frame;

struct CallWatch {
    GHashTable *arcs;
    ARRAY(Frame) frames;
    bool *starts_function; // these two by place
    bool *is_running;
};

CallWatch *call_watch_new(const Simulator *core)
{
    CallWatch *watch = g_new0(CallWatch, 1);
    watch->arcs = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    watch->starts_function = g_new0(bool, core->words.place_count);
    watch->is_running = g_new0(bool, core->words.place_count);
    int count;
    const ProgramSymbol *symbols = program_symbols(core->program, &count);
    for (int i = 0; i < count; i++)
        if (symbols[i].is_function && word_table_holds(&core->words, symbols[i].range.begin))
            watch->starts_function[word_table_place(&core->words, symbols[i].range.begin)] = true;
    return watch;
}

void call_watch_free(CallWatch *watch)
{
    g_hash_table_unref(watch->arcs);
    ARRAY_FREE(&watch->frames);
    g_free(watch->starts_function);
    g_free(watch->is_running);
    g_free(watch);
}

// The clock of the marked regions stands still outside them.
static uint64_t clock_of(const Simulator *core, Scope scope)
{
    if (scope == SCOPE_RUN)
        return core->cycles;
    return core->marked_elapsed + (core->region_depth > 0 ? core->cycles : 0);
}

static bool *is_running(const Simulator *core, uint32_t function)
{
    return &core->call_watch->is_running[word_table_place(&core->words, function)];
}

static ArcCounts *count_call(const Simulator *core, uint32_t site)
{
    const uint64_t key = (uint64_t)site << 32 | core->pc;
    ArcCounts *arc = g_hash_table_lookup(core->call_watch->arcs, &key);
    if (!arc) {
        const CallArc ends = {.site = site, .callee = core->pc};
        arc = g_new(ArcCounts, 1);
        *arc = (ArcCounts){key, {ends, ends}};
        g_hash_table_add(core->call_watch->arcs, arc);
    }
    arc->in[SCOPE_RUN].calls++;
    arc->in[SCOPE_MARKED].calls += core->region_depth > 0;
    return arc;
}

// The callee will return to wherever lr points, after a call as after a tail call.
static void enter(Simulator *core, const DecodedWord *site)
{
    const Frame frame = {.arc = count_call(core, site->address),
                         .return_address = core->scalars[REGISTER_LR],
                         .stack_pointer = core->scalars[REGISTER_SP],
                         .is_outermost = !*is_running(core, core->pc),
                         .start = {clock_of(core, SCOPE_RUN), clock_of(core, SCOPE_MARKED)}};
    // Functions that tail-call each other may do so for ever, with no growth of the real stack.
    if (!frame.is_outermost && site->branch->form->action != ACTION_CALL)
        return;
    *is_running(core, core->pc) = true;
    ARRAY_PUSH(&core->call_watch->frames, frame);
}

static void leave(Simulator *core)
{
    const Frame frame = ARRAY_POP(&core->call_watch->frames);
    if (!frame.is_outermost)
        return;
    *is_running(core, frame.arc->in[SCOPE_RUN].callee) = false;
    for (Scope scope = 0; scope < SCOPES; scope++)
        frame.arc->in[scope].cycles += clock_of(core, scope) - frame.start[scope];
}

// longjmp comes back by an indirect jump to any place in the caller.
static bool has_returned(const Simulator *core, const DecodedWord *word, const Frame *frame)
{
    const uint32_t stack_pointer = core->scalars[REGISTER_SP];
    if (stack_pointer != frame->stack_pointer)
        return stack_pointer > frame->stack_pointer;
    if (core->pc == frame->return_address)
        return true;
    const Operand *destination = operation_destination(word->branch);
    return destination && destination->kind != OPERAND_TARGET &&
           program_symbol_at(core->program, core->pc) ==
               program_symbol_at(core->program, frame->return_address - 1);
}

static bool is_call(const Simulator *core, const DecodedWord *word)
{
    if (!word_table_holds(&core->words, core->pc))
        return false;
    const bool to_function =
        core->call_watch->starts_function[word_table_place(&core->words, core->pc)];
    if (word->branch->form->action == ACTION_CALL)
        return core->pc != word->next || to_function;
    return to_function && core->pc != word->next &&
           program_symbol_at(core->program, word->address) !=
               program_symbol_at(core->program, core->pc);
}

void call_watch_after(Simulator *core, const DecodedWord *word)
{
    const CallWatch *watch = core->call_watch;
    while (watch->frames.count > 0 && word->branch->form->action != ACTION_CALL &&
           has_returned(core, word, &watch->frames.items[watch->frames.count - 1]))
        leave(core);
    if (is_call(core, word))
        enter(core, word);
}

void call_watch_stop(Simulator *core)
{
    while (core->call_watch->frames.count > 0)
        leave(core);
}

void call_watch_reset(CallWatch *watch)
{
    g_assert(watch->frames.count == 0);
    g_hash_table_remove_all(watch->arcs);
}

static int compare_arcs(const void *left, const void *right)
{
    const CallArc *a = left;
    const CallArc *b = right;
    if (a->site != b->site)
        return a->site < b->site ? -1 : 1;
    return (a->callee > b->callee) - (a->callee < b->callee);
}

CallArcs call_watch_arcs(const CallWatch *watch, bool only_marked)
{
    CallArcs arcs = {0};
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, watch->arcs);
    for (gpointer counts; g_hash_table_iter_next(&iterator, &counts, NULL);) {
        const CallArc arc = ((const ArcCounts *)counts)->in[only_marked ? SCOPE_MARKED : SCOPE_RUN];
        if (arc.calls > 0 || arc.cycles > 0)
            ARRAY_PUSH(&arcs, arc);
    }
    if (arcs.count > 1)
        qsort(arcs.items, arcs.count, sizeof *arcs.items, compare_arcs);
    return arcs;
}
