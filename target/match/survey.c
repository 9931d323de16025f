#include "target/match/survey.h"

#include "target/match/fragment_text.h"
#include "target/match/matcher.h"

#include <stdio.h>

enum { SURVEY_DEPTH = 14 };

typedef struct SurveyRow {
    char *place;
    char *expression; // NULL in the row of a line itself
    double cycles;
    LLVMValueRef last_root; // which may have several cuts with one expression
} SurveyRow;

typedef struct Survey {
    Matcher matcher;
    ARRAY(SurveyRow) rows;
    GHashTable *numbers; // by place and expression, 1 + the row's index
} Survey;

static void count(Survey *survey, LLVMValueRef root, const char *expression, double cycles)
{
    const Location where = ir_location(root);
    g_autofree char *file = g_path_get_basename(where.file ? where.file : "");
    g_autofree char *place = g_strdup_printf("%s:%d", file, where.line);
    g_autofree char *key = g_strconcat(place, "\t", expression, NULL);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(survey->numbers, key));
    if (number == 0) {
        ARRAY_PUSH(&survey->rows,
                   (SurveyRow){g_steal_pointer(&place), g_strdup(expression), 0, NULL});
        number = survey->rows.count;
        g_hash_table_insert(survey->numbers, g_steal_pointer(&key), GINT_TO_POINTER(number));
    }
    SurveyRow *row = &survey->rows.items[number - 1];
    row->cycles += row->last_root == root ? 0 : cycles;
    row->last_root = root;
}

// `worth` is the cycles for each operation of the root's block.
static void survey_cut(Survey *survey, MatchRegion *region, int node, const Cut *cut, double worth)
{
    LLVMValueRef root = region->nodes.items[node].instruction;
    const Workload saving = region_saving(region, node, cut);
    const double replaced = saving_per_register(region->model->machine, &saving, root);
    Fragment fragment;
    if (replaced < 2 || cut->count == 0 ||
        !fragment_of_cone(&fragment, &survey->matcher.facts, root, cut))
        return;
    const double cycles = worth * workload_ops(&saving) * (1 - 1 / replaced);
    g_autofree char *exact = fragment_text(&fragment, false);
    if (exact)
        count(survey, root, exact, cycles);
    // With its constants as sources it serves more places, but each of them gains a little less.
    const double loss = heuristic_real(region->model->heuristics, HEURISTIC_CONSTANT_SOURCE_COST);
    g_autofree char *general = fragment_text(&fragment, true);
    if (general)
        count(survey, root, general, cycles * (1 - loss / (replaced - 1)));
}

static void survey_region(Survey *survey, MatchRegion *region)
{
    for (int index = 0; index < region->nodes.count; index++) {
        const RegionNode node = region->nodes.items[index];
        const double worth =
            region->frequency * node.weight * region->cycles / MAX(1, workload_ops(&region->work));
        count(survey, node.instruction, NULL, worth * node.cost.count);
        const CutArray *cuts = cuts_of(&survey->matcher.cuts, node.instruction);
        // A truncation would repeat the subgraphs of its operand.
        if (!can_be_root(region->model->machine, node.instruction) ||
            (ir_is(node.instruction, LLVMTrunc) &&
             can_be_root(region->model->machine, LLVMGetOperand(node.instruction, 0))))
            continue;
        for (int i = 0; i < cuts->count; i++)
            if (cuts->items[i].depth > 0)
                survey_cut(survey, region, index, &cuts->items[i], worth);
    }
}

void survey_print(LLVMValueRef function, const CostModel *model)
{
    Survey survey = {.matcher = matcher_create(function, model, SURVEY_DEPTH, false),
                     .numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (int i = 0; i < survey.matcher.regions.count; i++)
        survey_region(&survey, &survey.matcher.regions.items[i]);
    for (SurveyRow *row = survey.rows.items; row < survey.rows.items + survey.rows.count; row++) {
        if (row->expression)
            fprintf(stderr, "; subgraph\t%s\t%.4g\t%s\n", row->place, row->cycles, row->expression);
        else
            fprintf(stderr, "; line\t%s\t%.4g\n", row->place, row->cycles);
        g_free(row->place);
        g_free(row->expression);
    }
    ARRAY_FREE(&survey.rows);
    g_hash_table_unref(survey.numbers);
    matcher_free(&survey.matcher);
}
