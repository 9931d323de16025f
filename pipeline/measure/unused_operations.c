#include "pipeline/measure/unused_operations.h"

#include "isa/decode/program_words.h"
#include "isa/machine/defined_operations.h"
#include "support/warnings.h"

static bool expects_use(const DefinedOperation *operation)
{
    return operation->is_own && !operation->definition.is_quiet;
}

void warn_of_operations_not_run(const Machine *machine, const SimFigures *counts)
{
    const OperationTable *table = machine->operations;
    for (int index = 0; index < table->defined_count; index++) {
        const DefinedOperation *operation = &table->defined[index];
        uint64_t uses = counts->mnemonic_ops[table->forms[operation->scalar_form].mnemonic_index];
        if (operation->definition.by_lane)
            uses += counts->mnemonic_ops[table->forms[operation->vector_forms[0]].mnemonic_index];
        if (uses == 0 && expects_use(operation))
            warning_at(
                (Location){0},
                "the operation '%s' was never selected: no code that can run computes it, or it "
                "would save no cycles there; __op_%s forces it",
                operation->definition.name, operation->definition.name);
    }
}

void warn_of_operations_not_in(const Program *program)
{
    const Machine *machine = program_machine(program);
    const OperationTable *table = machine->operations;
    if (table->defined_count == 0 || !table->defined[0].is_own)
        return;
    SimFigures counts = {0};
    const AddressRange code = program_code_range(program);
    for (uint32_t word = code.begin; word < code.end;) {
        Operation operation;
        for (int slot = 0; slot < machine->slots; slot++)
            if (program_decode(program, word, slot, &operation))
                counts.mnemonic_ops[operation.form->mnemonic_index]++;
        // A function starts a word, whatever padding lies before it.
        const ProgramSymbol *function = program_symbol_at(program, word);
        word = function && address_range_holds(function->range, word)
                   ? program_next_word(program, word)
                   : word + CODE_ALIGNMENT;
    }
    warn_of_operations_not_run(machine, &counts);
}
