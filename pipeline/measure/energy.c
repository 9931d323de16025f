// An access to an array drives wires that grow with its side, so its energy goes with the square
// root of the array's size: for memories, as Horowitz's figures do, and for register files.
#include "pipeline/measure/energy.h"

#include <glib.h>
#include <math.h>

// The sizes that the technology's coefficients are for.
enum { REFERENCE_MEMORY_BYTES = 8 << 10, REFERENCE_REGISTERS = 32 };

const char *const energy_part_names[ENERGY_PART_COUNT] = {
    "operations", "registers", "fetch", "pipeline", "cache", "memories", "leakage"};

// A memory with no limit is off the chip.
static double byte_energy(const EnergyCoefficients *per, uint32_t size)
{
    return size == 0 ? per->dram_byte
                     : fmin(per->memory_byte * sqrt((double)size / REFERENCE_MEMORY_BYTES),
                            per->dram_byte);
}

static void price_memories(const MemorySystem *system, const EnergyCoefficients *per,
                           const SimFigures *run, EnergyPrices *prices)
{
    if (system->count == 0) {
        prices->memories_per_byte = per->memory_byte;
        return;
    }
    double accesses = 0, cached_accesses = 0, line_bytes = 0, in_memories = 0;
    for (int memory = 0; memory < system->count; memory++) {
        const MemoryFigures *counts = &run->memories[memory];
        const double moved = (double)(counts->bytes_read + counts->bytes_written);
        const bool is_cached = system->cache.size > 0 && system->memories[memory].cached;
        in_memories += moved * byte_energy(per, system->memories[memory].size);
        accesses += (double)counts->accesses;
        cached_accesses += is_cached ? (double)counts->accesses : 0;
        line_bytes += is_cached ? moved : 0;
    }
    const double accessed = fmax((double)run->accessed_bytes, 1);
    prices->memories_per_byte = in_memories / accessed;
    prices->cache_per_byte = byte_energy(per, system->cache.size) *
                             (cached_accesses / fmax(accesses, 1) + line_bytes / accessed);
}

// Of all the lanes of one register.
static double register_energy(const Machine *machine, const Technology *technology, double gates,
                              int lanes)
{
    const double one_lane = gates / machine->clusters / lanes;
    return lanes * technology->energy.register_access *
           sqrt(one_lane / register_file_gates(technology, REFERENCE_REGISTERS, 2, 1));
}

EnergyPrices energy_prices(const Machine *machine, const Technology *technology,
                           const SimFigures *whole_run)
{
    const EnergyCoefficients *per = &technology->energy;
    const CoreArea area = core_area(machine, technology);
    // The cores of a manycore leak also while they wait.
    const double leakage = per->gate_leakage * 1000 * machine_area(machine, technology) *
                           (double)whole_run->cycles / machine->clock_mhz;
    EnergyPrices prices = {
        .register_accesses = {register_energy(machine, technology, area.gates[AREA_REGISTERS], 1),
                              register_energy(machine, technology,
                                              area.gates[AREA_VECTOR_REGISTERS], machine->lanes)},
        .fetched_byte = per->fetched_byte,
        .word = per->gate * (area.gates[AREA_PIPELINE] + area.gates[AREA_DECODE]),
        .core_cycle = leakage / fmax((double)sim_figures_core_cycles(whole_run), 1)};
    // A mnemonic is priced by its first form.
    for (int index = machine->operations->count - 1; index >= 0; index--) {
        const OperationForm *form = &machine->operations->forms[index];
        if (whole_run->mnemonic_ops[form->mnemonic_index] > 0)
            prices.operations[form->mnemonic_index] =
                per->gate * form_switched_gates(machine, form, technology);
    }
    price_memories(&machine->memory, per, whole_run, &prices);
    return prices;
}

Energy energy_of(const SimFigures *counts, const EnergyPrices *prices)
{
    Energy energy = {{
        [ENERGY_FETCH] = prices->fetched_byte * (double)counts->fetched_bytes,
        [ENERGY_PIPELINE] = prices->word * (double)counts->words,
        [ENERGY_CACHE] = prices->cache_per_byte * (double)counts->accessed_bytes,
        [ENERGY_MEMORIES] = prices->memories_per_byte * (double)counts->accessed_bytes,
        [ENERGY_LEAKAGE] = prices->core_cycle * (double)sim_figures_core_cycles(counts),
        [ENERGY_REGISTERS] =
            prices->register_accesses[FILE_SCALAR] * (double)counts->register_accesses +
            prices->register_accesses[FILE_VECTOR] * (double)counts->vector_register_accesses,
    }};
    for (int index = 0; index < MAX_MNEMONICS; index++)
        energy.picojoules[ENERGY_OPERATIONS] +=
            prices->operations[index] * (double)counts->mnemonic_ops[index];
    return energy;
}
