#include "pipeline/explain/what_if.h"

#include "isa/machine/machine_file.h"
#include "target/ir/ir.h"
#include "target/ir/markers.h"

#include <inttypes.h>
#include <stdlib.h>

// Wrong code may never end, so a variant is stopped at this multiple of the unchanged cycles.
enum { SLOWDOWN_LIMIT = 20, LEAST_CYCLE_LIMIT = 1000000 };

void assume_aliasing(LLVMModuleRef module, Aliasing aliasing)
{
    FOR_EACH_FUNCTION (function, module) {
        if (aliasing == ALIASING_AS_PROVED || LLVMIsDeclaration(function))
            continue;
        ir_mark_function(function, ASSUME_DISTINCT_MARK);
        if (aliasing == ALIASING_NONE)
            ir_mark_function(function, ASSUME_INDEPENDENT_MARK);
        for (unsigned i = 0; i < LLVMCountParams(function); i++)
            if (LLVMGetTypeKind(LLVMTypeOf(LLVMGetParam(function, i))) == LLVMPointerTypeKind)
                ir_add_attribute(function, i + 1, "noalias");
    }
}

typedef struct Trial {
    const Workload *work;
    const Machine *machine;
    SimFigures figures; // of the unchanged run
    const char *results;
    Gains *gains;
} Trial;

// Takes over `change`.
static Gain run_variant(const Trial *trial, const Machine *machine, Aliasing aliasing, char *change)
{
    const Variant variant = {*machine, aliasing,
                             MAX(SLOWDOWN_LIMIT * trial->figures.cycles, LEAST_CYCLE_LIMIT)};
    g_autoptr(GChecksum) results = g_checksum_new(G_CHECKSUM_SHA1);
    SimFigures figures = {0};
    Error error;
    const bool ran = trial->work->run(trial->work, &variant, &figures, results, &error);
    if (aliasing != ALIASING_AS_PROVED &&
        !(ran && g_str_equal(g_checksum_get_string(results), trial->results)))
        return (Gain){change,
                      .failure = g_strdup("the results change, so some accesses do overlap")};
    return (Gain){change, figures.cycles, ran ? NULL : g_strdup(error.message)};
}

// The machine goes through its file's text, which checks it and builds its table of operations. A
// change that makes no valid machine is left out. `setting` is as for --set, or NULL.
__attribute__((format(printf, 4, 5))) static void try_machine(const Trial *trial,
                                                              const Machine *changed,
                                                              const char *setting,
                                                              const char *format, ...)
{
    g_autofree char *text = machine_to_text(changed);
    Machine machine;
    Error invalid;
    if (!machine_parse(changed->name, text, (const char *[]){setting, NULL}, &machine, &invalid))
        return;
    va_list arguments;
    va_start(arguments, format);
    char *change = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ARRAY_PUSH(&trial->gains->changes, run_variant(trial, &machine, ALIASING_AS_PROVED, change));
}

static void try_another_slot(const Trial *trial)
{
    Machine machine = *trial->machine;
    if (machine.slots + machine.clusters > MAX_SLOTS)
        return;
    if (machine.clusters > 1) {
        g_autofree char *setting = g_strdup_printf("slots=%d", machine.slots + machine.clusters);
        try_machine(trial, &machine, setting, "another slot in each cluster, with units to scale");
        return;
    }
    machine.units[UNIT_ALU].slots |= 1U << machine.slots++;
    try_machine(trial, &machine, NULL, "another slot, with an ALU (%d slots)", machine.slots);
}

// Of the slots that lack the unit, the one with the fewest operations; -1 if all have it.
static int idlest_slot_without(const Trial *trial, Unit unit)
{
    const uint64_t *ops = trial->figures.slot_ops;
    int idlest = -1;
    for (int slot = 0; slot < trial->machine->slots; slot++)
        if (!(trial->machine->units[unit].slots >> slot & 1) &&
            (idlest < 0 || ops[slot] < ops[idlest]))
            idlest = slot;
    return idlest;
}

// Loads and stores count as one memory unit.
static void try_another_unit(const Trial *trial, Unit unit)
{
    Machine machine = *trial->machine;
    const uint64_t *ops = trial->figures.unit_ops;
    const int slot = idlest_slot_without(trial, unit);
    if (slot < 0 || unit == UNIT_STORE || unit == UNIT_BRANCH ||
        ops[unit] + (unit == UNIT_LOAD ? ops[UNIT_STORE] : 0) == 0)
        return;
    machine.units[unit].slots |= 1U << slot;
    if (unit == UNIT_LOAD)
        machine.units[UNIT_STORE].slots |= 1U << slot;
    try_machine(trial, &machine, NULL, "another %s unit (in slot %d)",
                unit == UNIT_LOAD ? "memory" : machine.unit_names[unit], slot);
}

static void try_shorter_latency(const Trial *trial, Unit unit)
{
    Machine machine = *trial->machine;
    UnitTiming *timing = &machine.units[unit];
    if (timing->latency == 1 || trial->figures.unit_ops[unit] == 0)
        return;
    timing->latency /= 2;
    timing->busy = MIN(timing->busy, timing->latency);
    try_machine(trial, &machine, NULL, "a shorter %s latency (%d)", machine.unit_names[unit],
                timing->latency);
}

