#include "tests/isa/sim/random_program.h"

#include "isa/decode/operation.h"
#include "isa/machine/operation_table.h"
#include "tests/isa/operations/random_meaning.h"
#include "tests/isa/sim/assembled.h"

enum {
    STRETCHES = 8,
    MAX_STRETCH_WORDS = 7,
    FREE_SCALARS = 7,
    FREE_VECTORS = 6,
    MAX_TEST_LATENCY = 4
};

typedef struct Generator {
    GRand *random;
    const Machine *machine;
    bool reckless;
    GArray *code; // of OperationBits, one for each slot; branches count in those too
    int word;
    int register_ready[2][NARROW_REGISTERS]; // by scalar or vector: the first word that may use it
    int unit_ready[MAX_SLOTS][MAX_UNITS];
} Generator;

static int below(GRand *random, int limit)
{
    return g_rand_int_range(random, 0, limit);
}

static bool one_in(GRand *random, int chances)
{
    return below(random, chances) == 0;
}

Machine random_machine(GRand *random)
{
    static const int lanes[] = {1, 2, 4, 4, 8, 16, 32};
    Machine machine = test_machine("vliw4-simd", NULL);
    machine.slots = 1 + below(random, MAX_SLOTS);
    machine.lanes = lanes[below(random, G_N_ELEMENTS(lanes))];
    machine.vector_registers = machine.lanes > 1 ? 8 : 0;
    machine.gather = machine.lanes > 1 && one_in(random, 2);
    machine.branch_penalty = below(random, 3);
    machine.predication = one_in(random, 2);
    machine.packed = one_in(random, 3);
    machine.speculative_loads = one_in(random, 2);
    machine.post_increment = one_in(random, 2);
    machine.stop_bits = one_in(random, 2);
    machine_choose_operations(&machine);
    for (Unit unit = 0; unit <= UNIT_FPU; unit++) {
        const bool is_immediate = unit == UNIT_STORE || unit == UNIT_BRANCH || one_in(random, 2);
        machine.units[unit] =
            (UnitTiming){.slots = 1 | (SlotSet)below(random, 1 << machine.slots),
                         .latency = is_immediate ? 1 : 1 + below(random, MAX_TEST_LATENCY),
                         .busy = one_in(random, 6) ? 2 : 1};
    }
    return machine;
}

static uint32_t with_field(uint32_t bits, const OperandField *field, int value)
{
    const uint32_t mask =
        field->kind == OPERAND_NONE ? 0 : ((1u << field->width) - 1) << field->position;
    return (bits & ~mask) | ((uint32_t)value << field->position & mask);
}

static int random_operand(const Generator *generator, const OperandField *field)
{
    switch (field->kind) {
    case OPERAND_SCALAR:
        return below(generator->random, FREE_SCALARS);
    case OPERAND_VECTOR:
        return below(generator->random, FREE_VECTORS);
    case OPERAND_LANE:
        return below(generator->random, generator->machine->lanes);
    default:
        return (int)random_value(generator->random);
    }
}

static uint32_t aim_at_data(const Generator *generator, const OperationForm *form, uint32_t bits)
{
    const OperandField *base = &form->sources[ACCESS_BASE], *index = &form->sources[ACCESS_INDEX];
    // The part of the data is small, so that the stores of a word often overlap.
    int offset =
        (below(generator->random, 64) - 32) * (generator->machine->packed ? 1 : form->access_bytes);
    if (generator->reckless && one_in(generator->random, 12))
        offset = RANDOM_DATA_BYTES / 2 - below(generator->random, 24);
    bits =
        with_field(bits, base, base->kind == OPERAND_VECTOR ? RANDOM_ADDRESS_VECTOR : RANDOM_BASE);
    bits = with_field(bits, &form->sources[ACCESS_STEP], 4 * (below(generator->random, 3) - 1));
    bits = with_field(bits, &form->sources[ACCESS_SHIFT], below(generator->random, 3));
    return with_field(bits, index,
                      index->kind == OPERAND_VECTOR   ? RANDOM_INDEX_VECTOR
                      : index->kind == OPERAND_SCALAR ? RANDOM_INDEX
                                                      : offset);
}

static uint32_t random_bits(const Generator *generator, const OperationForm *form)
{
    uint32_t bits =
        with_field(form->match, &form->result, random_operand(generator, &form->result));
    for (int index = 0; index < SOURCE_ROLES; index++)
        bits = with_field(bits, &form->sources[index],
                          random_operand(generator, &form->sources[index]));
    const bool strays = form->is_speculative ? one_in(generator->random, 2)
                                             : generator->reckless && one_in(generator->random, 40);
    if (form->access_bytes > 0 && !strays)
        bits = aim_at_data(generator, form, bits);
    return bits;
}

