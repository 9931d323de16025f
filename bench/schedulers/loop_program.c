#include "bench/schedulers/loop_program.h"

#include <glib.h>

enum { LOOPS = 16, ARRAYS = 3, CARRIES = 2, MOST_STATEMENTS = 7, MOST_OFFSET = 3 };

typedef struct Writer {
    GString *text;
    GRand *random;
    int temporaries;
} Writer;

static const char preamble[] = "#include <unistd.h>\n\n"
                               "enum { SIZE = 256, TRIPS = 200 };\n"
                               "typedef unsigned Word;\n"
                               "static Word memory[3][SIZE];\n";

static const char main_function[] =
    "int main(void)\n{\n"
    "    Word sum = 1;\n"
    "    for (int i = 0; i < SIZE; i++)\n"
    "        for (int row = 0; row < 3; row++)\n"
    "            memory[row][i] = sum = sum * 1664525 + 1013904223;\n"
    "    for (unsigned i = 0; i < sizeof loops / sizeof *loops; i++)\n"
    "        sum += loops[i](memory[i % 3], memory[(i + 1) % 3], memory[(i + 2) % 3], sum, "
    "TRIPS);\n"
    "    for (int i = 0; i < SIZE; i++)\n"
    "        sum = sum * 31 + (memory[0][i] ^ memory[1][i] ^ memory[2][i]);\n"
    "    return write(1, &sum, sizeof sum) != sizeof sum;\n}\n";

static int below(const Writer *writer, int bound)
{
    return g_rand_int_range(writer->random, 0, bound);
}

static void write_element(const Writer *writer)
{
    const int array = below(writer, ARRAYS);
    if (writer->temporaries > 0 && below(writer, 10) == 0)
        g_string_append_printf(writer->text, "a%d[t%d %% SIZE]", array,
                               below(writer, writer->temporaries));
    else
        g_string_append_printf(writer->text, "a%d[i + %d]", array, below(writer, MOST_OFFSET + 1));
}

static void write_operand(const Writer *writer)
{
    const int kind = below(writer, 10);
    if (kind < 4 && writer->temporaries > 0)
        g_string_append_printf(writer->text, "t%d", below(writer, writer->temporaries));
    else if (kind == 4)
        g_string_append_printf(writer->text, "c%d", below(writer, CARRIES));
    else if (kind == 5)
        g_string_append(writer->text, "k");
    else
        write_element(writer);
}

// Most expressions start from the latest value, so that little of a loop is dead.
static void write_expression(const Writer *writer)
{
    static const char *const operators[] = {"+", "+", "-", "*", "*", "^", "|"};
    if (writer->temporaries > 0 && below(writer, 4) > 0)
        g_string_append_printf(writer->text, "t%d", writer->temporaries - 1);
    else
        write_element(writer);
    g_string_append_printf(writer->text, " %s (",
                           operators[below(writer, G_N_ELEMENTS(operators))]);
    write_operand(writer);
    if (below(writer, 3) == 0)
        g_string_append_printf(writer->text, " >> %d", 1 + below(writer, 15));
    g_string_append(writer->text, ")");
}

static void write_effect(const Writer *writer, int kind)
{
    const int last = writer->temporaries - 1;
    if (kind == 0)
        g_string_append_printf(writer->text, "        if (t%d & 16)\n    ", last);
    g_string_append(writer->text, "        ");
    if (kind < 3)
        write_element(writer);
    else
        g_string_append_printf(writer->text, "c%d", below(writer, CARRIES));
    g_string_append_printf(writer->text, " %s t%d;\n", kind < 3 ? "=" : "+=", last);
}

static void write_loop(Writer *writer, int number)
{
    const char *qualifier = below(writer, 4) > 0 ? "restrict " : "";
    g_string_append_printf(
        writer->text,
        "\nstatic Word loop%d(Word *%sa0, Word *%sa1, Word *%sa2, Word k, int n)\n"
        "{\n    Word c0 = k, c1 = 1;\n    for (int i = 0; i < n; i++) {\n",
        number, qualifier, qualifier, qualifier);
    writer->temporaries = 0;
    for (int left = 1 + below(writer, MOST_STATEMENTS); left > 0; left--) {
        g_string_append_printf(writer->text, "        const Word t%d = ", writer->temporaries);
        write_expression(writer);
        g_string_append(writer->text, ";\n");
        writer->temporaries++;
        if (left == 1 || below(writer, 3) == 0)
            write_effect(writer, below(writer, 5));
        else if (below(writer, 16) == 0)
            g_string_append_printf(writer->text, "        if (t%d == 12345)\n            break;\n",
                                   writer->temporaries - 1);
    }
    g_string_append(writer->text, "    }\n    return c0 ^ c1;\n}\n");
}

char *loop_program_text(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Writer writer = {.text = g_string_new(preamble), .random = random};
    for (int loop = 0; loop < LOOPS; loop++)
        write_loop(&writer, loop);
    g_string_append(writer.text,
                    "\nstatic Word (*volatile loops[])(Word *, Word *, Word *, Word, int) = {");
    for (int loop = 0; loop < LOOPS; loop++)
        g_string_append_printf(writer.text, "loop%d, ", loop);
    g_string_append_printf(writer.text, "};\n\n%s", main_function);
    return g_string_free(writer.text, FALSE);
}
