#include "target/match/survey.h"

#include "target/match/fragment_text.h"
#include "target/match/matcher.h"

#include <stdio.h>

enum { SURVEY_DEPTH = 12 };

static const double LEAST_SHARE = 0.0005;

typedef struct Subgraph {
    char *expression;
    double cycles;
    const MatchRegion *region; // and the root, of the last place that was counted
    int root;
} Subgraph;

typedef struct Survey {
    Matcher matcher;
    ARRAY(Subgraph) subgraphs;
    GHashTable *places; // by expression, 1 + the index
} Survey;

// Takes `expression`, which may be NULL.
static void count(Survey *survey, char *expression, const MatchRegion *region, int root,
                  double cycles)
{
    if (!expression)
        return;
    const int place = GPOINTER_TO_INT(g_hash_table_lookup(survey->places, expression));
    if (place == 0) {
        ARRAY_PUSH(&survey->subgraphs, (Subgraph){expression, cycles, region, root});
        g_hash_table_insert(survey->places, expression, GINT_TO_POINTER(survey->subgraphs.count));
        return;
    }
    Subgraph *known = &survey->subgraphs.items[place - 1];
    if (known->region != region || known->root != root)
        *known = (Subgraph){known->expression, known->cycles + cycles, region, root};
    g_free(expression);
}

static void survey_cut(Survey *survey, MatchRegion *region, int root, const Cut *cut)
{
    const Machine *machine = region->model->machine;
    const RegionNode *node = &region->nodes.items[root];
    const Workload saving = region_saving(region, root, cut);
    const double replaced = saving_per_register(machine, &saving, node->instruction);
    Fragment fragment;
    if (replaced < 2 || cut->count == 0 ||
        !fragment_of_cone(&fragment, &survey->matcher.facts, node->instruction, cut))
        return;
    const double saved = workload_ops(&saving) * (1 - 1 / replaced) * node->weight;
    const double cycles = region->frequency * region->cycles * saved / workload_ops(&region->work);
    count(survey, fragment_text(&fragment, false), region, root, cycles);
    // With its constants as sources it serves more places, but each of them gains a little less.
    const double loss = heuristic_real(region->model->heuristics, HEURISTIC_CONSTANT_SOURCE_COST);
    count(survey, fragment_text(&fragment, true), region, root,
          cycles * (1 - loss / (replaced - 1)));
}

void survey_print(LLVMValueRef function, const CostModel *model)
{
    Survey survey = {.matcher = matcher_create(function, model, SURVEY_DEPTH, false),
                     .places = g_hash_table_new(g_str_hash, g_str_equal)};
    const MatchRegionArray *regions = &survey.matcher.regions;
    double total = 0;
    for (MatchRegion *region = regions->items; region < regions->items + regions->count; region++) {
        total += region->frequency * region->cycles;
        for (int root = 0; root < region->nodes.count; root++) {
            LLVMValueRef instruction = region->nodes.items[root].instruction;
            const CutArray *cuts = cuts_of(&survey.matcher.cuts, instruction);
            for (int i = 0; can_be_root(model->machine, instruction) && i < cuts->count; i++)
                if (cuts->items[i].depth > 0)
                    survey_cut(&survey, region, root, &cuts->items[i]);
        }
    }
    for (Subgraph *subgraph = survey.subgraphs.items;
         subgraph < survey.subgraphs.items + survey.subgraphs.count; subgraph++) {
        if (subgraph->cycles >= LEAST_SHARE * total && total > 0)
            fprintf(stderr, "; subgraph %s %.5f %s\n", ir_name(function), subgraph->cycles / total,
                    subgraph->expression);
        g_free(subgraph->expression);
    }
    ARRAY_FREE(&survey.subgraphs);
    g_hash_table_unref(survey.places);
    matcher_free(&survey.matcher);
}
