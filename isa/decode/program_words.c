#include "isa/decode/program_words.h"

const uint8_t *program_word_at(const Program *program, uint32_t address)
{
    const AddressRange code = program_code_range(program);
    if (!address_range_holds(code, address))
        return NULL;
    const uint8_t *bytes = program_image(program)->constants.data + (address - code.begin);
    return (uint32_t)word_bytes_at(program_machine(program), bytes) <= code.end - address ? bytes
                                                                                          : NULL;
}

uint32_t program_next_word(const Program *program, uint32_t address)
{
    const Machine *machine = program_machine(program);
    const uint8_t *bytes = program_word_at(program, address);
    return address + (bytes ? word_bytes_at(machine, bytes) : machine_word_bytes(machine));
}

int program_count_words(const Program *program, AddressRange range)
{
    int words = 0;
    for (uint32_t address = range.begin; address < range.end && program_word_at(program, address);
         address = program_next_word(program, address))
        words++;
    return words;
}

uint32_t program_slot_address(const Program *program, uint32_t word, int slot)
{
    const uint8_t *bytes = program_word_at(program, word);
    return word + (bytes ? word_slot_offset(program_machine(program), bytes, slot) : 0);
}

bool program_decode(const Program *program, uint32_t word, int slot, Operation *operation)
{
    const Machine *machine = program_machine(program);
    const uint8_t *bytes = program_word_at(program, word);
    return bytes &&
           operation_decode(machine, operation_bits_at(machine, bytes, slot), slot, operation);
}
