#include "isa/machine/operations.h"

#include "isa/machine/builtin_meanings.h"

#include "isa/operation_forms.inc"

#include <glib.h>

const OperationForm *machine_find_form(const Machine *machine, const char *name)
{
    const OperationTable *table = machine->operations;
    for (int index = 0; index < table->count; index++)
        if (strcmp(table->forms[index].name, name) == 0)
            return &table->forms[index];
    return NULL;
}

int machine_longest_wait(const Machine *machine)
{
    int longest = MAX(1, machine->operations->longest_latency);
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        if (machine_has_unit(machine, unit))
            longest = MAX(longest, MAX(machine->units[unit].latency, machine->units[unit].busy));
    return longest;
}
