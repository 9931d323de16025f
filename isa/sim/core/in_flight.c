#include "isa/sim/core/in_flight.h"

#include "isa/decode/print.h"

#include <inttypes.h>

static int unit_resource(const Operation *operation)
{
    return REGISTER_INDEXES + operation->slot * MAX_UNITS + (int)operation->form->unit;
}

static const Pending *find(const InFlight *in_flight, int resource)
{
    for (int index = 0; index < in_flight->count; index++)
        if (in_flight->entries[index].resource == resource)
            return &in_flight->entries[index];
    return NULL;
}

static const Pending *find_register(const InFlight *in_flight, Operand operand)
{
    return operand_is_register(operand) ? find(in_flight, operand_register_index(operand)) : NULL;
}

bool pending_holds_up(const Pending *pending, const Operation *operation)
{
    for (const Operand *source = operation->sources; source < operation->sources + SOURCE_ROLES;
         source++)
        if (operand_is_register(*source) && operand_register_index(*source) == pending->resource)
            return true;
    return unit_resource(operation) == pending->resource;
}

typedef struct HazardCheck {
    const InFlight *in_flight;
    const WordTable *table;
    const DecodedWord *word;
    Fault *fault;
} HazardCheck;

// "hazard: r3 <what> the 'mul r3, r1, r2' at 0x00001010, which needs 2 more words"
static bool report(const HazardCheck *check, const Operation *operation, const Operand *subject,
                   const char *what, const Pending *pending)
{
    if (!check->fault)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    if (subject)
        print_register(text, *subject);
    else
        g_string_printf(text, "the %s unit of slot %d",
                        check->table->machine->unit_names[operation->form->unit], operation->slot);
    Operation earlier;
    program_decode(check->table->program, pending->origin, pending->slot, &earlier);
    g_string_append_printf(text, " %s '", what);
    print_operation(text, &earlier, (OperandNames){0});
    return fault_set(check->fault, check->word, operation->slot,
                     "hazard: %s' at 0x%08x, which needs %d more word%s", text->str,
                     pending->origin, pending->wait, pending->wait == 1 ? "" : "s");
}

static bool check_unit(const HazardCheck *check, const Operation *operation)
{
    const Unit unit = operation->form->unit;
    if (!(check->table->machine->units[unit].slots >> operation->slot & 1))
        return check->fault && fault_set(check->fault, check->word, operation->slot,
                                         "hazard: slot %d has no %s unit", operation->slot,
                                         check->table->machine->unit_names[unit]);
    const Pending *busy = find(check->in_flight, unit_resource(operation));
    return !busy || report(check, operation, NULL, "is busy with", busy);
}

static bool check_reads(const HazardCheck *check, const Operation *operation)
{
    for (int index = 0; check->in_flight->count > 0 && index < SOURCE_ROLES; index++) {
        const Operand *source = &operation->sources[index];
        const Pending *pending = find_register(check->in_flight, *source);
        if (pending)
            return report(check, operation, source, "is read before the result of", pending);
    }
    return true;
}

// Of the operations before `end`, none may write `result` too.
static bool check_only_writer(const HazardCheck *check, const Operation *operation,
                              const Operand *result, const Operation *end)
{
    for (const Operation *other = check->word->operations; other < end; other++) {
        if (other == operation ? !operands_are_same_register(other->result, *result)
                               : !operation_writes(other, *result))
            continue;
        g_autoptr(GString) name = g_string_new(NULL);
        print_register(name, *result);
        return check->fault && fault_set(check->fault, check->word, operation->slot,
                                         "hazard: slots %d and %d of one word both write %s",
                                         other->slot, operation->slot, name->str);
    }
    return true;
}

static bool check_write(const HazardCheck *check, const Operation *operation)
{
    const Operand *result = &operation->result;
    const Operand base = operation_stepped_base(operation);
    const Pending *pending = find_register(check->in_flight, *result);
    if (pending && machine_form_latency(check->table->machine, operation->form) <= pending->wait)
        return report(check, operation, result, "is written no later than the result of", pending);
    return check_only_writer(check, operation, result, operation) &&
           (base.kind == OPERAND_NONE || check_only_writer(check, operation, &base, operation + 1));
}

