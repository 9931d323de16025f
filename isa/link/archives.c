// Archives. A member is linked when any object refers to a symbol that only it defines. The
// members' own symbol tables are read rather than the archive's index, which a host's ar may not
// write for a processor that it does not know.
#include "isa/link/link_state.h"

#include <ar.h>

#define THIN_ARCHIVE_MAGIC "!<thin>\n"

static bool starts_with(GBytes *bytes, const char *magic)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    return size >= strlen(magic) && memcmp(data, magic, strlen(magic)) == 0;
}

bool link_is_archive(GBytes *bytes)
{
    return starts_with(bytes, ARMAG) || starts_with(bytes, THIN_ARCHIVE_MAGIC);
}

static bool offer_member(Linker *linker, ArchiveMember *member)
{
    ElfFile file;
    if (!elf_file_open(member->name, member->bytes, &file, linker->error))
        return false;
    for (uint32_t index = 0; index < file.symbol_count; index++) {
        const ElfSymbol *offered = &file.symbols[index];
        if (offered->binding == STB_LOCAL || offered->place == ELF_UNDEFINED)
            continue;
        LinkSymbol *symbol = link_symbol_named(linker, offered->name);
        if (!symbol->member)
            symbol->member = member;
    }
    elf_file_close(&file);
    return true;
}

static bool add_member(Linker *linker, const LinkInput *archive, const char *name, size_t offset,
                       size_t size)
{
    ArchiveMember *member = g_new0(ArchiveMember, 1);
    member->name = g_strdup_printf("%s(%s)", archive->name, name);
    // Copied, because members are only aligned to two bytes.
    member->bytes =
        g_bytes_new((const char *)g_bytes_get_data(archive->bytes, NULL) + offset, size);
    ARRAY_PUSH(&linker->members, member);
    return offer_member(linker, member);
}

// Sets `end` to where the last whole member ends.
static bool add_members(Linker *linker, const LinkInput *archive, Elf *container, size_t *end)
{
    const size_t size = g_bytes_get_size(archive->bytes);
    bool ok = true;
    Elf_Cmd command = ELF_C_READ_MMAP;
    for (Elf *element; ok && (element = elf_begin(-1, command, container));) {
        const Elf_Arhdr *header = elf_getarhdr(element);
        const size_t offset = (size_t)elf_getbase(element);
        const bool is_whole =
            header && header->ar_size >= 0 && offset + (size_t)header->ar_size <= size;
        if (is_whole) {
            *end = offset + (size_t)header->ar_size;
            if (header->ar_name[0] != '/')
                ok = add_member(linker, archive, header->ar_name, offset, header->ar_size);
        }
        command = is_whole ? elf_next(element) : ELF_C_NULL;
        elf_end(element);
    }
    return ok;
}

bool link_add_archive(Linker *linker, const LinkInput *archive)
{
    const Location where = {archive->name, 0};
    if (starts_with(archive->bytes, THIN_ARCHIVE_MAGIC))
        return error_at(linker->error, EXIT_BAD_INPUT, where,
                        "thin archives cannot be linked; make it again without ar's T option");
    size_t size, end = SARMAG;
    const char *data = g_bytes_get_data(archive->bytes, &size);
    elf_version(EV_CURRENT);
    Elf *container = elf_memory((char *)data, size);
    const bool ok = add_members(linker, archive, container, &end);
    elf_end(container);
    return ok &&
           (link_align(end, 2) >= size ||
            error_at(linker->error, EXIT_BAD_INPUT, where,
                     "the archive is truncated or damaged after byte %zu; make it again", end));
}
