#include "isa/sim/core/word.h"

void word_table_init(WordTable *table, const Program *program, const Machine *machine)
{
    const AddressRange code = program_code_range(program);
    const uint32_t places = (code.end - code.begin) / CODE_ALIGNMENT;
    const uint32_t in_word = (uint32_t)machine_bytes_of_word(machine, 0) / CODE_ALIGNMENT;
    *table = (WordTable){.program = program,
                         .machine = machine,
                         .first_address = code.begin,
                         .place_count = places < in_word ? 0 : places - in_word + 1};
    table->by_place = g_new0(DecodedWord *, table->place_count);
    table->place_kinds = g_malloc0(places);
}

void word_table_free(WordTable *table)
{
    for (int index = 0; index < table->decoded.count; index++) {
        g_free(table->decoded.items[index]->trace_rows);
        g_free(table->decoded.items[index]->marks);
        g_free(table->decoded.items[index]);
    }
    ARRAY_FREE(&table->decoded);
    g_free(table->by_place);
    g_free(table->place_kinds);
}

// A function that is not a whole number of words may have data between its words, so any place in
// it may start one.
static void find_words(WordTable *table, AddressRange function)
{
    uint8_t *kinds = table->place_kinds + word_table_place(table, function.begin);
    const uint32_t places = (function.end - function.begin) / CODE_ALIGNMENT;
    memset(kinds, PLACE_INSIDE_WORD, places);
    uint32_t address = function.begin;
    for (; address < function.end; address = program_next_word(table->program, address))
        kinds[(address - function.begin) / CODE_ALIGNMENT] = PLACE_STARTS_WORD;
    if (address != function.end)
        memset(kinds, PLACE_STARTS_WORD, places);
}

// A damaged function pointer or return address can lead there. Nothing is known of a bare label.
static bool is_inside_word(WordTable *table, uint32_t address)
{
    const uint8_t *kind = &table->place_kinds[word_table_place(table, address)];
    const ProgramSymbol *function = program_symbol_at(table->program, address);
    if (*kind == PLACE_UNSEEN && function && function->has_size &&
        word_table_holds(table, function->range.begin) &&
        function->range.end % CODE_ALIGNMENT == 0 &&
        function->range.end <= program_code_range(table->program).end)
        find_words(table, function->range);
    return *kind == PLACE_INSIDE_WORD || !program_word_at(table->program, address);
}

static void decode_marks(const WordTable *table, DecodedWord *word)
{
    Operation mark;
    if (!program_decode_mark(table->program, word->address, 0, &mark))
        return;
    word->marks = g_new0(WordMarks, 1);
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        marks_note_operation(word->marks, operation->form, operation_is_guarded(operation));
    for (int index = 0;
         !word->bad_mark && program_decode_mark(table->program, word->address, index, &mark);
         index++)
        word->bad_mark = mark.form ? marks_add(word->marks, table->machine, &mark)
                                   : "the bits behind it are no mark of this machine";
    if (word_ends_loop(word))
        word->branch = &word->marks->loop_end;
}

static DecodedWord *decode_word(WordTable *table, uint32_t address)
{
    const Machine *machine = table->machine;
    DecodedWord *word = g_malloc0(sizeof(DecodedWord) + machine->slots * sizeof(Operation));
    word->address = address;
    word->next = program_next_word(table->program, address);
    word->illegal_slot = -1;
    word->is_misplaced = is_inside_word(table, address);
    for (int slot = 0; !word->is_misplaced && slot < machine->slots; slot++) {
        Operation *operation = &word->operations[word->operation_count];
        if (!program_decode(table->program, address, slot, operation) ||
            !operation_fits_machine(operation, machine, NULL, 0)) {
            word->illegal_slot = slot;
            break;
        }
        const Unit unit = operation->form->unit;
        word->operation_count += operation->form->action != ACTION_NOP;
        word->has_guard |= operation_is_guarded(operation);
        word->load_count += unit == UNIT_LOAD;
        word->store_count += unit == UNIT_STORE;
        word->branch_count += unit == UNIT_BRANCH;
        if (unit == UNIT_BRANCH)
            word->branch = operation;
        word->counter_count += form_names_counter(operation->form);
    }
    decode_marks(table, word);
    return word;
}

DecodedWord *word_table_get(WordTable *table, uint32_t address)
{
    DecodedWord **word = &table->by_place[word_table_place(table, address)];
    if (!*word) {
        *word = decode_word(table, address);
        ARRAY_PUSH(&table->decoded, *word);
    }
    return *word;
}

static void add_transfers(const Operation *operation, uint64_t issues, const Machine *machine,
                          SimFigures *figures)
{
    for (int role = -1; role < SOURCE_ROLES; role++) {
        const Operand operand = role < 0 ? operation->result : operation->sources[role];
        if (operand_is_register(operand))
            *(operand.kind == OPERAND_VECTOR ? &figures->vector_register_accesses
                                             : &figures->register_accesses) += issues;
    }
    figures->accessed_bytes += issues * operation->form->access_bytes *
                               (operation_is_vector(operation) ? machine->lanes : 1);
}

void word_add_figures(const DecodedWord *word, const WordCounts *counts, const Machine *machine,
                      SimFigures *figures)
{
    const uint64_t branch_stalls = counts->taken * word_penalty(word, machine);
    figures->cycles += counts->issues + branch_stalls + counts->memory_stalls;
    figures->words += counts->issues;
    figures->ops += counts->issues * word->operation_count;
    figures->fetched_bytes += counts->issues * (word->next - word->address);
    figures->taken_branches += word_ends_loop(word) ? 0 : counts->taken;
    figures->branch_stalls += branch_stalls;
    figures->memory_stalls += counts->memory_stalls;
    figures->active_lanes += counts->active_lanes;
    for (const Operation *operation = word->operations; operation < word_end(word); operation++) {
        add_transfers(operation, counts->issues, machine, figures);
        figures->slot_ops[operation->slot] += counts->issues;
        figures->unit_ops[operation->form->unit] += counts->issues;
        figures->mnemonic_ops[operation->form->mnemonic_index] += counts->issues;
        figures->vector_ops += operation_is_vector(operation) ? counts->issues : 0;
        figures->masked_lanes +=
            operation_is_masked(operation) ? counts->issues * machine->lanes : 0;
    }
}
