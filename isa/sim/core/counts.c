// From the counts of the words to figures.
#include "isa/sim/core/core.h"

const WordTags *core_tags_at(Simulator *core, uint32_t word)
{
    if (!core->tags)
        core->tags = code_tags_of_program(core->program);
    return code_tags_at(core->tags, word);
}

void core_settle_counts(Simulator *core)
{
    if (core->settle_counts)
        core->settle_counts(core);
}

static SimFigures memory_figures(const Simulator *core)
{
    SimFigures figures = {0};
    memcpy(figures.memories, core->memory_figures, sizeof figures.memories);
    return figures;
}

// A marked region's counts are those at its end less those at its start. A region inside another
// is ignored.
void core_mark_region(Simulator *core, bool begins)
{
    if (!begins && core->region_depth == 0)
        return;
    core->region_depth += begins ? 1 : -1;
    if (core->region_depth != (begins ? 1 : 0))
        return;
    core->has_regions = true;
    core_settle_counts(core);
    const SimFigures memories = memory_figures(core);
    (begins ? sim_figures_subtract : sim_figures_add)(&core->marked_memories, &memories);
    const uint64_t sign = begins ? UINT64_MAX : 1;
    core->marked_elapsed += sign * core->cycles;
    for (int index = 0; index < core->words.decoded.count; index++) {
        DecodedWord *word = core->words.decoded.items[index];
        word->marked.issues += sign * word->counts.issues;
        word->marked.taken += sign * word->counts.taken;
        word->marked.active_lanes += sign * word->counts.active_lanes;
        word->marked.memory_stalls += sign * word->counts.memory_stalls;
    }
}

static SimFigures add_up(Simulator *core, SimFigures figures, AddressRange code, bool only_marked)
{
    core_settle_counts(core);
    for (int index = 0; index < core->words.decoded.count; index++) {
        const DecodedWord *word = core->words.decoded.items[index];
        if (address_range_holds(code, word->address))
            word_add_figures(word, only_marked ? &word->marked : &word->counts, &core->machine,
                             &figures);
    }
    return figures;
}

SimFigures simulator_figures_in(Simulator *simulator, AddressRange code)
{
    return add_up(simulator, (SimFigures){0}, code, false);
}

SimFigures simulator_figures(Simulator *simulator)
{
    SimFigures figures =
        add_up(simulator, memory_figures(simulator), program_code_range(simulator->program), false);
    if (simulator->is_shared_by_cores)
        figures.cycles = simulator->elapsed;
    return figures;
}

bool simulator_region_figures(Simulator *simulator, SimFigures *figures)
{
    *figures =
        add_up(simulator, simulator->marked_memories, program_code_range(simulator->program), true);
    if (simulator->is_shared_by_cores)
        figures->cycles = simulator->marked_elapsed;
    return simulator->has_regions;
}

void core_hand_over_counts(Simulator *core)
{
    core_settle_counts(core);
    if (core->options.collector && core->words.decoded.count > 0)
        core->options.collector->collect(core->options.collector, core);
}

void simulator_reset_figures(Simulator *simulator)
{
    core_hand_over_counts(simulator);
    if (simulator->watcher)
        simulator->watcher->forget_counts(simulator);
    memset(simulator->memory_figures, 0, sizeof simulator->memory_figures);
    simulator->marked_memories = (SimFigures){0};
    for (int index = 0; index < simulator->words.decoded.count; index++) {
        DecodedWord *word = simulator->words.decoded.items[index];
        word->counts = word->marked = (WordCounts){0};
    }
    simulator->has_regions = false;
    simulator->elapsed = simulator->marked_elapsed = 0;
}
