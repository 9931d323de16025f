// A region's sections keep their distances, so hardware maps a region with one base address.
#include "isa/load/images.h"

#include "support/file.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <string.h>

typedef struct RegionLayout {
    AddressRange addresses; // as the program knows them; empty if it has no section
    bool has_contents;
    int file; // the first that lists it
} RegionLayout;

typedef struct Loader {
    const ElfFile *program;
    const LoadScript *script;
    const char *folder;
    int *region_of; // for each section, or -1
    RegionLayout *regions;
    Error *error;
} Loader;

static bool place_section(Loader *loader, uint32_t index)
{
    const ElfSection *section = &loader->program->sections[index];
    const LoadScript *script = loader->script;
    int rule = 0;
    while (rule < script->rules.count &&
           !g_pattern_match_simple(script->rules.items[rule].pattern, section->name))
        rule++;
    if (rule == script->rules.count)
        return error_at(
            loader->error, EXIT_BAD_INPUT, script->sections_where,
            "no rule places the section %s (%u bytes); add one, or '* > REGION' for all "
            "the rest",
            section->name, section->header.sh_size);
    loader->region_of[index] = script->rules.items[rule].region;
    RegionLayout *layout = &loader->regions[loader->region_of[index]];
    const uint32_t begin = section->header.sh_addr / LOAD_WORD_BYTES * LOAD_WORD_BYTES;
    const uint32_t end = section->header.sh_addr + section->header.sh_size;
    if (end < section->header.sh_addr)
        return elf_file_damaged(loader->program, "a section is outside its memory", loader->error);
    layout->addresses =
        (AddressRange){layout->addresses.end ? MIN(layout->addresses.begin, begin) : begin,
                       MAX(layout->addresses.end, end)};
    layout->has_contents |= section->data != NULL;
    return true;
}

static uint64_t words_used(const RegionLayout *layout)
{
    return ((uint64_t)layout->addresses.end - layout->addresses.begin + LOAD_WORD_BYTES - 1) /
           LOAD_WORD_BYTES;
}

static bool file_holds(const Area *file, int region)
{
    for (int i = 0; i < file->regions.count; i++)
        if (file->regions.items[i] == region)
            return true;
    return false;
}

static bool check_region(Loader *loader, int index)
{
    const Area *region = &loader->script->regions.items[index];
    RegionLayout *layout = &loader->regions[index];
    for (layout->file = 0; layout->file < loader->script->files.count; layout->file++)
        if (file_holds(&loader->script->files.items[layout->file], index))
            break;
    if (words_used(layout) > region->words)
        return error_at(loader->error, EXIT_BAD_INPUT, region->where,
                        "the sections of '%s' take %" PRIu64 " words, but its LENGTH is %" PRIu64,
                        region->name, words_used(layout), region->words);
    return !layout->has_contents || layout->file < loader->script->files.count ||
           error_at(loader->error, EXIT_BAD_INPUT, region->where,
                    "'%s' holds code or data, but no FILE lists it", region->name);
}

static uint64_t offset_in_file(const Loader *loader, uint32_t section, const Area *file)
{
    const int region = loader->region_of[section];
    return loader->script->regions.items[region].origin - file->origin +
           (loader->program->sections[section].header.sh_addr -
            loader->regions[region].addresses.begin);
}

static bool has_contents(const Loader *loader, uint32_t section)
{
    return loader->region_of[section] >= 0 && loader->program->sections[section].data;
}

static char *path_of(const Loader *loader, const char *name, const char *suffix)
{
    return g_strconcat(loader->folder, G_DIR_SEPARATOR_S, name, suffix, NULL);
}

// One word to a line, as Verilog's $readmemh takes it.
static bool write_hex(const char *path, const uint32_t *words, size_t count, Error *error)
{
    enum { DIGITS = 8, LINE = DIGITS + 1 };
    g_autofree char *text = g_malloc(count * LINE);
    for (size_t i = 0; i < count; i++) {
        for (int digit = 0; digit < DIGITS; digit++)
            text[i * LINE + digit] = "0123456789abcdef"[words[i] >> (28 - 4 * digit) & 0xf];
        text[i * LINE + DIGITS] = '\n';
    }
    return file_write(path, text, count * LINE, error);
}

