#include "pipeline/libraries/bitcode_archive.h"

#include <errno.h>
#include <fcntl.h>
#include <libelf.h>
#include <string.h>
#include <unistd.h>

struct BitcodeArchive {
    int file;
    Elf *elf;
    const Elf_Arsym *index; // ends with an entry that has no name
};

BitcodeArchive *bitcode_archive_open(const char *path, Error *error)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        error_at(error, EXIT_BAD_INPUT, (Location){path, 0},
                 "cannot open this library: %s; build or install Slotwise again",
                 g_strerror(errno));
        return NULL;
    }
    elf_version(EV_CURRENT);
    BitcodeArchive *archive = g_new(BitcodeArchive, 1);
    archive->file = file;
    archive->elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    size_t count;
    archive->index = archive->elf ? elf_getarsym(archive->elf, &count) : NULL;
    if (archive->index)
        return archive;
    bitcode_archive_close(archive);
    error_at(error, EXIT_BAD_INPUT, (Location){path, 0},
             "this library is damaged; build or install Slotwise again");
    return NULL;
}

void bitcode_archive_close(BitcodeArchive *archive)
{
    if (!archive)
        return;
    elf_end(archive->elf);
    close(archive->file);
    g_free(archive);
}

static GBytes *read_member(const BitcodeArchive *archive, size_t offset, char **name)
{
    if (elf_rand(archive->elf, offset) != offset)
        return NULL;
    Elf *member = elf_begin(archive->file, ELF_C_READ_MMAP, archive->elf);
    const Elf_Arhdr *header = elf_getarhdr(member);
    size_t size;
    const char *data = elf_rawfile(member, &size);
    GBytes *bitcode = NULL;
    if (header && data) {
        *name = g_strdup(header->ar_name);
        bitcode = g_bytes_new(data, size);
    }
    elf_end(member);
    return bitcode;
}

GBytes *bitcode_archive_find(const BitcodeArchive *archive, const char *symbol, char **name)
{
    const unsigned long hash = elf_hash(symbol);
    for (const Elf_Arsym *entry = archive->index; entry->as_name; entry++)
        if (entry->as_hash == hash && strcmp(entry->as_name, symbol) == 0)
            return read_member(archive, entry->as_off, name);
    return NULL;
}
