#include "pipeline/page/run_data.h"

#include "pipeline/explain/answer.h"
#include "pipeline/page/loop_data.h"
#include "pipeline/page/word_list.h"

enum { MAX_DRAWN_LOOPS = 12 };

static json_t *text_or_null(const char *text)
{
    return text ? figures_text(text) : json_null();
}

static bool add_loop(const ExplainedRun *run, const LoopAnswer *loop, Sources *sources,
                     WordList *words, json_t *loops, Error *error)
{
    const LoopRecord *record = loop->record;
    json_t *data = loop_data(loop->code->core->program, record, error);
    if (!data)
        return false;
    const int code = (int)(loop->code - run->codes.items);
    word_list_keep_loop(words, code, record);
    json_object_update_new(
        data, json_pack("{so so so so so so sI sb si sI si}", "id", figures_text(loop->id), "cause",
                        figures_text(cause_name(loop->cause, &run->machine)), "reason",
                        figures_text(loop->reason), "accesses", text_or_null(loop->accesses),
                        "notPipelined", text_or_null(loop->not_pipelined), "notVectorized",
                        text_or_null(loop->not_vectorized), "cycles", (json_int_t)loop->cycles,
                        "hasCalls", loop->account.call_cycles > 0, "code", code, "address",
                        (json_int_t)record->steady_start, "place",
                        sources_place(sources, (Location){record->file, record->line})));
    json_array_append_new(loops, data);
    return true;
}

static bool describe_loops(const Answer *answer, Sources *sources, WordList *words, json_t *data,
                           Error *error)
{
    json_t *loops = json_array();
    json_object_update_new(data,
                           json_pack("{so si}", "loops", loops, "loopCount", answer->loops.count));
    for (int i = 0; i < MIN(answer->loops.count, MAX_DRAWN_LOOPS); i++)
        if (!add_loop(answer->run, &answer->loops.items[i], sources, words, loops, error))
            return false;
    return true;
}

static json_t *answer_data(const Answer *answer)
{
    const ExplainedRun *run = answer->run;
    const Account *account = &run->account;
    json_t *shares = json_array();
    for (Share share = 0; share < SHARES; share++)
        json_array_append_new(shares, json_pack("[sI]", share_label(share),
                                                (json_int_t)answer->division.cycles[share]));
    json_t *outside = json_array();
    for (int i = 0; i < MIN(answer->straight_code.count, MAX_DRAWN_LOOPS); i++) {
        const StraightCode *code = &answer->straight_code.items[i];
        json_array_append_new(
            outside, json_pack("[oI]", figures_text(code->function), (json_int_t)code->cycles));
    }
    return json_pack("{sI sI sI sI sb sb so so so}", "cycles", (json_int_t)run->cycles, "divided",
                     (json_int_t)account->cycles, "words", (json_int_t)account->words, "ops",
                     (json_int_t)account->ops, "onlyMarked", run->only_marked, "isSampled",
                     account->sampled > 0, "laneUse",
                     account->lanes.all > 0 ? json_real(lane_use_of(&account->lanes)) : json_null(),
                     "shares", shares, "outside", outside);
}

static json_t *machine_data(const Machine *machine)
{
    json_t *units = json_array();
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        json_array_append_new(
            units, json_pack("{so si si}", "name", figures_text(machine->unit_names[unit]), "slots",
                             (int)machine->units[unit].slots, "busy", machine->units[unit].busy));
    json_t *files = json_array();
    for (int file = 0; file < machine_register_file_count(machine); file++) {
        const RegisterFileShape shape = machine_register_file(machine, (RegisterFile)file);
        json_array_append_new(
            files, json_pack("{ss si}", "name", shape.name, "registers", shape.registers));
    }
    return json_pack("{so si si so so}", "name", figures_text(machine->name), "slots",
                     machine->slots, "lanes", machine->lanes, "units", units, "files", files);
}

static json_t *listing_data(const IrListing *listing, Sources *sources)
{
    json_t *lines = json_array();
    for (int i = 0; i < listing->lines.count; i++) {
        const IrLine *line = &listing->lines.items[i];
        json_array_append_new(lines,
                              json_pack("[oiii]", figures_text(line->text),
                                        sources_place(sources, (Location){line->file, line->line}),
                                        line->pattern, line->is_access));
    }
    return json_pack("{so sb so}", "title", figures_text(listing->title), "isWidened",
                     listing->side == AFTER_WIDENING, "lines", lines);
}

static json_t *listings_data(const IrListings *listings, Sources *sources)
{
    json_t *list = json_array();
    for (int i = 0; i < listings->all.count; i++)
        json_array_append_new(list, listing_data(&listings->all.items[i], sources));
    return list;
}

static void add_remark(json_t *list, Sources *sources, Location where, const char *text)
{
    json_array_append_new(list,
                          json_pack("[io]", sources_place(sources, where), figures_text(text)));
}

// What is said of a source line when it is pointed at.
static json_t *remarks_data(const Answer *answer, Sources *sources)
{
    json_t *list = json_array();
    for (int code = 0; code < answer->run->codes.count; code++) {
        const RemarkArray *remarks = answer->run->codes.items[code].remarks;
        for (int i = 0; remarks && i < remarks->count; i++) {
            const Remark *remark = &remarks->items[i];
            add_remark(list, sources, (Location){remark->file, remark->line}, remark->text);
        }
    }
    for (int i = 0; i < answer->loops.count; i++) {
        const LoopRecord *loop = answer->loops.items[i].record;
        if (*loop->lanes_remark)
            add_remark(list, sources, (Location){loop->file, loop->line}, loop->lanes_remark);
    }
    for (int i = 0; i < answer->idle_lines.count; i++) {
        const IdleLine *line = &answer->idle_lines.items[i];
        if (line->idle < line->lanes / 1000) // it would be shown as 0.0%
            continue;
        g_autofree char *text = g_strdup_printf("%.1f%% of its vector operations' lanes were idle",
                                                100.0 * (double)line->idle / (double)line->lanes);
        add_remark(list, sources, line->where, text);
    }
    return list;
}

static json_t *chosen_figures(const json_t *figures)
{
    static const char *const keys[] = {"check", "method", "sched", "wg"};
    json_t *chosen = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        json_object_set(chosen, keys[i], json_object_get(figures, keys[i]));
    return chosen;
}

json_t *run_data(const PageRun *run, Error *error)
{
    g_auto(Answer) answer = answer_find(run->explained);
    g_autoptr(Sources) sources = sources_new();
    g_autoptr(WordList) words = word_list_new(run->explained, sources);
    g_autofree char *subject = g_path_get_basename(run->subject);
    json_auto_t *data =
        json_pack("{so so so so so}", "subject", figures_text(subject), "options",
                  figures_text(run->options), "machine", machine_data(&run->explained->machine),
                  "figures", chosen_figures(run->figures), "answer", answer_data(&answer));
    if (!describe_loops(&answer, sources, words, data, error))
        return NULL;
    json_object_set_new(data, "listings", listings_data(run->listings, sources));
    json_object_set_new(data, "remarks", remarks_data(&answer, sources));
    word_list_describe(words, data);
    sources_describe(sources, data);
    return g_steal_pointer(&data);
}