static OperationBits perhaps_guarded(const Generator *generator, uint32_t bits)
{
    Operation operation;
    if (!generator->machine->predication || one_in(generator->random, 2) ||
        !operation_decode(generator->machine, bits, 0, &operation))
        return bits;
    const bool is_mask =
        form_takes_guard(operation.form, OPERAND_VECTOR) && one_in(generator->random, 2);
    operation.sources[SOURCE_GUARD] = (Operand){is_mask ? OPERAND_VECTOR : OPERAND_SCALAR,
                                                1 + below(generator->random, FREE_VECTORS - 1)};
    operation.guard_negated = one_in(generator->random, 2);
    return operation_encode(generator->machine, &operation);
}

static int *ready_word(Generator *generator, Operand operand)
{
    const int number = operand_is_register(operand) ? operand.value : 0;
    return &generator->register_ready[operand.kind == OPERAND_VECTOR][number];
}

// A source may well be what another slot of the word writes.
static bool is_safe(Generator *generator, const Operation *operation, const Operation *earlier,
                    int count)
{
    const Unit unit = operation->form->unit;
    bool safe = operation_fits_machine(operation, generator->machine, NULL, 0) &&
                (generator->machine->units[unit].slots >> operation->slot & 1) &&
                generator->unit_ready[operation->slot][unit] <= generator->word &&
                *ready_word(generator, operation->result) <= generator->word;
    for (int index = 0; index < SOURCE_ROLES; index++)
        safe &= *ready_word(generator, operation->sources[index]) <= generator->word;
    for (int index = 0; index < count; index++)
        safe &= !operation_writes(&earlier[index], operation->result) &&
                !operation_writes(&earlier[index], operation_stepped_base(operation));
    return safe;
}

static const OperationForm *random_form(const Generator *generator, bool branches)
{
    const OperationTable *table = generator->machine->operations;
    for (;;) {
        const OperationForm *form = &table->forms[below(generator->random, table->count)];
        const bool is_conditional = form->sources[2].kind == OPERAND_TARGET;
        if (branches ? is_conditional : form->unit != UNIT_BRANCH && form->action != ACTION_NOP)
            return form;
    }
}

// Fills the word around `first`, which is the operation of slot 0 unless it is 0.
static void add_word(Generator *generator, OperationBits first)
{
    Operation chosen[MAX_SLOTS];
    int count = 0;
    for (int slot = 0; slot < generator->machine->slots; slot++) {
        const bool is_given = slot == 0 && first != 0;
        OperationBits bits = 0;
        for (int tries = 0; tries < 4 && bits == 0; tries++) {
            bits = is_given ? first
                            : perhaps_guarded(
                                  generator, random_bits(generator, random_form(generator, false)));
            operation_decode(generator->machine, bits, slot, &chosen[count]);
            if (!is_given && !is_safe(generator, &chosen[count], chosen, count))
                bits = 0;
        }
        count += bits != 0;
        if (generator->reckless && !is_given && one_in(generator->random, 300))
            bits = g_rand_int(generator->random);
        g_array_append_val(generator->code, bits);
    }
    for (const Operation *operation = chosen; operation < chosen + count; operation++) {
        const UnitTiming *timing = &generator->machine->units[operation->form->unit];
        generator->unit_ready[operation->slot][operation->form->unit] =
            generator->word + timing->busy;
        if (operand_is_register(operation->result))
            *ready_word(generator, operation->result) = generator->word + timing->latency;
    }
    generator->word++;
}

static void add_empty_words(Generator *generator, int count)
{
    g_array_set_size(generator->code, generator->code->len + count * generator->machine->slots);
    generator->word += count;
}

static uint32_t encode(const Generator *generator, const char *name, int result, int a, int b,
                       int c)
{
    const OperationForm *form = machine_find_form(generator->machine, name);
    const uint32_t bits =
        with_field(with_field(form->match, &form->result, result), &form->sources[0], a);
    return with_field(with_field(bits, &form->sources[1], b), &form->sources[2], c);
}

// The branch's word has results in flight as it ends, so every target starts with empty words.
static void add_branch(Generator *generator, OperationBits bits)
{
    add_empty_words(generator, MAX_TEST_LATENCY - 1);
    add_word(generator, bits);
}

static void add_stretch(Generator *generator)
{
    if (!generator->reckless || !one_in(generator->random, 4))
        add_empty_words(generator, MAX_TEST_LATENCY - 1);
    for (int words = 1 + below(generator->random, MAX_STRETCH_WORDS); words > 0; words--)
        add_word(generator, 0);
}

