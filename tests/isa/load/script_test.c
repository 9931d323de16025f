#include "isa/load/script.h"

#include <criterion/criterion.h>

#define MEMORY "MEMORY { rom : ORIGIN = 0, LENGTH = 1K }\n"
#define SECTIONS "SECTIONS { * > rom }\n"
#define IMAGE "FILE image { ORIGIN = 0, LENGTH = 1K, REGIONS = rom }\n"

static void expect_refused(const char *text, const char *message)
{
    g_auto(LoadScript) script;
    Error error;
    cr_assert_not(load_script_parse("a.ld", text, &script, &error), "%s", text);
    cr_assert(g_str_has_prefix(error.message, message), "%s", error.message);
}

Test(load_script, reads_any_case_order_spacing_and_comments)
{
    g_auto(LoadScript) script;
    Error error;
    cr_assert(load_script_parse("a.ld",
                                "file all{length=2k;origin=0x100;regions=RAM,rom} # both\n"
                                "Sections { .text : ROM /* code\n */ .d*>ram }\n"
                                "memory { rom (rx): origin = 0x100, length = 64 // words\n"
                                "         ram: ORIGIN=512 LENGTH=1K }",
                                &script, &error),
              "%s", error.message);
    cr_assert(script.regions.count == 2 && area_end(&script.regions.items[0]) == 0x200);
    cr_assert(script.regions.items[1].words == 1024 && script.regions.items[1].where.line == 5);
    cr_assert_str_eq(script.rules.items[1].pattern, ".d*");
    cr_assert(script.rules.items[1].region == 1 && script.files.items[0].regions.items[1] == 0);
}

Test(load_script, names_both_lines_of_overlapping_regions)
{
    expect_refused(
        "MEMORY {\n rom : ORIGIN = 0, LENGTH = 1K\n ram : ORIGIN = 0xffc, LENGTH = 4\n}\n" SECTIONS
            IMAGE,
        "a.ld:3: error: the region 'ram' (0xffc to 0x100b) overlaps 'rom' of line 2 "
        "(0x0 to 0xfff)");
}

Test(load_script, refuses_mistakes_with_their_line)
{
    expect_refused("", "a.ld: error: there is no MEMORY block");
    expect_refused(MEMORY SECTIONS, "a.ld: error: there is no FILE block");
    expect_refused(MEMORY MEMORY, "a.ld:2: error: MEMORY already stands on line 1");
    expect_refused(MEMORY SECTIONS IMAGE IMAGE, "a.ld:4: error: 'image' already stands on line 3");
    expect_refused(MEMORY "SECTIONS { * > rum }\n" IMAGE,
                   "a.ld:2: error: MEMORY has no region 'rum'");
    expect_refused(MEMORY SECTIONS "FILE a { ORIGIN = 4, LENGTH = 1K, REGIONS = rom }",
                   "a.ld:3: error: the region 'rom' (0x0 to 0xfff, line 1) is not inside");
    expect_refused(MEMORY SECTIONS "FILE a$b {", "a.ld:3: error: a file's name may hold only");
    expect_refused("MEMORY { a : ORIGIN = 2, LENGTH = 1 }",
                   "a.ld:1: error: the ORIGIN of 'a' is a byte");
    expect_refused("MEMORY { a : ORIGIN = 0, LENGTH = 0 }",
                   "a.ld:1: error: LENGTH must be a number");
    expect_refused("\n/* open", "a.ld:2: error: this comment is never closed");
}

Test(load_script, refuses_a_script_that_is_cut_short_anywhere)
{
    static const char whole[] = MEMORY SECTIONS IMAGE;
    for (size_t length = 0; length < sizeof whole - 2; length++) {
        g_autofree char *part = g_strndup(whole, length);
        expect_refused(part, "a.ld");
    }
}
