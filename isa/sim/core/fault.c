#include "isa/sim/core/fault.h"

#include "isa/decode/print.h"

#include <inttypes.h>
#include <stdio.h>

bool fault_set(Fault *fault, const DecodedWord *word, int slot, const char *format, ...)
{
    fault->word = word;
    fault->slot = slot;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->cause, sizeof fault->cause, format, arguments);
    va_end(arguments);
    return false;
}

bool fault_report(const Fault *fault, const Program *program, const WordTable *table,
                  uint64_t cycle, Error *error)
{
    const uint32_t address = fault->word->address;
    const int slot = MAX(fault->slot, 0);
    Location where = program_line_at(program, program_slot_address(table->program, address, slot));
    if (!where.file)
        where = (Location){program_name(program), 0};
    error_at(error, EXIT_FAILED, where, "%s; at 0x%08x", fault->cause, address);
    const ProgramSymbol *function = program_symbol_at(program, address);
    if (function)
        error_append(error, " in %s+0x%x", function->name, address - function->range.begin);
    error_append(error, ", cycle %" PRIu64, cycle);

    Operation operation;
    if (fault->slot != FAULT_WHOLE_WORD &&
        program_decode(table->program, address, slot, &operation)) {
        g_autoptr(GString) text = g_string_new(NULL);
        print_operation(text, &operation, (OperandNames){0});
        error_append(error, ": %s", text->str);
    }
    return false;
}