// A random condition jumps over the stretch.
static void add_optional_stretch(Generator *generator)
{
    const OperationForm *form = random_form(generator, true);
    const uint32_t bits = random_bits(generator, form);
    add_branch(generator, one_in(generator->random, 4) ? perhaps_guarded(generator, bits) : bits);
    const int place = (int)generator->code->len - generator->machine->slots;
    add_stretch(generator);
    g_array_index(generator->code, OperationBits, place) ^=
        bits ^ with_field(bits, &form->sources[2], (int)generator->code->len - place);
}

static int offset_to(const Generator *generator, int place)
{
    return place - (int)generator->code->len - (MAX_TEST_LATENCY - 1) * generator->machine->slots;
}

// j loop; function: ...; jr lr; loop: ...; call function; ...; bne trips, 0, loop; jr return
static void add_program(Generator *generator)
{
    add_empty_words(generator, 1);
    const int function = (int)generator->code->len;
    add_optional_stretch(generator);
    add_branch(generator, encode(generator, "JR", 0, REGISTER_LR, 0, 0));
    const int loop = (int)generator->code->len;
    g_array_index(generator->code, OperationBits, 0) = encode(generator, "J", 0, loop, 0, 0);
    add_branch(generator, encode(generator, "ADDri", RANDOM_TRIPS, RANDOM_TRIPS, -1, 0));
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        if (one_in(generator->random, 4))
            add_branch(generator,
                       encode(generator, "CALL", 0, offset_to(generator, function), 0, 0));
        if (one_in(generator->random, 2))
            add_optional_stretch(generator);
        else
            add_stretch(generator);
    }
    add_branch(generator,
               encode(generator, "BNEri", 0, RANDOM_TRIPS, 0, offset_to(generator, loop)));
    add_branch(generator, encode(generator, "JR", 0, RANDOM_RETURN, 0, 0));
}

static uint8_t slots_used(const Machine *machine, const OperationBits *word)
{
    uint8_t used = 0;
    for (int slot = 0; slot < machine->slots; slot++)
        used |= (word[slot] != 0) << slot;
    return used;
}

// Turns the distance of a branch in the word at `place` from slots into bytes.
static OperationBits with_real_distance(const Machine *machine, OperationBits bits, int place,
                                        const int *addresses, int count)
{
    Operation branch;
    Operand *destination = operation_decode(machine, bits, 0, &branch)
                               ? (Operand *)operation_destination(&branch)
                               : NULL;
    if (!destination || destination->kind != OPERAND_TARGET)
        return bits;
    const int target = place + destination->value / CODE_ALIGNMENT;
    if (target >= 0 && target < count)
        destination->value = addresses[target / machine->slots] - addresses[place / machine->slots];
    return operation_encode(machine, &branch);
}

static void write_words(const Machine *machine, const OperationBits *code, int count,
                        GString *source)
{
    g_autofree int *addresses = g_new0(int, count + 1);
    for (int place = 0, word = 0; place < count; place += machine->slots, word++) {
        const uint8_t used = slots_used(machine, code + place);
        addresses[word + 1] = addresses[word] + word_bytes_at(machine, &used);
    }
    for (int place = 0; place < count; place += machine->slots) {
        const uint8_t used = slots_used(machine, code + place);
        uint32_t word[MAX_SLOTS * MAX_OP_BYTES / sizeof(uint32_t) + 1] = {machine->stop_bits ? used
                                                                                             : 0};
        for (int slot = 0; slot < machine->slots; slot++) {
            const OperationBits bits =
                with_real_distance(machine, code[place + slot], place, addresses, count);
            memcpy((uint8_t *)word + word_slot_offset(machine, &used, slot), &bits,
                   machine->op_bytes);
        }
        for (int index = 0; index < word_bytes_at(machine, &used) / CODE_ALIGNMENT; index++)
            g_string_append_printf(source, ".long %u\n", word[index]);
    }
}

char *random_program(GRand *random, const Machine *machine, bool reckless)
{
    g_autoptr(GArray) code = g_array_new(FALSE, TRUE, sizeof(OperationBits));
    add_program(
        &(Generator){.random = random, .machine = machine, .reckless = reckless, .code = code});
    GString *source = g_string_new(NULL);
    write_words(machine, (const OperationBits *)code->data, (int)code->len, source);
    g_string_append_printf(source, ".bss\n.p2align 4\n.globl data\ndata: .zero %d\n",
                           RANDOM_DATA_BYTES);
    return g_string_free(source, FALSE);
}
