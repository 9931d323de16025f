// Breakpoints and watchpoints. They are kept by name, since each launch may run another program.
#include "isa/debug/session.h"

#include "isa/sim/core/elements.h"
#include "support/text.h"

#include <inttypes.h>

static bool file_is_named(const char *path, const char *name)
{
    return path && g_str_has_suffix(path, name) &&
           (strlen(path) == strlen(name) || path[strlen(path) - strlen(name) - 1] == '/');
}

// A kernel's code is in functions such as "__group_blur", which its own name stands for too.
static bool function_is_named(const ProgramSymbol *symbol, const char *name, const Program *program)
{
    if (strcmp(symbol->name, name) == 0)
        return true;
    const size_t prefix = strlen(symbol->name) - strlen(name);
    return g_str_has_prefix(symbol->name, "__") && g_str_has_suffix(symbol->name, name) &&
           prefix > 2 && strchr("_.", symbol->name[prefix - 1]) &&
           !program_find_symbol(program, name);
}

static bool word_has_line(const DebugSession *session, uint32_t address, const Stop *stop)
{
    if (address == 0)
        return false;
    const DecodedWord *word = word_table_get(&session->core->words, address);
    for (int index = 0; index < MAX(word->operation_count, 1); index++) {
        const int slot = word->operation_count > 0 ? word->operations[index].slot : 0;
        const Location line = program_line_at(
            session->core->program, program_slot_address(session->core->program, address, slot));
        if (line.line == stop->line && file_is_named(line.file, stop->text))
            return true;
    }
    return false;
}

// Moves the breakpoint to the first line from its own on that has code.
static bool find_line(DebugSession *session, Stop *stop)
{
    const Program *program = session->core->program;
    const AddressRange code = program_code_range(program);
    int best = INT_MAX;
    for (uint32_t address = code.begin; address < code.end; address += CODE_ALIGNMENT) {
        const Location line = program_line_at(program, address);
        if (line.line >= stop->line && line.line < best && file_is_named(line.file, stop->text)) {
            best = line.line;
            stop->place.begin = address;
        }
    }
    if (best == INT_MAX)
        return session_error(session,
                             "there is no code at or after %s:%d; C needs -g for its lines",
                             stop->text, stop->line);
    stop->line = best;
    return true;
}

static bool find_function(DebugSession *session, Stop *stop)
{
    const Program *program = session->core->program;
    int count;
    const ProgramSymbol *symbols = program_symbols(program, &count);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int index = 0; index < count; index++) {
        if (!symbols[index].is_function)
            continue;
        stop->place.begin = symbols[index].range.begin;
        if (function_is_named(&symbols[index], stop->text, program))
            return true;
        g_ptr_array_add(names, (char *)symbols[index].name);
    }
    g_ptr_array_add(names, NULL);
    session_error(session, "there is no function '%s'", stop->text);
    return error_suggest(&session->error, stop->text, (const char *const *)names->pdata);
}

static bool find_word(DebugSession *session, const char *expression, Stop *stop)
{
    DebugValue value;
    if (!session_evaluate(session, expression, &value))
        return false;
    stop->place.begin = (uint32_t)value.number;
    return word_table_holds(&session->core->words, stop->place.begin) ||
           session_error(session, "there is no word at 0x%08x", stop->place.begin);
}

// FUNCTION, [FILE:]LINE, *ADDRESS, or nothing for here. It sets the stop's text even if it fails.
static bool parse_place(DebugSession *session, const char *text, Stop *stop)
{
    const char *colon = strrchr(text, ':');
    int64_t line;
    if (text[0] == '*' || text[0] == '\0') {
        stop->kind = STOP_AT_ADDRESS;
        const bool found = find_word(session, *text ? text + 1 : "$pc", stop);
        stop->text = g_strdup_printf("0x%08x", stop->place.begin);
        return found;
    }
    if (!text_to_integer(colon ? colon + 1 : text, 1, INT_MAX - 1, &line)) {
        stop->kind = STOP_AT_FUNCTION;
        stop->text = g_strdup(text);
        return find_function(session, stop);
    }
    stop->kind = STOP_AT_LINE;
    stop->line = (int)line;
    stop->text =
        colon ? g_strndup(text, (gsize)(colon - text)) : g_strdup(session_current_file(session));
    return find_line(session, stop);
}

bool session_find_address(DebugSession *session, const char *text, uint32_t *address)
{
    Stop stop = {0};
    const bool found = parse_place(session, text, &stop);
    *address = stop.place.begin;
    g_free(stop.text);
    return found;
}

static void describe(const DebugSession *session, const Stop *stop)
{
    static const char *const kinds[] = {[STOP_ON_CHANGE] = "changes of ",
                                        [STOP_ON_READ] = "reads of ",
                                        [STOP_ON_ACCESS] = "accesses to "};
    if (stop->kind >= STOP_ON_CHANGE)
        fprintf(session->output, "Watchpoint %d on %s%s", stop->number, kinds[stop->kind],
                stop->text);
    else
        fprintf(session->output, "Breakpoint %d at %s", stop->number, stop->text);
    if (stop->kind == STOP_AT_LINE)
        fprintf(session->output, ":%d", stop->line);
    if (stop->condition)
        fprintf(session->output, " if %s", stop->condition);
}

static void add_stop(DebugSession *session, Stop stop, const char *note)
{
    stop.number = ++session->stops_made;
    ARRAY_PUSH(&session->stops, stop);
    describe(session, &stop);
    fprintf(session->output, "%s\n", note);
}

