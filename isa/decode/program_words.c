#include "isa/decode/program_words.h"

#include "isa/decode/print.h"

const uint8_t *program_word_at(const Program *program, uint32_t address)
{
    const AddressRange code = program_code_range(program);
    if (!address_range_holds(code, address))
        return NULL;
    const uint8_t *bytes = program_image(program)->constants.data + (address - code.begin);
    return (uint32_t)word_bytes_at(program_machine(program), bytes) <= code.end - address ? bytes
                                                                                          : NULL;
}

// NULL unless a mark is stored there.
static const uint8_t *mark_at(const Program *program, uint32_t address)
{
    const AddressRange code = program_code_range(program);
    if (!address_range_holds(code, address))
        return NULL;
    const uint8_t *bytes = program_image(program)->constants.data + (address - code.begin);
    return is_mark_at(program_machine(program), bytes, code.end - address) ? bytes : NULL;
}

static uint32_t end_of_slots(const Program *program, uint32_t address)
{
    const Machine *machine = program_machine(program);
    const uint8_t *bytes = program_word_at(program, address);
    return address + (bytes ? word_bytes_at(machine, bytes) : machine_word_bytes(machine));
}

uint32_t program_next_word(const Program *program, uint32_t address)
{
    uint32_t end = end_of_slots(program, address);
    while (mark_at(program, end))
        end += mark_bytes(program_machine(program));
    return end;
}

bool program_decode_mark(const Program *program, uint32_t word, int index, Operation *mark)
{
    const Machine *machine = program_machine(program);
    const uint32_t address = end_of_slots(program, word) + index * mark_bytes(machine);
    if (address >= program_next_word(program, word))
        return false;
    if (!operation_decode(machine, operation_bits_at(machine, mark_at(program, address), 0), 0,
                          mark))
        mark->form = NULL;
    else if (operation_destination(mark))
        mark->sources[1].value += (int32_t)(address - word);
    return true;
}

void program_print_marks(GString *text, const Program *program, uint32_t word)
{
    Operation mark;
    for (int index = 0; program_decode_mark(program, word, index, &mark) && mark.form; index++) {
        g_string_append(text, index == 0 ? " " : " ; ");
        print_operation(text, &mark, (OperandNames){0});
    }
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