static bool write_image(const Loader *loader, const Area *file, GString *report)
{
    g_autofree uint32_t *words = g_new0(uint32_t, file->words);
    bool is_empty = true;
    for (uint32_t i = 0; i < loader->program->section_count; i++) {
        const ElfSection *section = &loader->program->sections[i];
        if (!has_contents(loader, i) || !file_holds(file, loader->region_of[i]))
            continue;
        memcpy((uint8_t *)words + offset_in_file(loader, i, file), section->data,
               section->header.sh_size);
        is_empty = false;
    }
    if (is_empty) {
        g_string_append_printf(report, "%s holds nothing, and is not written\n", file->name);
        return true;
    }
    g_autofree char *binary = path_of(loader, file->name, ".bin");
    g_autofree char *hex = path_of(loader, file->name, ".hex");
    g_string_append_printf(report, "wrote %s and %s\n", binary, hex);
    return file_write(binary, words, file->words * LOAD_WORD_BYTES, loader->error) &&
           write_hex(hex, words, file->words, loader->error);
}

static bool write_boot_files(const Loader *loader)
{
    size_t size;
    const uint8_t *original = g_bytes_get_data(loader->program->bytes, &size);
    g_autofree uint8_t *frame = g_memdup2(original, size);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "[boot]\nversion = %d\nframe = " FRAME_FILE "\n", BOOT_FORMAT_VERSION);
    for (uint32_t i = 0; i < loader->program->section_count; i++) {
        const Elf32_Shdr *header = &loader->program->sections[i].header;
        if (!has_contents(loader, i))
            continue;
        const Area *file = &loader->script->files.items[loader->regions[loader->region_of[i]].file];
        memset(frame + header->sh_offset, 0, header->sh_size);
        g_string_append_printf(text,
                               "\n[section %u]\naddress = 0x%08x\nbytes = %u\nimage = %s\n"
                               "offset = %" PRIu64 "\n",
                               i, header->sh_addr, header->sh_size, file->name,
                               offset_in_file(loader, i, file));
    }
    g_autofree char *frame_path = path_of(loader, FRAME_FILE, "");
    g_autofree char *boot_path = path_of(loader, BOOT_FILE, "");
    return file_write(frame_path, frame, size, loader->error) &&
           file_write(boot_path, text->str, text->len, loader->error);
}

static void report_regions(const Loader *loader, GString *report)
{
    g_string_append_printf(report, "%-16s %10s %10s %10s %10s\n", "region", "origin", "address",
                           "words", "of");
    for (int i = 0; i < loader->script->regions.count; i++) {
        const Area *region = &loader->script->regions.items[i];
        g_string_append_printf(report, "%-16s 0x%08" PRIx64 " 0x%08x %10" PRIu64 " %10" PRIu64 "\n",
                               region->name, region->origin, loader->regions[i].addresses.begin,
                               words_used(&loader->regions[i]), region->words);
    }
}

bool images_write(const ElfFile *program, const LoadScript *script, const char *folder,
                  GString *report, Error *error)
{
    g_autofree int *region_of = g_new(int, program->section_count);
    g_autofree RegionLayout *regions = g_new0(RegionLayout, script->regions.count);
    Loader loader = {program, script, folder, region_of, regions, error};
    for (uint32_t i = 0; i < program->section_count; i++) {
        region_of[i] = -1;
        if (section_is_loaded(&program->sections[i]) && !place_section(&loader, i))
            return false;
    }
    for (int i = 0; i < script->regions.count; i++)
        if (!check_region(&loader, i))
            return false;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return file_error(error, folder, "create");
    report_regions(&loader, report);
    for (int i = 0; i < script->files.count; i++)
        if (!write_image(&loader, &script->files.items[i], report))
            return false;
    return write_boot_files(&loader);
}
