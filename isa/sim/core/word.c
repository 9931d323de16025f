#include "isa/sim/core/word.h"

void word_table_init(WordTable *table, const Program *program, const Machine *machine)
{
    const AddressRange code = program_code_range(program);
    const uint32_t places = (code.end - code.begin) / CODE_ALIGNMENT;
    const uint32_t in_word = (uint32_t)machine_word_bytes(machine) / CODE_ALIGNMENT;
    *table = (WordTable){.program = program,
                         .machine = machine,
                         .code = program_image(program)->constants.data,
                         .first_address = code.begin,
                         .place_count = places < in_word ? 0 : places - in_word + 1};
    table->by_place = g_new0(DecodedWord *, table->place_count);
}

void word_table_free(WordTable *table)
{
    for (int index = 0; index < table->decoded.count; index++) {
        g_free(table->decoded.items[index]->trace_rows);
        g_free(table->decoded.items[index]);
    }
    ARRAY_FREE(&table->decoded);
    g_free(table->by_place);
}

OperationBits word_table_bits(const WordTable *table, uint32_t address, int slot)
{
    return operation_bits_at(table->machine, table->code + (address - table->first_address), slot);
}

bool word_table_decode(const WordTable *table, uint32_t address, int slot, Operation *operation)
{
    return operation_decode(table->machine, word_table_bits(table, address, slot), slot, operation);
}

// A damaged function pointer or return address can lead there. A label, or a function that is not
// a whole number of words, may have data between its words, so nothing is concluded about those.
static bool is_inside_word(const WordTable *table, uint32_t address)
{
    const uint32_t word_bytes = (uint32_t)machine_word_bytes(table->machine);
    const ProgramSymbol *function = program_symbol_at(table->program, address);
    return function && function->has_size &&
           (function->range.end - function->range.begin) % word_bytes == 0 &&
           (address - function->range.begin) % word_bytes != 0;
}

static DecodedWord *decode_word(const WordTable *table, uint32_t address)
{
    const Machine *machine = table->machine;
    DecodedWord *word = g_malloc0(sizeof(DecodedWord) + machine->slots * sizeof(Operation));
    word->address = address;
    word->next = address + machine_word_bytes(machine);
    word->illegal_slot = -1;
    word->is_misplaced = is_inside_word(table, address);
    for (int slot = 0; !word->is_misplaced && slot < machine->slots; slot++) {
        Operation *operation = &word->operations[word->operation_count];
        if (!word_table_decode(table, address, slot, operation) ||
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
    }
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

void word_add_figures(const DecodedWord *word, const WordCounts *counts, const Machine *machine,
                      SimFigures *figures)
{
    const uint64_t branch_stalls = counts->taken * machine->branch_penalty;
    figures->cycles += counts->issues + branch_stalls + counts->memory_stalls;
    figures->words += counts->issues;
    figures->ops += counts->issues * word->operation_count;
    figures->taken_branches += counts->taken;
    figures->branch_stalls += branch_stalls;
    figures->memory_stalls += counts->memory_stalls;
    figures->active_lanes += counts->active_lanes;
    for (const Operation *operation = word->operations; operation < word_end(word); operation++) {
        figures->slot_ops[operation->slot] += counts->issues;
        figures->unit_ops[operation->form->unit] += counts->issues;
        figures->mnemonic_ops[operation->form->mnemonic_index] += counts->issues;
        figures->vector_ops += operation_is_vector(operation) ? counts->issues : 0;
        figures->masked_lanes +=
            operation_is_masked(operation) ? counts->issues * machine->lanes : 0;
    }
}
