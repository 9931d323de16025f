// Loader scripts. The images of one that is accepted have to boot as the program that went in.
#include "isa/load/images.h"
#include "tests/fuzz/fuzz.h"

#include <glib/gstdio.h>

enum { MOST_WORDS_WRITTEN = 1 << 17 }; // more is only slower

static bool is_quick_to_write(const LoadScript *script)
{
    uint64_t words = 0;
    for (int i = 0; i < script->files.count; i++)
        words += script->files.items[i].words;
    return words <= MOST_WORDS_WRITTEN;
}

static void boot_and_compare(const ElfFile *original)
{
    Error error;
    g_autoptr(Program) booted = images_boot("images/" BOOT_FILE, &error);
    if (!booted)
        g_error("%s", error.message);
    for (uint32_t i = 0; i < original->section_count; i++) {
        const ElfSection *section = &original->sections[i];
        if (!section_is_loaded(section) || !section->data)
            continue;
        const ByteSpan bytes = program_section(booted, section->name);
        g_assert_cmpmem(bytes.data, bytes.size, section->data, section->header.sh_size);
    }
}

static void remove_images(void)
{
    g_autoptr(GDir) folder = g_dir_open("images", 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename("images", name, NULL);
        g_remove(path);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static ElfFile program;
    Error error = {0};
    if (!program.bytes) {
        g_autoptr(GBytes) bytes = fuzz_sample("program.elf");
        REQUIRE(elf_file_open("program.elf", bytes, &program, &error));
    }
    g_autofree char *text = fuzz_text(data, size);
    if (!text)
        return 0;
    g_auto(LoadScript) script = {0};
    if (!load_script_parse("input", text, &script, &error)) {
        fuzz_require_message(&error);
        return 0;
    }
    if (!is_quick_to_write(&script))
        return 0;
    g_autoptr(GString) report = g_string_new(NULL);
    if (images_write(&program, &script, "images", report, &error))
        boot_and_compare(&program);
    else
        fuzz_require_message(&error);
    remove_images();
    return 0;
}
