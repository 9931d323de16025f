#include "pipeline/page/words.h"

#include "isa/decode/program_words.h"

ShownWord word_read(const Program *program, uint32_t address)
{
    ShownWord word = {.address = address};
    for (int slot = 0; slot < program_machine(program)->slots; slot++) {
        Operation *operation = &word.operations[word.count];
        if (program_decode(program, address, slot, operation) &&
            operation->form->action != ACTION_NOP)
            word.places[word.count++] = program_slot_address(program, address, slot);
    }
    return word;
}

ShownWords words_read(const Program *program, uint32_t address, int count)
{
    ShownWords words = {0};
    for (; words.count < count && program_word_at(program, address);
         address = program_next_word(program, address))
        ARRAY_PUSH(&words, word_read(program, address));
    return words;
}

const Operation *word_operation_in(const ShownWord *word, int slot)
{
    for (int i = 0; i < word->count; i++)
        if (word->operations[i].slot == slot)
            return &word->operations[i];
    return NULL;
}

bool word_target_of(const ShownWord *word, const Operation *operation, uint32_t *target)
{
    const Operand *destination = operation_destination(operation);
    if (!destination || destination->kind != OPERAND_TARGET)
        return false;
    *target = word->address + (uint32_t)destination->value;
    return true;
}
