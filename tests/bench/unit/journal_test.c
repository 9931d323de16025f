#include "bench/common/paths.h"
#include "bench/sweep/journal.h"

#include <criterion/criterion.h>
#include <stdio.h>

enum { RECORDS = 3 };

#define AWKWARD_REASON "tab\there, line\nthere, \\ \"é\" \xff"

static RunKey key_for(int number)
{
    RunKey key;
    snprintf(key.hex, sizeof key.hex, "%032d", number);
    return key;
}

static void append(Journal *journal, int number)
{
    g_auto(Outcome) outcome = {0};
    outcome_reject(&outcome, CHECK_SKIPPED, AWKWARD_REASON);
    words_addf(&outcome.sources, "file %d", number);
    const RunKey key = key_for(number);
    Error error;
    cr_assert(journal_append(journal, &key, &outcome, &error), "%s", error.message);
}

static bool holds_intact(Journal *journal, int number)
{
    const RunKey key = key_for(number);
    g_auto(Outcome) outcome = {0};
    if (!journal_read(journal, &key, &outcome))
        return false;
    g_autofree char *input = g_strdup_printf("file %d", number);
    cr_assert_eq(outcome.check, CHECK_SKIPPED);
    cr_assert_str_eq(outcome.cells[RUN_REASON], AWKWARD_REASON);
    cr_assert_str_eq(outcome.sources.items[0], input);
    return true;
}

static Journal *open_with(const char *path, const char *text, size_t size)
{
    remove(path); // without syncing, GLib 2.74 does not shorten a file that is there
    cr_assert(g_file_set_contents_full(path, text, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    Error error;
    Journal *journal = journal_open(path, &error);
    cr_assert_not_null(journal, "%s", error.message);
    return journal;
}

static char *sample_text(const char *path)
{
    g_autoptr(Journal) journal = open_with(path, "", 0);
    for (int number = 0; number < RECORDS; number++)
        append(journal, number);
    char *text;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

Test(journal, a_cut_at_any_byte_keeps_the_whole_lines_and_can_be_appended_to)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "journal", NULL);
    g_autofree char *text = sample_text(path);
    for (size_t size = 0, lines = 0; text[size]; lines += text[size++] == '\n') {
        Journal *cut = open_with(path, text, size);
        append(cut, RECORDS);
        journal_close(cut);

        Error error;
        g_autoptr(Journal) reopened = journal_open(path, &error);
        for (int number = 0; number < RECORDS; number++)
            cr_assert_eq(holds_intact(reopened, number), (size_t)number + 1 < lines);
        cr_assert(holds_intact(reopened, RECORDS));
    }
    path_remove(folder);
}

Test(journal, a_damaged_line_is_passed_over)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "journal", NULL);
    g_autofree char *text = sample_text(path);
    *strstr(text, "file 1") = 'm';
    g_autoptr(Journal) journal = open_with(path, text, strlen(text));
    cr_assert(holds_intact(journal, 0) && !holds_intact(journal, 1) && holds_intact(journal, 2));
    path_remove(folder);
}
