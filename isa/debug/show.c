// Everything that the debugger prints about the program.
#include "isa/debug/session.h"

#include "isa/decode/print.h"
#include "isa/operations/term_values.h"
#include "support/file.h"

#include <inttypes.h>

enum {
    MAX_SOURCE_BYTES = 16 << 20,
    MAX_ELEMENTS_SHOWN = 64,
    MAX_FRAMES_SHOWN = 200,
    MAX_STRING_SHOWN = 200,
    ROW_BYTES = 16
};

Location session_line_of(const DebugSession *session, uint32_t address)
{
    Simulator *core = session->core;
    if (!word_table_holds(&core->words, address))
        return (Location){0};
    const DecodedWord *word = word_table_get(&core->words, address);
    Location line = {0};
    for (int index = 0; !line.file && index < word->operation_count; index++)
        line = program_line_at(core->program, program_slot_address(core->program, address,
                                                                   word->operations[index].slot));
    return line.file ? line : program_line_at(core->program, address);
}

const char *session_current_file(const DebugSession *session)
{
    const Program *program = session->core->program;
    const ProgramSymbol *main = program_find_symbol(program, "main");
    const AddressRange code = main ? main->range : program_code_range(program);
    Location line =
        session->has_started ? session_line_of(session, session->core->pc) : (Location){0};
    for (uint32_t address = code.begin; !line.file && address < code.end; address += CODE_ALIGNMENT)
        line = program_line_at(program, address);
    return line.file ? line.file : "";
}

static void append_number(GString *text, int64_t number, int size, char format)
{
    const uint64_t bits = size < (int)sizeof bits
                              ? (uint64_t)number & ((UINT64_C(1) << 8 * size) - 1)
                              : (uint64_t)number;
    double wide;
    memcpy(&wide, &bits, sizeof wide);
    if (format == 'x')
        g_string_append_printf(text, "0x%0*" PRIx64, 2 * size, bits);
    else if (format == 'u')
        g_string_append_printf(text, "%" PRIu64, bits);
    else if (format == 'f')
        g_string_append_printf(text, size == sizeof wide ? "%.17g" : "%.9g",
                               size == sizeof wide ? wide : float_of_bits(bits));
    else if (format == 'c' && g_ascii_isprint((char)bits))
        g_string_append_printf(text, "%" PRId64 " '%c'", number, (char)bits);
    else
        g_string_append_printf(text, "%" PRId64, number);
}

char *session_format_value(DebugSession *session, const DebugValue *value, char format)
{
    GString *text = g_string_new(NULL);
    format = !format && value->is_float ? 'f' : format;
    const bool is_vector = value->vector >= 0 && value->lane < 0;
    if (!is_vector && !value->is_array) {
        append_number(text, value->number, value->size, format);
        return g_string_free(text, FALSE);
    }
    const uint32_t count = is_vector
                               ? (uint32_t)session->core->machine.lanes
                               : (value->place.end - value->place.begin) / (uint32_t)value->size;
    g_string_append_c(text, '{');
    for (uint32_t index = 0; index < MIN(count, MAX_ELEMENTS_SHOWN); index++) {
        int64_t number = is_vector ? (int32_t)session->core->vectors[value->vector][index] : 0;
        if (!is_vector)
            session_read_memory(session, value->place.begin + index * (uint32_t)value->size,
                                value->size, &number);
        g_string_append(text, index ? ", " : "");
        append_number(text, number, value->size, format);
    }
    g_string_append(text, count > MAX_ELEMENTS_SHOWN ? ", ...}" : "}");
    return g_string_free(text, FALSE);
}

static void show_place(const DebugSession *session, uint32_t address)
{
    const ProgramSymbol *function = program_symbol_at(session->core->program, address);
    const Location line = session_line_of(session, address);
    fprintf(session->output, "0x%08x in %s", address, function ? function->name : "??");
    if (line.file)
        fprintf(session->output, " at %s:%d", line.file, line.line);
    fputc('\n', session->output);
}

bool session_show_source(DebugSession *session, Location first, int count)
{
    if (!g_file_test(first.file, G_FILE_TEST_IS_REGULAR))
        return session_error(session, "the source file '%s' is not there", first.file);
    g_autofree char *source = file_read_text(first.file, MAX_SOURCE_BYTES, &session->error);
    if (!source)
        return false;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(source), "\n", -1);
    const int line_count = (int)g_strv_length(lines);
    if (first.line > line_count)
        return session_error(session, "%s has only %d lines", first.file, line_count);
    for (int line = first.line; line < first.line + count && line <= line_count; line++)
        fprintf(session->output, "%d\t%s\n", line, lines[line - 1]);
    return true;
}

void session_show_code(const DebugSession *session, AddressRange code)
{
    const Simulator *core = session->core;
    for (uint32_t address = code.begin;
         address < code.end && program_word_at(core->program, address);
         address = program_next_word(core->program, address)) {
        g_autoptr(GString) text = g_string_new(NULL);
        if (!print_word(text, program_word_at(core->program, address), &core->machine, NULL))
            g_string_append(text, "(an illegal word)");
        program_print_marks(text, core->program, address);
        fprintf(session->output, "%s 0x%08x  %s\n", address == core->pc ? "=>" : "  ", address,
                text->str);
    }
}