static void try_doubling(const Trial *trial, const char *key, int count, int most, const char *what)
{
    const int doubled = MIN(2 * count, most);
    g_autofree char *setting = g_strdup_printf("%s=%d", key, doubled);
    if (doubled > count)
        try_machine(trial, trial->machine, setting, "more %s (%d)", what, doubled);
}

static void try_more_lanes(const Trial *trial)
{
    enum { FIRST_LANES = 4 };
    Machine machine = *trial->machine;
    if (machine.lanes > 1) {
        try_doubling(trial, "lanes", machine.lanes, MAX_LANES, "lanes");
        return;
    }
    machine.lanes = FIRST_LANES;
    machine.vector_registers = MIN(machine.registers, MAX_VECTOR_REGISTERS);
    try_machine(trial, &machine, NULL, "more lanes (%d, with %d vector registers)", machine.lanes,
                machine.vector_registers);
}

static void try_without_stalls(const Trial *trial)
{
    Machine machine = *trial->machine;
    machine.memory = (MemorySystem){0};
    if (trial->figures.memory_stalls > 0)
        try_machine(trial, &machine, NULL, "memory that never stalls");
    if (trial->figures.branch_stalls > 0)
        try_machine(trial, trial->machine, "branch.penalty=0", "no branch penalty");
}

static void try_missing_unit(const Trial *trial, Unit unit, const char *what)
{
    g_autofree char *setting = g_strconcat(trial->machine->unit_names[unit], ".count=1", NULL);
    if (!machine_has_unit(trial->machine, unit))
        try_machine(trial, trial->machine, setting, "%s", what);
}

static void try_no_aliasing(const Trial *trial)
{
    Gain gain = run_variant(trial, trial->machine, ALIASING_NONE, g_strdup("no aliasing"));
    if (gain.failure) {
        g_free(gain.change);
        g_free(gain.failure);
        gain = run_variant(trial, trial->machine, ALIASING_DISTINCT_POINTERS,
                           g_strdup("no aliasing between different pointers"));
    }
    ARRAY_PUSH(&trial->gains->changes, gain);
}

static void try_all(const Trial *trial)
{
    const Machine *machine = trial->machine;
    try_another_slot(trial);
    for (Unit unit = 0; unit < machine_units_end(machine); unit++) {
        try_another_unit(trial, unit);
        try_shorter_latency(trial, unit);
    }
    try_doubling(trial, "registers", machine->registers, MAX_SCALAR_REGISTERS, "registers");
    try_doubling(trial, "vector_registers", machine->vector_registers, MAX_VECTOR_REGISTERS,
                 "vector registers");
    try_more_lanes(trial);
    try_without_stalls(trial);
    try_missing_unit(trial, UNIT_FPU, "a floating-point unit");
    try_missing_unit(trial, UNIT_DIV, "a divider");
    try_no_aliasing(trial);
}

static int compare_gains(const void *left, const void *right)
{
    const Gain *a = left, *b = right;
    const uint64_t first = a->failure ? UINT64_MAX : a->cycles;
    const uint64_t second = b->failure ? UINT64_MAX : b->cycles;
    return first != second ? (first < second ? -1 : 1) : g_strcmp0(a->change, b->change);
}

bool gains_measure(const Workload *work, const Machine *machine, Gains *gains, Error *error)
{
    *gains = (Gains){0};
    g_autoptr(GChecksum) results = g_checksum_new(G_CHECKSUM_SHA1);
    Trial trial = {.work = work, .machine = machine, .gains = gains};
    if (!work->run(work, &(Variant){*machine, ALIASING_AS_PROVED, work->max_cycles}, &trial.figures,
                   results, error))
        return false;
    trial.results = g_checksum_get_string(results);
    gains->cycles = trial.figures.cycles;
    try_all(&trial);
    qsort(gains->changes.items, gains->changes.count, sizeof(Gain), compare_gains);
    return true;
}

void gains_free(Gains *gains)
{
    for (int i = 0; i < gains->changes.count; i++) {
        g_free(gains->changes.items[i].change);
        g_free(gains->changes.items[i].failure);
    }
    ARRAY_FREE(&gains->changes);
}

void gains_write(const Gains *gains, const char *subject, GString *text)
{
    g_string_append_printf(text, "\nwhat would help %s, compiled and run again with one change:\n",
                           subject);
    g_string_append_printf(text, "%12" PRIu64 " %6s  no change\n", gains->cycles, "");
    for (int i = 0; i < gains->changes.count; i++) {
        const Gain *gain = &gains->changes.items[i];
        if (gain->failure)
            g_string_append_printf(text, "%12s %6s  %s: %s\n", "-", "", gain->change,
                                   gain->failure);
        else
            g_string_append_printf(text, "%12" PRIu64 " %5.2fx  %s\n", gain->cycles,
                                   (double)gains->cycles / (double)MAX(gain->cycles, 1),
                                   gain->change);
    }
}
