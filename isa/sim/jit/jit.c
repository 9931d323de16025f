// When to translate. Translating an operation takes as long as interpreting it tens of thousands of
// times, so it pays only for hot code. The translator therefore has a budget, which grows with the
// work that has been interpreted. A short run never starts LLVM, and no run spends much longer
// translating than it has spent interpreting.
#include "isa/sim/jit/jit.h"

#include "isa/sim/jit/emit.h"
#include "isa/sim/jit/host_compiler.h"
#include "support/warnings.h"

// In the weights of blocks.
enum {
    FIRST_REVIEW = 6 << 20,
    REVIEW_INTERVAL = 2 << 20,
    WORK_PER_WEIGHT_TRANSLATED = 10000,
    MODULE_WEIGHT = 50,
};

struct Jit {
    BlockCache *cache;
    HostCompiler *compiler;
    NativeEntry *enter;
    const NativeCode **native_code; // by place
    ExitArray counted_exits;
    int region_count;
    int64_t budget; // the weight that may be translated now
    bool has_buffers;
    uint32_t image_end; // that the core's image_bounds are for
};

static bool is_eager(const Jit *jit)
{
    return jit->cache->core->options.engine == SIM_ENGINE_JIT;
}

Jit *jit_new(BlockCache *cache)
{
    Jit *jit = g_new0(Jit, 1);
    jit->cache = cache;
    cache->work_until_review = is_eager(jit) ? -1 : FIRST_REVIEW;
    return jit;
}

void jit_discard_code(Jit *jit)
{
    g_clear_pointer(&jit->compiler, host_compiler_free);
    g_clear_pointer(&jit->native_code, g_free);
    ARRAY_FREE(&jit->counted_exits);
    jit->region_count = 0;
}

void jit_free(Jit *jit)
{
    if (jit)
        jit_discard_code(jit);
    g_free(jit);
}

bool jit_is_stale(const Jit *jit)
{
    return jit->compiler && !jit->has_buffers && jit->cache->core->options.space->buffers.count > 0;
}

static bool start_compiler(Jit *jit)
{
    const Simulator *core = jit->cache->core;
    if (jit->compiler)
        return true;
    jit->compiler = host_compiler_new();
    if (jit->compiler) {
        jit->native_code = g_new0(const NativeCode *, core->words.place_count);
        jit->has_buffers = core->options.space->buffers.count > 0;
    }
    return jit->compiler != NULL;
}

static bool compile(Jit *jit, const HostRegionArray *regions)
{
    HostEmitter emitter = {.core = jit->cache->core,
                           .has_buffers = jit->has_buffers,
                           .native_code = jit->native_code,
                           .counted_exits = &jit->counted_exits,
                           .context = LLVMContextCreate()};
    LLVMContextSetDiscardValueNames(emitter.context, true);
    emitter.module = LLVMModuleCreateWithNameInContext("regions", emitter.context);
    emit_module(&emitter, regions, jit->region_count);
    const bool ok = host_compiler_add(jit->compiler, emitter.module);
    LLVMDisposeModule(emitter.module);
    LLVMContextDispose(emitter.context);
    return ok;
}

static bool install(Jit *jit, const HostRegion *region)
{
    g_autofree char *name = emit_region_name(jit->region_count++);
    DecodedBlock *entry = region->blocks.items[0].block;
    entry->native = (const NativeCode *)host_compiler_find(jit->compiler, name);
    if (entry->before.count == 0)
        jit->native_code[word_table_place(&jit->cache->core->words, entry->address)] =
            entry->native;
    jit->budget -= region->weight;
    return entry->native != NULL;
}

static bool translate(Jit *jit, const HostRegionArray *regions)
{
    if (!start_compiler(jit) || !compile(jit, regions))
        return false;
    jit->budget -= MODULE_WEIGHT;
    jit->enter = (NativeEntry *)host_compiler_find(jit->compiler, NATIVE_ENTRY_FUNCTION);
    bool ok = jit->enter != NULL;
    for (int index = 0; ok && index < regions->count; index++)
        ok = install(jit, &regions->items[index]);
    return ok;
}

void jit_review(Jit *jit, DecodedBlock *next)
{
    BlockCache *cache = jit->cache;
    jit->budget += REVIEW_INTERVAL / WORK_PER_WEIGHT_TRANSLATED;
    jit_settle_counts(jit);
    HostRegionArray regions = is_eager(jit)
                                  ? regions_from(cache, next)
                                  : regions_for_hot_blocks(cache, jit->budget - MODULE_WEIGHT);
    if (regions.count > 0 && !translate(jit, &regions)) {
        warning_at((Location){0}, "LLVM cannot translate for this host; the run will be slower");
        cache->work_until_review = INT64_MAX;
    } else if (!is_eager(jit)) {
        cache->work_until_review = REVIEW_INTERVAL;
    }
    regions_free(&regions);
}

BlockExit *jit_run(Jit *jit, const DecodedBlock *block)
{
    Simulator *core = jit->cache->core;
    const uint32_t image_end = core->options.space->image[DIRECTION_READ].end;
    if (jit->image_end != image_end)
        emit_update_image_bounds(core);
    jit->image_end = image_end;
    return jit->enter(block->native, core, core->memory,
                      (int64_t)(core->stop_cycles - core->cycles));
}

void jit_settle_counts(Jit *jit)
{
    uint64_t *counts = jit->cache->core->native_counts;
    for (int index = 0; index < jit->counted_exits.count; index++) {
        jit->counted_exits.items[index]->count += counts[index];
        counts[index] = 0;
    }
}
