#include "bench/data/csv_text.h"
#include "bench/data/sheet.h"

#include <criterion/criterion.h>
#include <glib/gstdio.h>

static void expect_number(const char *cell, char decimal_mark, double expected)
{
    double value;
    cr_assert(csv_text_to_number(cell, decimal_mark, &value), "'%s' was refused", cell);
    cr_assert_float_eq(value, expected, 1e-12, "'%s' gave %g", cell, value);
}

static void expect_refusal(const char *cell, char decimal_mark)
{
    double value;
    cr_assert_not(csv_text_to_number(cell, decimal_mark, &value), "'%s' gave %g", cell, value);
}

Test(csv_text, reads_numbers_as_spreadsheets_write_them)
{
    expect_number("1,234,567", '.', 1234567);
    expect_number("1.234", '.', 1.234);
    expect_number("1.234", ',', 1234);
    expect_number("1\u202f234,50", ',', 1234.5);
    expect_number("1'234", '.', 1234);
    expect_number("1,5E+06", ',', 1.5e6);
    expect_number("62,5 %", ',', 0.625);
}

Test(csv_text, refuses_numbers_that_could_be_misread)
{
    expect_refusal("", '.');
    expect_refusal("1,23", '.');
    expect_refusal("0.625", ',');
    expect_refusal("1234,567", '.');
    expect_refusal("1.5,000", '.');
    expect_refusal("12 34", '.');
    expect_refusal("5%0", '.');
    expect_refusal("1e999", '.');
    expect_refusal("nan", '.');
}

static char *random_text(GRand *random)
{
    static const char alphabet[] = "ab1=+-@'\",;\t\n .";
    GString *text = g_string_new(NULL);
    for (int length = g_rand_int_range(random, 0, 6); length > 0; length--)
        g_string_append_c(text, alphabet[g_rand_int_range(random, 0, sizeof alphabet - 1)]);
    return g_strstrip(g_string_free(text, FALSE));
}

Test(csv_text, any_text_comes_back_and_none_is_a_formula)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) file = g_string_new("bench,text\n");
    g_auto(Words) texts = {0};
    while (texts.count < 3000) {
        ARRAY_PUSH(&texts, random_text(random));
        g_string_append(file, "x,");
        const size_t start = file->len;
        csv_text_append_cell(file, texts.items[texts.count - 1]);
        g_string_append_c(file, '\n');
        const char first = file->str[start + (file->str[start] == '"')];
        cr_assert(first != '=' && first != '+' && first != '@');
    }

    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    cr_assert(g_file_set_contents(path, file->str, -1, NULL));
    Sheet sheet;
    Error error;
    cr_assert(sheet_read(path, &sheet, &error), "%s", error.message);
    g_remove(path);
    cr_assert_eq(sheet_row_count(&sheet), texts.count);
    for (int row = 0; row < texts.count; row++)
        cr_assert_str_eq(sheet_cell(&sheet, row, 1), texts.items[row]);
    sheet_free(&sheet);
}
