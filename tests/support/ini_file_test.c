#include "support/ini_file.h"

#include <criterion/criterion.h>

static void expect_refused(const char *text, const char *message)
{
    IniFile file;
    Error error;
    cr_assert_not(ini_file_parse("a.ini", text, &file, &error));
    cr_assert_str_eq(error.message, message);
}

Test(ini_file, keeps_lines_and_empty_sections)
{
    IniFile file;
    Error error;
    cr_assert(ini_file_parse("a.ini", "; note\n[ One ] # why\n  Key = a b ; why\n\tother=2\n[two]",
                             &file, &error));
    cr_assert_eq(file.sections.count, 2);
    cr_assert_str_eq(file.sections.items[0].name, "One");
    cr_assert_str_eq(ini_section_find(&file.sections.items[0], "key")->value, "a b");
    cr_assert_eq(ini_section_find(&file.sections.items[0], "other")->where.line, 4);
    cr_assert_eq(file.sections.items[1].where.line, 5);
    ini_file_free(&file);
}

Test(ini_file, names_the_line_of_each_mistake)
{
    expect_refused("a = 1\n", "a.ini:1: error: this key stands before any [section]");
    expect_refused("[s]\n\nwords\nb = 1\n",
                   "a.ini:3: error: expected 'key = value' or '[section]'");
    expect_refused("[s]\na = 1\nA = 2\n",
                   "a.ini:3: error: 'A' is already set on line 2; remove one");
    expect_refused("[s\n", "a.ini:1: error: a section's line must be [name] and nothing else");
}

Test(ini_file, values_with_the_marks_of_comments_read_back)
{
    static const char *const values[] = {"Run #2 ; of 3", "#1", "a#b;c", "\\#x \\\\; \\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autoptr(GString) text = g_string_new("[s]\n");
        ini_append_entry(text, "key", values[i]);
        IniFile file;
        Error error;
        cr_assert(ini_file_parse("a.ini", text->str, &file, &error));
        cr_assert_str_eq(file.sections.items[0].entries.items[0].value, values[i]);
        ini_file_free(&file);
    }
}
