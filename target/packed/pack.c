#include "target/packed/pack.h"

#include "target/cost/frequencies.h"
#include "target/ir/run_passes.h"
#include "target/packed/accumulators.h"
#include "target/packed/dots.h"
#include "target/packed/rewrite.h"

typedef struct Packing {
    CostModel model;
    bool forms_dots;
    Analyses *analyses;
    Frequencies frequencies;
    BlockArray blocks; // in reverse post-order
} Packing;

// An empty sketch in the blocks that rewriting the web will add to.
static Sketch sketch_beside(const Packing *packing, const Web *web)
{
    PointerSet wanted = {0};
    Sketch sketch = {0};
    for (int i = 0; i < web->members.count; i++) {
        LLVMValueRef member = web->members.items[i];
        pointer_set_add(&wanted, LLVMGetInstructionParent(member));
        for (unsigned edge = 0; LLVMIsAPHINode(member) && edge < LLVMCountIncoming(member); edge++)
            pointer_set_add(&wanted, LLVMGetIncomingBlock(member, edge));
    }
    for (int i = 0; i < packing->blocks.count; i++) {
        if (!pointer_set_has(&wanted, packing->blocks.items[i]))
            continue;
        ARRAY_PUSH(&sketch.blocks, packing->blocks.items[i]);
        FOR_EACH_INSTRUCTION (instruction, packing->blocks.items[i])
            pointer_set_add(&sketch.others, instruction);
    }
    pointer_set_free(&wanted);
    return sketch;
}

static double cycles_of(const Packing *packing, const Sketch *sketch)
{
    double cycles = 0;
    for (int i = 0; i < sketch->blocks.count; i++)
        cycles += frequency_of(&packing->frequencies, sketch->blocks.items[i]) *
                  sketch_cycles(sketch, &packing->model, sketch->blocks.items[i]);
    return cycles;
}

static Sketch sketch_of_members(const Packing *packing, const Web *web)
{
    Sketch sketch = sketch_beside(packing, web);
    for (int i = 0; i < web->members.count; i++)
        pointer_set_remove(&sketch.others, web->members.items[i]);
    return sketch;
}

// The holders stay out of the sketch, so that they keep its results in use.
static WebResultArray build(const Packing *packing, const Web *web, Ranges *ranges, int run,
                            Sketch *sketch)
{
    WebResultArray results = web_rewrite(web, packing->model.machine, ranges, run);
    for (int i = 0; i < results.count; i++)
        pointer_set_add(&sketch->others, results.items[i].holder);
    for (int i = sketch->blocks.count - 1; i >= 0; i--) {
        sketch_erase_unused(sketch, sketch->blocks.items[i]);
        if (packing->forms_dots)
            form_dot_products(sketch, sketch->blocks.items[i], &packing->model, packing->analyses);
    }
    return results;
}

static double try_layout(const Packing *packing, const Web *web, Ranges *ranges, int run)
{
    Sketch sketch = sketch_beside(packing, web);
    WebResultArray results = build(packing, web, ranges, run, &sketch);
    const double cycles = cycles_of(packing, &sketch);
    for (int i = 0; i < results.count; i++)
        LLVMInstructionEraseFromParent(results.items[i].holder);
    sketch_erase(&sketch);
    sketch_free(&sketch);
    ARRAY_FREE(&results);
    return cycles;
}

static void replace_web(const Packing *packing, const Web *web, Ranges *ranges, int run)
{
    Sketch sketch = sketch_beside(packing, web);
    WebResultArray results = build(packing, web, ranges, run, &sketch);
    for (int i = 0; i < results.count; i++)
        LLVMReplaceAllUsesWith(results.items[i].member, LLVMGetOperand(results.items[i].holder, 0));
    for (int i = 0; i < results.count; i++)
        LLVMInstructionEraseFromParent(results.items[i].holder);
    Sketch members = sketch_of_members(packing, web);
    sketch_erase(&members);
    sketch_order_by_use(&sketch);
    sketch_free(&members);
    sketch_free(&sketch);
    ARRAY_FREE(&results);
}

static int longest_run(const Web *web, int lanes)
{
    int run = 1;
    for (int i = 0; i < web->members.count; i++)
        while (run < WORD_BYTES && element_count(web->members.items[i]) % (2 * run * lanes) == 0)
            run *= 2;
    return run;
}

static bool pack_web(const Packing *packing, const Web *web)
{
    const Heuristics *heuristics = packing->model.heuristics;
    if (web->members.count > heuristic_whole(heuristics, HEURISTIC_PACKED_SIZE))
        return false;
    Sketch members = sketch_of_members(packing, web);
    double least =
        cycles_of(packing, &members) * (1 - heuristic_real(heuristics, HEURISTIC_PACKING_GAIN));
    sketch_free(&members);
    Ranges ranges = {0};
    int best = 0;
    for (int run = longest_run(web, packing->model.machine->lanes); run > 0; run /= 2) {
        const double cycles = try_layout(packing, web, &ranges, run);
        if (cycles < least) {
            least = cycles;
            best = run;
        }
    }
    if (best)
        replace_web(packing, web, &ranges, best);
    ranges_free(&ranges);
    return best > 0;
}

static bool pack_function(LLVMValueRef function, const Machine *machine, const PassRunner *runner)
{
    shim_remove_unreachable_blocks(function);
    Packing packing = {.model = {machine, pass_heuristics(runner)},
                       .forms_dots = pass_is_on(runner, PASS_DOT_PRODUCTS),
                       .analyses = analyses_create(function),
                       .blocks = ir_reverse_post_order(function)};
    WebArray webs = webs_find(function, machine->lanes);
    if (webs.count > 0)
        packing.frequencies = frequencies_estimate(&(Predictor){packing.model.heuristics, NULL},
                                                   packing.analyses, function);
    bool changed = false;
    for (int i = 0; i < webs.count; i++) {
        changed |= pack_web(&packing, &webs.items[i]);
        web_free(&webs.items[i]);
    }
    for (int i = 0; i < packing.blocks.count && packing.forms_dots; i++) {
        LLVMBasicBlockRef block = packing.blocks.items[i];
        changed |= form_dot_products(&(Sketch){0}, block, &packing.model, packing.analyses);
        changed |= keep_sums_in_lanes(block, machine);
        if (changed)
            accumulate_in_dot_products(block, &packing.model);
    }
    ARRAY_FREE(&webs);
    ARRAY_FREE(&packing.blocks);
    frequencies_free(&packing.frequencies);
    analyses_free(packing.analyses);
    return changed;
}

bool pack_lanes(LLVMValueRef function, const Machine *machine, PassRunner *runner, bool is_wanted)
{
    return PASS_RUN(runner, PASS_PACK_LANES, ir_subject(function),
                    is_wanted && machine->packed && pack_function(function, machine, runner));
}

int packed_density(LLVMBasicBlockRef block, const Machine *machine, const PassRunner *runner)
{
    int density = 1;
    if (!machine->packed || !pass_is_on(runner, PASS_PACK_LANES))
        return density;
    FOR_EACH_INSTRUCTION (instruction, block) {
        VectorAccess access;
        if (vector_access_read(instruction, &access))
            density = MAX(density, WORD_BYTES / element_bytes(access.data));
    }
    return density;
}
