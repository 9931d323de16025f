// A unit has, of each operator, as much as the most demanding of its built-in operations needs,
// once for scalars and once for each lane. An operation of one's own shares nothing. A slot has as
// many read ports as any of its operations has sources, and a write port for each latency, since
// results of different latencies can land in one cycle.
#include "isa/area/area.h"

#include "isa/area/circuit.h"
#include "isa/machine/defined_operations.h"
#include "support/warnings.h"

#include <glib.h>
#include <limits.h>
#include <math.h>

enum {
    WORD_BITS = 32,
    FILE_KINDS = FILE_VECTOR + 1,
    TAG_BITS = 7, // a result's register and whether it is valid; also the widest register number
};

// The ports of a unit or a slot into one register file.
typedef struct Ports {
    int reads;
    uint64_t latencies; // bit n stands for results of latency n + 1
} Ports;

typedef struct UnitShape {
    double gates, own_gates;
    int forms;
    Ports ports[FILE_KINDS];
} UnitShape;

typedef struct Model {
    const Machine *machine;
    const Technology *technology;
    const AreaCoefficients *per;
    UnitShape units[MAX_UNITS];
    CoreArea area;
} Model;

static int lanes_of(const Machine *machine, RegisterFile file)
{
    return file == FILE_VECTOR ? machine->lanes : 1;
}

static RegisterFile file_of(OperandKind kind)
{
    return kind == OPERAND_SCALAR ? FILE_SCALAR : kind == OPERAND_VECTOR ? FILE_VECTOR : FILE_NONE;
}

static int count_sources(const OperationForm *form, RegisterFile file)
{
    int count = 0;
    for (int role = 0; role < SOURCE_GUARD; role++)
        count += file_of(form->sources[role].kind) == file;
    return count;
}

static RegisterFile works_on(const OperationForm *form)
{
    return form->result.kind == OPERAND_VECTOR || count_sources(form, FILE_VECTOR) > 0
               ? FILE_VECTOR
               : FILE_SCALAR;
}

static bool is_indexed(const OperationForm *form)
{
    return form->action == ACTION_GATHER || form->action == ACTION_SCATTER;
}

static bool is_present(const Machine *machine, const OperationForm *form)
{
    return form->action != ACTION_NOP && machine_has_unit(machine, form->unit) &&
           (machine->lanes > 1 || works_on(form) == FILE_SCALAR) &&
           (machine->gather || !is_indexed(form));
}

static bool computes(const OperationForm *form)
{
    return form->action == ACTION_COMPUTE || form->action == ACTION_BRANCH;
}

static bool moves_lanes(const OperationForm *form)
{
    return form->action >= ACTION_PERMUTE && form->action <= ACTION_MASK_BITS;
}

static bool is_own(const OperationTable *table, const Meaning *meaning)
{
    for (int index = 0; index < table->defined_count; index++)
        if (table->defined[index].meaning == meaning)
            return table->defined[index].is_own;
    return false;
}

static double aligner_gates(const AreaCoefficients *per, int lanes)
{
    return per->aligner * WORD_BITS * lanes * log2(4.0 * lanes);
}

// Beyond the one address that every access works out.
static double access_gates(const Machine *machine, const OperationForm *form,
                           const AreaCoefficients *per)
{
    return is_indexed(form) ? machine->lanes * (per->address_unit + aligner_gates(per, 1))
                            : aligner_gates(per, lanes_of(machine, works_on(form)));
}

double form_switched_gates(const Machine *machine, const OperationForm *form,
                           const Technology *technology)
{
    const AreaCoefficients *per = &technology->area;
    const int lanes = lanes_of(machine, works_on(form));
    if (computes(form)) {
        const Circuit circuit = circuit_of(form->meaning, technology);
        return lanes * (circuit_gates(&circuit, technology) + per->steering * WORD_BITS);
    }
    if (form->access_bytes > 0)
        return per->address_unit + access_gates(machine, form, per);
    return moves_lanes(form) ? per->choice * WORD_BITS * lanes * log2(2.0 * lanes) : 0;
}

static void add_ports(const Machine *machine, const OperationForm *form, UnitShape *shape)
{
    for (RegisterFile file = 0; file <= FILE_VECTOR; file++)
        shape->ports[file].reads = MAX(shape->ports[file].reads, count_sources(form, file));
    if (file_of(form->result.kind) != FILE_NONE)
        shape->ports[file_of(form->result.kind)].latencies |=
            UINT64_C(1) << (machine_form_latency(machine, form) - 1);
}

