#include "pipeline/page/word_list.h"

#include "isa/decode/code_tags.h"
#include "isa/decode/print.h"
#include "isa/decode/program_words.h"
#include "pipeline/measure/figures_json.h"
#include "pipeline/page/words.h"

// Bounds on the size of the page. The words of the loops that it draws come on top of the first.
enum { MAX_LISTED_WORDS = 4000, MAX_LOOP_WORDS = 8000 };

typedef struct CountedWord {
    uint32_t address;
    uint64_t issues;
    uint64_t cycles;
    bool is_listed;
} CountedWord;

struct WordList {
    const ExplainedRun *run;
    Sources *sources;
    GTree **by_code;  // each from address to CountedWord
    GPtrArray *words; // it owns them
};

static int compare_addresses(gconstpointer left, gconstpointer right)
{
    return (left > right) - (left < right);
}

static CountedWord *counted_word(WordList *list, int code, uint32_t address)
{
    CountedWord *word = g_tree_lookup(list->by_code[code], GUINT_TO_POINTER(address));
    if (!word) {
        word = g_new(CountedWord, 1);
        *word = (CountedWord){.address = address};
        g_tree_insert(list->by_code[code], GUINT_TO_POINTER(address), word);
        g_ptr_array_add(list->words, word);
    }
    return word;
}

// Two kernels of a launch file may come to the same code, which the profile counts as one.
static void count_words(WordList *list, int code)
{
    const Profile *profile = list->run->profile;
    const ExplainedCode *codes = list->run->codes.items;
    const int program = profile_find_program(profile, codes[code].core->program);
    for (int earlier = 0; earlier < code; earlier++)
        if (profile_find_program(profile, codes[earlier].core->program) == program)
            return;
    for (int i = 0; i < profile->sites.count; i++) {
        const ProfileSite *site = &profile->sites.items[i];
        if (site->program != program)
            continue;
        CountedWord *word = counted_word(list, code, site->word);
        word->issues += site->costs.of[COST_WORDS];
        word->cycles += site->costs.of[COST_CYCLES];
    }
}

// An empty word waits for the results of the word before it, so it goes with that one.
static void charge_lines(const WordList *list, int code)
{
    const Program *program = list->run->codes.items[code].core->program;
    ShownWord payer = {0};
    uint32_t next = 0;
    for (GTreeNode *node = g_tree_node_first(list->by_code[code]); node;
         node = g_tree_node_next(node)) {
        const CountedWord *counted = g_tree_node_value(node);
        const ShownWord word = word_read(program, counted->address);
        if (word.count > 0 || word.address != next)
            payer = word;
        next = program_next_word(program, word.address);
        const int parts = MAX(payer.count, 1);
        for (int i = 0; i < parts; i++) {
            const Location where =
                program_line_at(program, payer.count > 0 ? payer.places[i] : payer.address);
            sources_charge(list->sources, sources_place(list->sources, where),
                           (double)counted->cycles / parts);
        }
    }
}

static int compare_cycles(gconstpointer left, gconstpointer right)
{
    const CountedWord *a = *(const CountedWord *const *)left;
    const CountedWord *b = *(const CountedWord *const *)right;
    return (a->cycles < b->cycles) - (a->cycles > b->cycles);
}

WordList *word_list_new(const ExplainedRun *run, Sources *sources)
{
    WordList *list = g_new(WordList, 1);
    *list = (WordList){run, sources, g_new(GTree *, run->codes.count + 1),
                       g_ptr_array_new_with_free_func(g_free)};
    for (int code = 0; code < run->codes.count; code++) {
        list->by_code[code] = g_tree_new(compare_addresses);
        count_words(list, code);
        charge_lines(list, code);
    }
    g_ptr_array_sort(list->words, compare_cycles); // stable
    for (guint i = 0; i < MIN(list->words->len, MAX_LISTED_WORDS); i++)
        ((CountedWord *)list->words->pdata[i])->is_listed = true;
    return list;
}

void word_list_free(WordList *list)
{
    for (int code = 0; code < list->run->codes.count; code++)
        g_tree_unref(list->by_code[code]);
    g_free((void *)list->by_code);
    g_ptr_array_unref(list->words);
    g_free(list);
}

void word_list_keep_loop(WordList *list, int code, const LoopRecord *loop)
{
    const int64_t count = (int64_t)loop->steady_words * MAX(loop->copies, 1);
    ShownWords words = words_read(list->run->codes.items[code].core->program, loop->steady_start,
                                  (int)MAX(MIN(count, MAX_LOOP_WORDS), loop->steady_words));
    for (int i = 0; i < words.count; i++)
        counted_word(list, code, words.items[i].address)->is_listed = true;
    ARRAY_FREE(&words);
}

static json_t *operation_data(const WordList *list, const Program *program, const ShownWord *word,
                              int index)
{
    const Operation *operation = &word->operations[index];
    uint32_t address;
    g_autofree char *target = NULL;
    if (word_target_of(word, operation, &address)) {
        const ProgramSymbol *symbol = program_symbol_at(program, address);
        target = symbol && symbol->range.begin == address ? g_strdup(symbol->name)
                                                          : g_strdup_printf("0x%x", address);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    print_operation(text, operation, (OperandNames){.target = target});
    return json_pack("[iioi]", operation->slot, operation->form->unit, figures_text(text->str),
                     sources_place(list->sources, program_line_at(program, word->places[index])));
}

static json_t *word_data(const WordList *list, const Program *program, const CodeTags *tags,
                         const CountedWord *counted)
{
    const ShownWord word = word_read(program, counted->address);
    json_t *operations = json_array();
    for (int i = 0; i < word.count; i++)
        json_array_append_new(operations, operation_data(list, program, &word, i));
    return json_pack("[IIIos]", (json_int_t)word.address, (json_int_t)counted->issues,
                     (json_int_t)counted->cycles, operations,
                     loop_part_name(code_tags_at(tags, word.address)->part));
}

static json_t *functions_data(const WordList *list, int code)
{
    const Program *program = list->run->codes.items[code].core->program;
    g_autoptr(CodeTags) tags = code_tags_of_program(program);
    json_t *functions = json_array();
    json_t *words = NULL;
    const ProgramSymbol *current = NULL;
    for (GTreeNode *node = g_tree_node_first(list->by_code[code]); node;
         node = g_tree_node_next(node)) {
        const CountedWord *word = g_tree_node_value(node);
        if (!word->is_listed)
            continue;
        const ProgramSymbol *function = program_symbol_at(program, word->address);
        if (!words || function != current) {
            words = json_array();
            current = function;
            json_array_append_new(functions,
                                  json_pack("{so so}", "name",
                                            figures_text(function ? function->name : "no function"),
                                            "words", words));
        }
        json_array_append_new(words, word_data(list, program, tags, word));
    }
    return functions;
}

void word_list_describe(const WordList *list, json_t *run)
{
    json_t *codes = json_array();
    for (int code = 0; code < list->run->codes.count; code++)
        json_array_append_new(codes, functions_data(list, code));
    uint64_t cycles = 0;
    int unlisted = 0;
    for (guint i = 0; i < list->words->len; i++) {
        const CountedWord *word = list->words->pdata[i];
        cycles += word->cycles;
        unlisted += !word->is_listed;
    }
    json_object_update_new(run, json_pack("{so sI si}", "codes", codes, "countedCycles",
                                          (json_int_t)cycles, "unlistedWords", unlisted));
}
