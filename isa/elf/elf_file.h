// An object or executable of this target, read through libelf and checked once, so that its users
// can trust every index, name and extent.
#pragma once

#include "isa/machine/machine.h"

#include <elf.h>
#include <glib.h>
#include <libelf.h>

enum { ELF_MAX_FILE_SIZE = 1 << 30, ELF_PAGE_SIZE = 4096 };

// The image, stack and heap of a program end here at the latest.
#define ELF_IMAGE_LIMIT UINT32_C(0x40000000)

#define ELF_STACK_SECTION ".stack"

typedef struct ElfSection {
    const char *name;
    Elf32_Shdr header;
    const uint8_t *data; // NULL for a section that takes no room in the file
} ElfSection;

typedef enum ElfPlace { ELF_UNDEFINED, ELF_IN_SECTION, ELF_ABSOLUTE, ELF_COMMON } ElfPlace;

typedef struct ElfSymbol {
    const char *name;
    ElfPlace place;
    uint32_t section; // with ELF_IN_SECTION
    uint32_t value;   // the alignment, with ELF_COMMON
    uint32_t size;
    uint8_t binding; // STB_*
    uint8_t type;    // STT_*
} ElfSymbol;

typedef struct ElfFile {
    char *name;
    GBytes *bytes;
    Elf *elf;
    Elf32_Ehdr header;
    ElfSection *sections;
    uint32_t section_count;
    ElfSymbol *symbols;
    uint32_t symbol_count;
} ElfFile;

// On failure there is nothing to close.
bool elf_file_open(const char *name, GBytes *bytes, ElfFile *file, Error *error);
void elf_file_close(ElfFile *file);

const ElfSection *elf_file_section(const ElfFile *file, const char *name);

// The machine that the file was built for.
bool elf_file_machine(const ElfFile *file, Machine *machine, Error *error);

// Reports that the file is damaged in the way that `what` says. Returns false.
bool elf_file_damaged(const ElfFile *file, const char *what, Error *error);

uint32_t elf_relocation_count(const ElfSection *relocations);
Elf32_Rela elf_relocation_at(const ElfSection *relocations, uint32_t index);

static inline bool elf_section_is_code(const ElfSection *section)
{
    const uint32_t flags = SHF_ALLOC | SHF_EXECINSTR;
    return (section->header.sh_flags & flags) == flags;
}