// The part of a unit that works on one file.
static void add_datapath(Model *model, Unit unit, RegisterFile file)
{
    const Machine *machine = model->machine;
    const int lanes = lanes_of(machine, file);
    UnitShape *shape = &model->units[unit];
    g_autoptr(GHashTable) meanings = g_hash_table_new(NULL, NULL);
    Circuit shared = {0};
    double steering = 0, crossbar = 0, consecutive = 0, indexed = 0;
    for (int index = 0; index < machine->operations->count; index++) {
        const OperationForm *form = &machine->operations->forms[index];
        if (form->unit != unit || !is_present(machine, form) || works_on(form) != file)
            continue;
        shape->forms++;
        add_ports(machine, form, shape);
        if (moves_lanes(form))
            crossbar = model->per->choice * WORD_BITS * lanes * 2 * lanes;
        if (form->access_bytes > 0)
            *(is_indexed(form) ? &indexed : &consecutive) = access_gates(machine, form, model->per);
        if (!computes(form) || !g_hash_table_add(meanings, (void *)form->meaning))
            continue;
        if (is_own(machine->operations, form->meaning)) {
            shape->own_gates += form_switched_gates(machine, form, model->technology);
            continue;
        }
        const Circuit circuit = circuit_of(form->meaning, model->technology);
        circuit_share(&shared, &circuit);
        steering += form->action == ACTION_COMPUTE ? model->per->steering * WORD_BITS : 0;
    }
    // A unit that stays busy goes round a part of its array several times.
    const double operators = circuit_gates(&shared, model->technology) / machine->units[unit].busy;
    shape->gates += lanes * (operators + steering) + crossbar + consecutive + indexed;
}

static void add_units(Model *model)
{
    const Machine *machine = model->machine;
    for (Unit unit = 0; unit < machine_units_end(machine); unit++) {
        const int count = slot_set_size(machine->units[unit].slots);
        for (RegisterFile file = 0; count > 0 && file <= FILE_VECTOR; file++)
            add_datapath(model, unit, file);
        model->area.gates[AREA_FIRST_UNIT + unit] = count * model->units[unit].gates;
        model->area.gates[AREA_OWN_OPERATIONS] += count * model->units[unit].own_gates;
        model->area.gates[AREA_DECODE] += count * model->units[unit].forms * model->per->decoder;
    }
    // The load and the store unit of a slot share their addresses.
    const SlotSet loads = machine->units[UNIT_LOAD].slots,
                  stores = machine->units[UNIT_STORE].slots;
    double *gates = model->area.gates + AREA_FIRST_UNIT;
    gates[UNIT_LOAD] += slot_set_size(loads) * model->per->address_unit;
    gates[UNIT_STORE] += slot_set_size(stores & ~loads) * model->per->address_unit;
    gates[UNIT_BRANCH] += model->per->sequencer;
}

double register_file_gates(const Technology *technology, int registers, int read_ports,
                           int write_ports)
{
    const AreaCoefficients *per = &technology->area;
    return (double)WORD_BITS * registers *
           (per->register_bit + read_ports * per->read_port + write_ports * per->write_port);
}

typedef struct PortCounts {
    int reads, writes;
    int result_stages;
} PortCounts;

static void count_slot_ports(const Model *model, int slot, RegisterFile file, PortCounts *counts)
{
    const Machine *machine = model->machine;
    int reads = 0, stages[MAX_LATENCY] = {0};
    for (Unit unit = 0; unit < machine_units_end(machine); unit++) {
        const UnitTiming *timing = &machine->units[unit];
        const Ports *ports = &model->units[unit].ports[file];
        if (!(timing->slots >> slot & 1))
            continue;
        reads = MAX(reads, ports->reads);
        for (int bit = 0; bit < MAX_LATENCY && ports->latencies >> bit; bit++)
            if (ports->latencies >> bit & 1)
                stages[bit] = MAX(stages[bit], bit / timing->busy + 1);
    }
    const SlotSet accesses = machine->units[UNIT_LOAD].slots | machine->units[UNIT_STORE].slots;
    const bool steps_base = machine->post_increment && file == FILE_SCALAR && accesses >> slot & 1;
    counts->reads += reads + (machine->predication && reads > 0);
    counts->writes += steps_base;
    counts->result_stages += steps_base;
    for (int bit = 0; bit < MAX_LATENCY; bit++) {
        counts->writes += stages[bit] > 0;
        counts->result_stages += stages[bit];
    }
}

static void add_register_file(Model *model, int cluster, RegisterFile file)
{
    const Machine *machine = model->machine;
    const AreaCoefficients *per = model->per;
    PortCounts ports = {0};
    for (int slot = 0; slot < machine->slots; slot++)
        if (slot * machine->clusters / machine->slots == cluster)
            count_slot_ports(model, slot, file, &ports);
    const int lanes = lanes_of(machine, file), bits = WORD_BITS * lanes;
    const bool is_vector = file == FILE_VECTOR;
    double *gates = model->area.gates;
    gates[is_vector ? AREA_VECTOR_REGISTERS : AREA_REGISTERS] +=
        lanes * register_file_gates(model->technology,
                                    is_vector ? machine->vector_registers : machine->registers,
                                    ports.reads, ports.writes);
    gates[AREA_BYPASSES] += per->bypass * bits * ports.reads * (ports.writes + 1);
    gates[AREA_PIPELINE] +=
        per->flip_flop * (bits * ports.reads + (bits + TAG_BITS) * ports.result_stages);
    if (machine->rotating_registers)
        gates[AREA_OPTIONS] +=
            (ports.reads + ports.writes) * TAG_BITS *
            (2 * per->operators[OPERATOR_ADDER] + per->operators[OPERATOR_SELECTOR]);
}