void session_show_position(DebugSession *session, bool with_word)
{
    const uint32_t pc = session->core->pc;
    const Location line = session_line_of(session, pc);
    show_place(session, pc);
    if (with_word || !line.file || !session_show_source(session, line, 1))
        session_show_code(session, (AddressRange){pc, pc + 1});
}

void session_show_backtrace(const DebugSession *session)
{
    const Simulator *core = session->core;
    const int count = session->frames.count;
    const uint32_t innermost =
        core->state == SIM_FAULTED && core->fault.word ? core->fault.word->address : core->pc;
    for (int depth = 0; depth <= MIN(count, MAX_FRAMES_SHOWN); depth++) {
        fprintf(session->output, "#%-3d", depth);
        show_place(session, depth == 0 ? innermost : session->frames.items[count - depth].call);
    }
    if (count > MAX_FRAMES_SHOWN)
        fprintf(session->output, "and %d more frames\n", count - MAX_FRAMES_SHOWN);
}

static void show_register(DebugSession *session, Operand operand)
{
    const Simulator *core = session->core;
    const bool is_vector = operand.kind == OPERAND_VECTOR;
    const DebugValue value = {.number = is_vector ? 0 : (int32_t)core->scalars[operand.value],
                              .size = sizeof(uint32_t),
                              .vector = is_vector ? operand.value : -1,
                              .lane = -1};
    g_autoptr(GString) name = g_string_new(NULL);
    print_register(name, operand);
    g_autofree char *hexadecimal = session_format_value(session, &value, 'x');
    g_autofree char *decimal = session_format_value(session, &value, 'd');
    fprintf(session->output, "%-4s %s  %s", name->str, hexadecimal, decimal);
    for (const Pending *pending = core->in_flight.entries;
         pending < core->in_flight.entries + core->in_flight.count; pending++)
        if (pending->resource == operand_register_index(operand))
            fprintf(session->output, "  (in flight for %d more word%s)", pending->wait,
                    pending->wait == 1 ? "" : "s");
    fputc('\n', session->output);
}

void session_show_registers(DebugSession *session, bool vectors)
{
    const Machine *machine = &session->core->machine;
    const int count = vectors ? machine->vector_registers : machine->registers;
    const OperandKind kind = vectors ? OPERAND_VECTOR : OPERAND_SCALAR;
    for (int cluster = 0; cluster < machine->clusters; cluster++)
        for (int number = cluster > 0 && !vectors; number < count; number++)
            show_register(session, operand_in_cluster((Operand){kind, number}, cluster));
    for (int counter = 0; !vectors && counter < machine->hardware_loops; counter++)
        fprintf(session->output, "loop %d  %" PRIu32 " left\n", counter,
                session->core->counters[counter]);
    if (!vectors)
        fprintf(session->output, "pc   0x%08x\n", session->core->pc);
    else if (machine->vector_registers == 0)
        fprintf(session->output, "%s has no vector registers.\n", machine->name);
}

void session_show_figures(const DebugSession *session)
{
    const SimFigures figures = simulator_figures(session->core);
    fprintf(session->output,
            "%" PRIu64 " cycles, %" PRIu64 " words, %" PRIu64 " ops, occupancy %.1f%%\n",
            figures.cycles, figures.words, figures.ops,
            100 * sim_figures_occupancy(&figures, &session->core->machine));
}

static bool show_string(DebugSession *session, uint32_t *address)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const uint32_t start = *address;
    int64_t byte = 1;
    while (byte != 0 && text->len < MAX_STRING_SHOWN) {
        if (!session_read_memory(session, (*address)++, 1, &byte))
            return false;
        g_string_append_c(text, (char)byte);
    }
    g_autofree char *escaped = g_strescape(text->str, NULL);
    fprintf(session->output, "0x%08x:\t\"%s\"%s\n", start, escaped, byte ? "..." : "");
    return true;
}

static bool show_row(DebugSession *session, uint32_t address, int count, char format, int size)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int index = 0; index < count; index++) {
        int64_t number;
        if (!session_read_memory(session, address + index * size, size, &number))
            return false;
        g_string_append_c(text, '\t');
        append_number(text, number, size, format);
    }
    fprintf(session->output, "0x%08x:%s\n", address, text->str);
    return true;
}

bool session_show_memory(DebugSession *session, uint32_t address, int count, char format, int size)
{
    if (format == 'i') {
        if (!word_table_holds(&session->core->words, address))
            return session_error(session, "there is no word at 0x%08x", address);
        AddressRange code = {address, address};
        for (int word = 0; word < count && program_word_at(session->core->program, code.end);
             word++)
            code.end = program_next_word(session->core->program, code.end);
        session_show_code(session, code);
        return true;
    }
    const int row = format == 's' ? 1 : MIN(ROW_BYTES / size, ROW_BYTES / 2);
    for (int done = 0; done < count; done += row)
        if (!(format == 's'
                  ? show_string(session, &address)
                  : show_row(session, address + done * size, MIN(row, count - done), format, size)))
            return false;
    return true;
}
