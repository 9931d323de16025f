// Puts the bytes of the memory images back into the program's frame.
#include "isa/load/images.h"

#include "support/file.h"
#include "support/ini_file.h"
#include "support/text.h"

#include <string.h>

enum { MAX_IMAGE_BYTES = LOAD_MAX_WORDS * LOAD_WORD_BYTES, MAX_HEX_BYTES = 3 * MAX_IMAGE_BYTES };

typedef struct Booter {
    const IniFile *file;
    char *folder;
    GHashTable *images; // GBytes, by name
    Error *error;
} Booter;

static const IniEntry *find_entry(const Booter *booter, const IniSection *section, const char *key)
{
    const IniEntry *entry = ini_section_find(section, key);
    if (!entry)
        error_at(booter->error, EXIT_BAD_INPUT, section->where, "[%s] has no '%s'", section->name,
                 key);
    return entry;
}

static bool read_number(const Booter *booter, const IniSection *section, const char *key,
                        int64_t *value)
{
    const IniEntry *entry = find_entry(booter, section, key);
    return entry && (text_to_integer(entry->value, 0, UINT32_MAX, value) ||
                     error_at(booter->error, EXIT_BAD_INPUT, entry->where,
                              "%s must be a whole number, not '%s'", key, entry->value));
}

static GBytes *read_hex(const char *path, Error *error)
{
    enum { MAX_DIGITS = 8 };
    g_autofree char *text = file_read_text(path, MAX_HEX_BYTES, error);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    Location where = {path, 1};
    for (const char *rest = text; rest && *rest;) {
        const size_t digits = strspn(rest, "0123456789abcdefABCDEF");
        if (g_ascii_isspace(*rest)) {
            where.line += *rest++ == '\n';
        } else if (strncmp(rest, "//", 2) == 0) {
            rest = strchrnul(rest, '\n');
        } else if (digits == 0 || digits > MAX_DIGITS || g_ascii_isalnum(rest[digits])) {
            error_at(error, EXIT_BAD_INPUT, where, "expected a word of up to 8 hexadecimal digits");
            return NULL;
        } else {
            const uint32_t word = (uint32_t)g_ascii_strtoull(rest, NULL, 16);
            g_byte_array_append(bytes, (const uint8_t *)&word, sizeof word);
            rest += digits;
        }
    }
    return text ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

static GBytes *find_image(const Booter *booter, const char *name)
{
    GBytes *image = g_hash_table_lookup(booter->images, name);
    if (image)
        return image;
    g_autofree char *binary = g_strconcat(booter->folder, G_DIR_SEPARATOR_S, name, ".bin", NULL);
    g_autofree char *hex = g_strconcat(booter->folder, G_DIR_SEPARATOR_S, name, ".hex", NULL);
    image = g_file_test(binary, G_FILE_TEST_EXISTS) || !g_file_test(hex, G_FILE_TEST_EXISTS)
                ? file_read(binary, MAX_IMAGE_BYTES, booter->error)
                : read_hex(hex, booter->error);
    if (image)
        g_hash_table_insert(booter->images, (char *)name, image);
    return image;
}

static const IniSection *find_section(const Booter *booter, const char *name)
{
    for (int i = 0; i < booter->file->sections.count; i++)
        if (text_equal(booter->file->sections.items[i].name, name))
            return &booter->file->sections.items[i];
    error_at(booter->error, EXIT_BAD_INPUT, (Location){booter->file->path, 0},
             "there is no [%s]; write this file again with 'slotwise load'", name);
    return NULL;
}

static bool fill_section(const Booter *booter, uint32_t index, const Elf32_Shdr *header,
                         uint8_t *program)
{
    g_autofree char *name = g_strdup_printf("section %u", index);
    const IniSection *section = find_section(booter, name);
    int64_t address, bytes, offset;
    if (!section || !read_number(booter, section, "address", &address) ||
        !read_number(booter, section, "bytes", &bytes) ||
        !read_number(booter, section, "offset", &offset))
        return false;
    if (address != header->sh_addr || bytes != header->sh_size)
        return error_at(booter->error, EXIT_BAD_INPUT, section->where,
                        "the frame has %u bytes at 0x%08x here; it is of another program",
                        header->sh_size, header->sh_addr);
    const IniEntry *entry = find_entry(booter, section, "image");
    GBytes *image = entry ? find_image(booter, entry->value) : NULL;
    if (!image)
        return false;
    if ((uint64_t)(offset + bytes) > g_bytes_get_size(image))
        return error_at(booter->error, EXIT_BAD_INPUT, entry->where,
                        "the image '%s' has %zu bytes, but this section ends at %" G_GINT64_FORMAT,
                        entry->value, g_bytes_get_size(image), offset + bytes);
    memcpy(program + header->sh_offset, (const uint8_t *)g_bytes_get_data(image, NULL) + offset,
           bytes);
    return true;
}

static Program *fill_frame(const Booter *booter, const char *path)
{
    g_autoptr(GBytes) empty = file_read(path, ELF_MAX_FILE_SIZE, booter->error);
    ElfFile frame;
    if (!empty || !elf_file_open(path, empty, &frame, booter->error))
        return NULL;
    const size_t size = g_bytes_get_size(empty);
    uint8_t *program = g_memdup2(g_bytes_get_data(empty, NULL), size);
    g_autoptr(GBytes) filled = g_bytes_new_take(program, size);
    bool ok = true;
    for (uint32_t i = 0; ok && i < frame.section_count; i++)
        if (section_is_loaded(&frame.sections[i]) && frame.sections[i].data)
            ok = fill_section(booter, i, &frame.sections[i].header, program);
    elf_file_close(&frame);
    return ok ? program_from_bytes(booter->file->path, filled, booter->error) : NULL;
}

static Program *boot(const Booter *booter)
{
    const IniSection *head = find_section(booter, "boot");
    int64_t version;
    if (!head || !read_number(booter, head, "version", &version))
        return NULL;
    if (version > BOOT_FORMAT_VERSION) {
        error_at(booter->error, EXIT_BAD_INPUT, head->where,
                 "format version %d needs a newer Slotwise; this one reads up to %d", (int)version,
                 BOOT_FORMAT_VERSION);
        return NULL;
    }
    const IniEntry *frame = find_entry(booter, head, "frame");
    g_autofree char *path = frame ? g_build_filename(booter->folder, frame->value, NULL) : NULL;
    return path ? fill_frame(booter, path) : NULL;
}

Program *images_boot(const char *boot_path, Error *error)
{
    IniFile file;
    if (!ini_file_read(boot_path, &file, error))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(boot_path);
    g_autoptr(GHashTable) images =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    Program *program = boot(&(Booter){&file, folder, images, error});
    ini_file_free(&file);
    return program;
}
