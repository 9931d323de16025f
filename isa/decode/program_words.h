// The words of a linked program. With stop bits they differ in length, so the way to a word's
// operations and to the next word is always through its own bytes.
#pragma once

#include "isa/decode/marks.h"
#include "isa/elf/program.h"

C_LINKAGE_BEGIN

// The bytes of the word at `address`; NULL unless all of them are inside the code.
const uint8_t *program_word_at(const Program *program, uint32_t address);

// Where the word ends, with its marks. Outside the code, words count as full ones.
uint32_t program_next_word(const Program *program, uint32_t address);

int program_count_words(const Program *program, AddressRange range);

// Where the operation in `slot` of a word is stored, which is what line tables speak of.
uint32_t program_slot_address(const Program *program, uint32_t word, int slot);

// False if there is no word at that address, or no operation in that slot. A `nop` is one.
bool program_decode(const Program *program, uint32_t word, int slot, Operation *operation);

// Of the word's marks, with a target that counts from the word. False if it has not that many; the
// mark has no form if its bits are none of the machine's.
bool program_decode_mark(const Program *program, uint32_t word, int index, Operation *mark);
// Appends each, after a space.
void program_print_marks(GString *text, const Program *program, uint32_t word);

C_LINKAGE_END