// The bits of one scalar and, with lanes, one vector.
static int operand_bits(const Machine *machine)
{
    return WORD_BITS * (1 + (machine->lanes > 1 ? machine->lanes : 0));
}

static void add_mechanisms(Model *model)
{
    const Machine *machine = model->machine;
    const AreaCoefficients *per = model->per;
    const int bits = operand_bits(machine), word_bits = CHAR_BIT * machine_word_bytes(machine);
    double *gates = model->area.gates;
    // Each slot can take an immediate for a scalar source, and a scalar for two vector ones.
    gates[AREA_DECODE] +=
        per->flip_flop * CHAR_BIT * machine->op_bytes * machine->slots +
        per->operators[OPERATOR_SELECTOR] * (2 * bits - WORD_BITS) * machine->slots;
    gates[AREA_CLUSTERS] = per->choice * bits * (machine->clusters - 1) *
                           slot_set_size(machine->units[UNIT_COPY].slots);
    gates[AREA_OPTIONS] += machine->hardware_loops * per->loop_counter;
    if (machine->predication)
        gates[AREA_OPTIONS] += per->operators[OPERATOR_EQUALITY] * bits * machine->slots;
    if (machine->speculative_loads)
        gates[AREA_OPTIONS] +=
            per->operators[OPERATOR_LOGIC] * bits * slot_set_size(machine->units[UNIT_LOAD].slots);
    if (machine->post_increment)
        gates[AREA_OPTIONS] +=
            per->operators[OPERATOR_ADDER] * WORD_BITS *
            slot_set_size(machine->units[UNIT_LOAD].slots | machine->units[UNIT_STORE].slots);
    // A buffer for the next word, a shifter to where it starts, and for slot n a choice among the
    // first n + 1 operations.
    if (machine->stop_bits)
        gates[AREA_OPTIONS] +=
            word_bits * (per->flip_flop + per->choice * (machine->slots + 1) / 2 +
                         per->operators[OPERATOR_SHIFTER] * log2((double)word_bits / WORD_BITS));
}

CoreArea core_area(const Machine *machine, const Technology *technology)
{
    Model model = {.machine = machine, .technology = technology, .per = &technology->area};
    add_units(&model);
    for (int cluster = 0; cluster < machine->clusters; cluster++) {
        add_register_file(&model, cluster, FILE_SCALAR);
        if (machine->lanes > 1)
            add_register_file(&model, cluster, FILE_VECTOR);
    }
    add_mechanisms(&model);
    return model.area;
}

const char *area_part_name(const Machine *machine, AreaPart part)
{
    static const char *const names[AREA_FIRST_UNIT] = {"registers", "vector_registers", "bypasses",
                                                       "pipeline",  "decode",           "clusters",
                                                       "options",   "own_operations"};
    return part < AREA_FIRST_UNIT ? names[part] : machine->unit_names[part - AREA_FIRST_UNIT];
}

int machine_core_count(const Machine *machine)
{
    const Platform *platform = &machine->platform;
    return machine_is_manycore(machine) ? platform_workers(platform) * platform->node.cores + 1 : 1;
}

double machine_area(const Machine *machine, const Technology *technology)
{
    const CoreArea area = core_area(machine, technology);
    double gates = 0;
    for (AreaPart part = 0; part < AREA_PART_COUNT; part++)
        gates += area.gates[part];
    return round(gates) * machine_core_count(machine) / 1000;
}

void machine_warn_of_deep_operations(const Machine *machine, const Technology *technology)
{
    for (int index = 0; index < machine->operations->defined_count; index++) {
        const DefinedOperation *operation = &machine->operations->defined[index];
        if (!operation->is_own || operation->definition.is_quiet)
            continue;
        const Circuit circuit = circuit_of(operation->meaning, technology);
        const int latency = defined_latency(machine, operation);
        if (circuit_latency(&circuit, technology) > latency)
            warning_at((Location){machine->name, 0},
                       "[operation %s] has latency %d, but its logic is about %.1f times as deep "
                       "as the ALU's; it would need latency %d or a slower clock",
                       operation->definition.name, latency,
                       circuit.delay_ps / technology->delay.cycle,
                       circuit_latency(&circuit, technology));
    }
}