// The mark reads the stage predicates, and then writes them.
static bool check_stages(const HazardCheck *check, const Ring *stages)
{
    for (int i = 0; i < stages->count; i++) {
        const Operand predicate = {OPERAND_SCALAR, stages->numbers[i]};
        bool is_late = find_register(check->in_flight, predicate);
        for (const Operation *operation = check->word->operations;
             operation < word_end(check->word); operation++)
            is_late |= operands_are_same_register(operation->result, predicate) &&
                       machine_form_latency(check->table->machine, operation->form) > 1;
        if (is_late)
            return check->fault &&
                   fault_set(
                       check->fault, check->word, FAULT_WHOLE_WORD,
                       "hazard: the stage predicate r%d is shifted before its result has landed",
                       predicate.value);
    }
    return true;
}

static bool report_illegal(const HazardCheck *check)
{
    const int slot = check->word->illegal_slot;
    const Machine *machine = check->table->machine;
    const OperationBits bits = operation_bits_at(
        machine, program_word_at(check->table->program, check->word->address), slot);
    char reason[FAULT_CAUSE_SIZE / 2] = "it is no operation";
    Operation operation;
    if (operation_decode(machine, bits, slot, &operation))
        operation_fits_machine(&operation, machine, reason, sizeof reason);
    return check->fault && fault_set(check->fault, check->word, slot,
                                     "illegal word: slot %d holds 0x%0*" PRIx64 ", and %s", slot,
                                     2 * machine->op_bytes, bits, reason);
}

bool in_flight_allows(const InFlight *in_flight, const WordTable *table, const DecodedWord *word,
                      Fault *fault)
{
    const HazardCheck check = {in_flight, table, word, fault};
    if (word->is_misplaced)
        return fault && fault_set(fault, word, FAULT_WHOLE_WORD,
                                  "bad address: a jump has led into the middle of a word");
    if (word->illegal_slot >= 0)
        return report_illegal(&check);
    if (word->bad_mark)
        return fault &&
               fault_set(fault, word, FAULT_WHOLE_WORD, "illegal word: %s", word->bad_mark);
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        if (!check_unit(&check, operation) || !check_reads(&check, operation) ||
            !check_write(&check, operation))
            return false;
    return !word->marks || check_stages(&check, &word->marks->stages);
}

void pending_rotate(Pending *pending, const DecodedWord *word)
{
    if (!word->marks || pending_is_unit(pending))
        return;
    const int first_vector = operand_register_index((Operand){OPERAND_VECTOR, 0});
    const bool is_vector = pending->resource >= first_vector;
    const int first = is_vector ? first_vector : 0;
    pending->resource =
        (uint16_t)(first +
                   ring_successor(&word->marks->rings[is_vector ? FILE_VECTOR : FILE_SCALAR],
                                  pending->resource - first));
}

static void occupy(InFlight *in_flight, int resource, int words, const DecodedWord *word, int slot)
{
    if (words <= 1)
        return;
    const Pending *old = find(in_flight, resource);
    const ptrdiff_t index = old ? old - in_flight->entries : in_flight->count++;
    in_flight->entries[index] = (Pending){word->address, resource, words - 1, slot};
}

void in_flight_issue(InFlight *in_flight, const Machine *machine, const DecodedWord *word)
{
    int kept = 0;
    for (int index = 0; index < in_flight->count; index++)
        if (--in_flight->entries[index].wait > 0)
            in_flight->entries[kept++] = in_flight->entries[index];
    in_flight->count = kept;
    for (const Operation *operation = word->operations; operation < word_end(word); operation++) {
        const UnitTiming *timing = &machine->units[operation->form->unit];
        occupy(in_flight, unit_resource(operation), timing->busy, word, operation->slot);
        if (operand_is_register(operation->result))
            occupy(in_flight, operand_register_index(operation->result),
                   machine_form_latency(machine, operation->form), word, operation->slot);
    }
    for (int index = 0; word->marks && index < in_flight->count; index++)
        pending_rotate(&in_flight->entries[index], word);
}
