#include "pipeline/explain/answer.h"

#include "pipeline/explain/reasons.h"

#include <stdlib.h>

static int larger_first(uint64_t left, uint64_t right)
{
    return (left < right) - (left > right);
}

static int compare_loops(const void *left, const void *right)
{
    const LoopAnswer *a = left, *b = right;
    const int order = larger_first(a->cycles, b->cycles);
    return order ? order : g_strcmp0(a->id, b->id);
}

static int compare_lines(const void *left, const void *right)
{
    const IdleLine *a = left, *b = right;
    const int order = larger_first(a->idle, b->idle);
    return order ? order : a->where.line - b->where.line;
}

static int compare_functions(const void *left, const void *right)
{
    const StraightCode *a = left, *b = right;
    const int order = larger_first(a->cycles, b->cycles);
    return order ? order : g_strcmp0(a->function, b->function);
}

static void add_loops(Answer *answer, const ExplainedCode *code)
{
    for (int index = 0; index < code->core->loops.count; index++) {
        const json_t *figures = json_array_get(code->loops, index);
        LoopAnswer loop = {.id = json_string_value(json_object_get(figures, "id")),
                           .code = code,
                           .record = &code->core->loops.items[index],
                           .account = figures_get_account(figures)};
        if (loop.account.cycles == 0)
            continue;
        loop.cycles = loop.account.cycles + loop.account.call_cycles;
        loop.cause = loop_cause(&loop.account, &answer->run->machine);
        loop_give_reasons(&loop, answer->run);
        ARRAY_PUSH(&answer->loops, loop);
    }
}

static void add_idle_lines(Answer *answer)
{
    ProfileRows rows = profile_rows(answer->run->profile, VIEW_LINES);
    for (int index = 0; index < rows.count; index++) {
        const ProfileRow *row = &rows.items[index];
        const IdleLine line = {row->site->line, row->costs.of[COST_VECTOR_LANES],
                               row->costs.of[COST_IDLE_LANES]};
        if (line.where.file && line.idle > 0)
            ARRAY_PUSH(&answer->idle_lines, line);
    }
    ARRAY_FREE(&rows);
}

// A profile keeps one copy of each name.
static void add_straight_code(Answer *answer)
{
    const Profile *profile = answer->run->profile;
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (int index = 0; index < profile->sites.count; index++) {
        const ProfileSite *site = &profile->sites.items[index];
        if (site->loop)
            continue;
        if (!g_hash_table_contains(numbers, site->function)) {
            g_hash_table_insert(numbers, (char *)site->function,
                                GINT_TO_POINTER(answer->straight_code.count));
            ARRAY_PUSH(&answer->straight_code, (StraightCode){site->function, 0});
        }
        answer->straight_code.items[GPOINTER_TO_INT(g_hash_table_lookup(numbers, site->function))]
            .cycles += site->costs.of[COST_CYCLES];
    }
}

Answer answer_find(const ExplainedRun *run)
{
    Answer answer = {.run = run, .division = account_divide(&run->account, &run->machine)};
    for (int i = 0; i < run->codes.count; i++)
        add_loops(&answer, &run->codes.items[i]);
    add_idle_lines(&answer);
    add_straight_code(&answer);
    if (answer.loops.count > 1)
        qsort(answer.loops.items, answer.loops.count, sizeof(LoopAnswer), compare_loops);
    if (answer.idle_lines.count > 1)
        qsort(answer.idle_lines.items, answer.idle_lines.count, sizeof(IdleLine), compare_lines);
    if (answer.straight_code.count > 1)
        qsort(answer.straight_code.items, answer.straight_code.count, sizeof(StraightCode),
              compare_functions);
    return answer;
}

void answer_free(Answer *answer)
{
    for (int i = 0; i < answer->loops.count; i++) {
        LoopAnswer *loop = &answer->loops.items[i];
        g_free(loop->reason);
        g_free(loop->accesses);
        g_free(loop->not_pipelined);
        g_free(loop->not_vectorized);
    }
    ARRAY_FREE(&answer->loops);
    ARRAY_FREE(&answer->idle_lines);
    ARRAY_FREE(&answer->straight_code);
}
