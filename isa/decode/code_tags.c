#include "isa/decode/code_tags.h"

#include "isa/decode/marks.h"
#include "isa/elf/elf_file.h"

#include <string.h>

enum { FIELD_BYTES = sizeof(uint32_t) };

struct CodeTags {
    GHashTable *by_address;
};

// The words that the records are about.
typedef struct TaggedCode {
    const Machine *machine;
    const uint8_t *bytes;
    AddressRange range;
} TaggedCode;

static CodeTags *code_tags_new(void)
{
    CodeTags *tags = g_new(CodeTags, 1);
    tags->by_address = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return tags;
}

// Returns the size of the record at `offset`, or 0 if none is there.
static size_t record_size(ByteSpan section, size_t offset)
{
    if (offset + FIELD_BYTES >= section.size)
        return 0;
    const size_t room = section.size - offset - FIELD_BYTES;
    const size_t length = strnlen((const char *)section.data + offset + FIELD_BYTES, room);
    return length < room ? (length / FIELD_BYTES + 2) * FIELD_BYTES : 0;
}

// A word's marks are part of it.
static uint32_t next_word(const TaggedCode *code, uint32_t address)
{
    address += word_bytes_at(code->machine, code->bytes + (address - code->range.begin));
    while (address < code->range.end &&
           is_mark_at(code->machine, code->bytes + (address - code->range.begin),
                      code->range.end - address))
        address += mark_bytes(code->machine);
    return address;
}

// The linker leaves the address 0 for a function that it has removed, and no code is there.
static void add_record(CodeTags *tags, const TaggedCode *code, uint32_t address,
                       const uint8_t *record)
{
    const char *text = (const char *)record + FIELD_BYTES;
    while (address_range_holds(code->range, address)) {
        WordTags word;
        const char *rest = word_tags_decode(text, &word);
        if (!rest)
            return;
        if (rest > text + 1)
            g_hash_table_insert(tags->by_address, GUINT_TO_POINTER(address),
                                g_memdup2(&word, sizeof word));
        text = rest;
        address = next_word(code, address);
    }
}

CodeTags *code_tags_of_program(const Program *program)
{
    CodeTags *tags = code_tags_new();
    const ByteSpan section = program_section(program, TAG_SECTION);
    const TaggedCode code = {program_machine(program), program_image(program)->constants.data,
                             program_code_range(program)};
    for (size_t offset = 0, size; (size = record_size(section, offset)) > 0; offset += size) {
        uint32_t address;
        memcpy(&address, section.data + offset, sizeof address);
        add_record(tags, &code, GUINT32_FROM_LE(address), section.data + offset);
    }
    return tags;
}

// In an object, a record's address is still a relocation.
CodeTags *code_tags_of_section(const ElfFile *object, uint32_t section, const Machine *machine)
{
    CodeTags *tags = code_tags_new();
    const ElfSection *words = &object->sections[section];
    const TaggedCode code = {machine, words->data, {0, words->header.sh_size}};
    const ElfSection *records = elf_file_section(object, TAG_SECTION);
    const ElfSection *relocations = elf_file_section(object, ".rela" TAG_SECTION);
    if (!records || !records->data || !relocations || relocations->header.sh_type != SHT_RELA)
        return tags;
    for (uint32_t index = 0; index < elf_relocation_count(relocations); index++) {
        const Elf32_Rela entry = elf_relocation_at(relocations, index);
        const ElfSymbol *symbol = &object->symbols[ELF32_R_SYM(entry.r_info)];
        if (symbol->place == ELF_IN_SECTION && symbol->section == section &&
            record_size((ByteSpan){records->data, records->header.sh_size}, entry.r_offset) > 0)
            add_record(tags, &code, symbol->value + (uint32_t)entry.r_addend,
                       records->data + entry.r_offset);
    }
    return tags;
}

void code_tags_free(CodeTags *tags)
{
    g_hash_table_unref(tags->by_address);
    g_free(tags);
}

const WordTags *code_tags_at(const CodeTags *tags, uint32_t word)
{
    static const WordTags ordinary;
    const WordTags *found = g_hash_table_lookup(tags->by_address, GUINT_TO_POINTER(word));
    return found ? found : &ordinary;
}