bool session_add_breakpoint(DebugSession *session, const char *text, bool is_temporary)
{
    g_autofree char *padded = g_strconcat(" ", text, NULL);
    g_auto(GStrv) parts = g_strsplit(padded, " if ", 2);
    DebugValue unused;
    if (parts[1] && !session_evaluate(session, parts[1], &unused))
        return false;
    Stop stop = {.is_temporary = is_temporary};
    const bool found = parse_place(session, g_strstrip(parts[0]), &stop);
    if (!found && (session->options.runs_once || stop.kind == STOP_AT_ADDRESS)) {
        g_free(stop.text);
        return false;
    }
    stop.condition = g_strdup(parts[1]);
    add_stop(session, stop, found ? "" : ", which this launch does not have; a later one may");
    return true;
}

bool session_add_watchpoint(DebugSession *session, const char *text, StopKind kind)
{
    DebugValue value;
    if (!session_evaluate(session, text, &value))
        return false;
    if (kind == STOP_ON_CHANGE && value.is_array)
        return session_error(session, "watch one element, as in %s[0], or all of it with awatch",
                             text);
    if (kind != STOP_ON_CHANGE && value.place.begin == 0)
        return session_error(session,
                             "'%s' is not in memory; watch a variable, a buffer or *ADDRESS", text);
    add_stop(session,
             (Stop){.kind = kind,
                    .text = g_strdup(text),
                    .place = value.place,
                    .value = session_format_value(session, &value, '\0')},
             "");
    return true;
}

void session_remove_stop(DebugSession *session, int index)
{
    Stop *stop = &session->stops.items[index];
    g_free(stop->text);
    g_free(stop->condition);
    g_free(stop->value);
    memmove(stop, stop + 1, (size_t)(--session->stops.count - index) * sizeof *stop);
}

void session_list_stops(const DebugSession *session)
{
    if (session->stops.count == 0)
        fputs("No breakpoints or watchpoints.\n", session->output);
    for (int index = 0; index < session->stops.count; index++) {
        const Stop *stop = &session->stops.items[index];
        describe(session, stop);
        fprintf(session->output, ", hit %" PRIu64 " time%s%s\n", stop->hits,
                stop->hits == 1 ? "" : "s", stop->is_disabled ? ", disabled" : "");
    }
}

// Scheduling scatters a line over many words, so its breakpoint is met each time that it is
// entered.
static bool is_reached(const DebugSession *session, const Stop *stop)
{
    const Program *program = session->core->program;
    const uint32_t pc = session->core->pc;
    if (stop->kind == STOP_AT_LINE)
        return word_has_line(session, pc, stop) &&
               !word_has_line(session, session->previous_word, stop);
    if (stop->kind != STOP_AT_FUNCTION)
        return stop->kind == STOP_AT_ADDRESS && stop->place.begin == pc;
    const ProgramSymbol *exact = program_find_symbol(program, stop->text);
    const ProgramSymbol *here =
        exact && exact->range.begin == pc ? exact : program_symbol_at(program, pc);
    return here && here->range.begin == pc && function_is_named(here, stop->text, program);
}

bool session_at_breakpoint(DebugSession *session)
{
    for (int index = 0; index < session->stops.count; index++) {
        Stop *stop = &session->stops.items[index];
        DebugValue condition;
        if (stop->is_disabled || !is_reached(session, stop) ||
            (stop->condition && session_evaluate(session, stop->condition, &condition) &&
             condition.number == 0))
            continue;
        stop->hits++;
        fprintf(session->output, "Breakpoint %d, ", stop->number);
        session_show_position(session, false);
        if (stop->is_temporary)
            session_remove_stop(session, index);
        return true;
    }
    return false;
}

static bool touches(const DebugSession *session, const Operation *access, AddressRange place)
{
    Elements elements;
    access_find_elements(session->core, access, &elements);
    for (int lane = 0; lane < elements.count; lane++)
        if (elements.is_active[lane] && elements.addresses[lane] < place.end &&
            elements.addresses[lane] + elements.bytes > place.begin)
            return true;
    return false;
}

Stop *session_find_watched_access(const DebugSession *session, const DecodedWord *word)
{
    for (int index = 0; index < session->stops.count; index++) {
        Stop *stop = &session->stops.items[index];
        for (const Operation *access = word->operations;
             stop->kind > STOP_ON_CHANGE && access < word_end(word); access++)
            if (!stop->is_disabled && operation_is_access(access) &&
                (stop->kind == STOP_ON_ACCESS || access->form->unit == UNIT_LOAD) &&
                touches(session, access, stop->place))
                return stop;
    }
    return NULL;
}

bool session_watched_value_changed(DebugSession *session)
{
    bool changed = false;
    for (int index = 0; index < session->stops.count; index++) {
        Stop *stop = &session->stops.items[index];
        DebugValue value;
        if (stop->kind != STOP_ON_CHANGE || !session_evaluate(session, stop->text, &value))
            continue;
        g_autofree char *old = stop->value;
        stop->value = session_format_value(session, &value, '\0');
        if (stop->is_disabled || strcmp(old, stop->value) == 0)
            continue;
        stop->hits++;
        changed = true;
        fprintf(session->output, "Watchpoint %d: %s\nOld value = %s\nNew value = %s\n",
                stop->number, stop->text, old, stop->value);
    }
    return changed;
}
