// Memory images of a linked program, and booting from them.
//
// Beside the images, the loader writes a boot file, which says where each section lies in them, and
// the program's frame: its ELF file with every loaded byte cleared, for the machine, entry and
// symbols.
#pragma once

#include "isa/elf/elf_file.h"
#include "isa/elf/program.h"
#include "isa/load/script.h"

#define BOOT_SUFFIX ".boot"
#define BOOT_FILE "program" BOOT_SUFFIX
#define FRAME_FILE "program.frame"

enum { BOOT_FORMAT_VERSION = 1 };

// Writes nothing unless the program fits. A table of the regions is added to `report`.
bool images_write(const ElfFile *program, const LoadScript *script, const char *folder,
                  GString *report, Error *error);

// Reads each image from NAME.bin, or from NAME.hex if there is no such file.
Program *images_boot(const char *boot_path, Error *error);

static inline bool section_is_loaded(const ElfSection *section)
{
    return (section->header.sh_flags & SHF_ALLOC) && section->header.sh_size > 0;
}
