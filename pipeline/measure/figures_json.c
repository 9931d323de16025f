#include "pipeline/measure/figures_json.h"

#include "isa/machine/machine_file.h"
#include "pipeline/measure/cause.h"
#include "support/file.h"
#include "support/warnings.h"

#include <stdlib.h>
#include <string.h>

typedef struct Counter {
    const char *key;
    size_t offset;
} Counter;

#define COUNTER(field) {#field, offsetof(SimFigures, field)}
static const Counter counters[] = {
    COUNTER(cycles),
    COUNTER(words),
    COUNTER(ops),
    COUNTER(vector_ops),
    COUNTER(taken_branches),
    COUNTER(branch_stalls),
    COUNTER(memory_stalls),
    COUNTER(masked_lanes),
    COUNTER(active_lanes),
    COUNTER(fetched_bytes),
    COUNTER(accessed_bytes),
    COUNTER(register_accesses),
    COUNTER(vector_register_accesses),
};

#define MEMORY_COUNTER(field) {#field, offsetof(MemoryFigures, field)}
static const Counter memory_counters[] = {
    MEMORY_COUNTER(accesses),      MEMORY_COUNTER(stalls),     MEMORY_COUNTER(bytes_read),
    MEMORY_COUNTER(bytes_written), MEMORY_COUNTER(cache_hits), MEMORY_COUNTER(cache_misses),
};

static void set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

json_int_t figures_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

json_t *figures_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return json_string(valid);
}

json_t *figures_new(const Machine *machine)
{
    g_autofree char *file = machine_to_text(machine);
    return json_pack("{si so si si si so}", "version", FIGURES_VERSION, "machine",
                     figures_text(machine->name), "slots", machine->slots, "lanes", machine->lanes,
                     "clock_mhz", machine->clock_mhz, "machine_file", figures_text(file));
}

static json_t *memories_to_json(const SimFigures *counts, const MemorySystem *system)
{
    json_t *list = json_array();
    for (int memory = 0; memory < system->count; memory++) {
        json_t *object = json_pack("{ss}", "name", system->memories[memory].name);
        for (size_t i = 0; i < G_N_ELEMENTS(memory_counters); i++)
            set_count(object, memory_counters[i].key,
                      G_STRUCT_MEMBER(const uint64_t, &counts->memories[memory],
                                      memory_counters[i].offset));
        json_array_append_new(list, object);
    }
    return list;
}

void figures_set_counts(json_t *object, const SimFigures *counts, const Machine *machine)
{
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        set_count(object, counters[i].key,
                  G_STRUCT_MEMBER(const uint64_t, counts, counters[i].offset));
    json_object_set_new(object, "occupancy", json_real(sim_figures_occupancy(counts, machine)));
    json_t *slots = json_array();
    for (int slot = 0; slot < machine->slots; slot++)
        json_array_append_new(slots, json_integer((json_int_t)counts->slot_ops[slot]));
    json_object_set_new(object, "slot_ops", slots);
    json_t *units = json_object();
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        if (machine_has_unit(machine, unit))
            set_count(units, machine->unit_names[unit], counts->unit_ops[unit]);
    json_object_set_new(object, "unit_ops", units);
    if (machine_is_clustered(machine))
        set_count(object, "cluster_copies", counts->unit_ops[UNIT_COPY]);
    json_t *operations = json_object();
    for (int index = 0; index < machine->operations->mnemonic_count; index++)
        if (counts->mnemonic_ops[index] > 0)
            set_count(operations, machine->operations->mnemonics[index],
                      counts->mnemonic_ops[index]);
    json_object_set_new(object, "operations", operations);
    if (machine->memory.count == 0)
        return;
    json_object_set_new(object, "memories", memories_to_json(counts, &machine->memory));
    uint64_t bytes = 0, hits = 0, misses = 0;
    for (int memory = 0; memory < machine->memory.count; memory++) {
        bytes += counts->memories[memory].bytes_read + counts->memories[memory].bytes_written;
        hits += counts->memories[memory].cache_hits;
        misses += counts->memories[memory].cache_misses;
    }
    set_count(object, "memory_bytes", bytes);
    set_count(object, "cache_hits", hits);
    set_count(object, "cache_misses", misses);
}

SimFigures figures_get_counts(const json_t *object, const Machine *machine)
{
    SimFigures counts = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        G_STRUCT_MEMBER(uint64_t, &counts, counters[i].offset) =
            figures_integer(object, counters[i].key);
    for (int slot = 0; slot < MAX_SLOTS; slot++)
        counts.slot_ops[slot] =
            json_integer_value(json_array_get(json_object_get(object, "slot_ops"), slot));
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        counts.unit_ops[unit] =
            figures_integer(json_object_get(object, "unit_ops"), machine->unit_names[unit]);
    for (int index = 0; index < machine->operations->mnemonic_count; index++)
        counts.mnemonic_ops[index] = figures_integer(json_object_get(object, "operations"),
                                                     machine->operations->mnemonics[index]);
    for (int memory = 0; memory < MAX_MEMORIES; memory++)
        for (size_t i = 0; i < G_N_ELEMENTS(memory_counters); i++)
            G_STRUCT_MEMBER(uint64_t, &counts.memories[memory], memory_counters[i].offset) =
                figures_integer(json_array_get(json_object_get(object, "memories"), memory),
                                memory_counters[i].key);
    return counts;
}

void figures_set_kernel_counts(json_t *object, const SimFigures *counts, const Machine *machine)
{
    set_count(object, "kernel_words", counts->words);
    set_count(object, "kernel_ops", counts->ops);
    json_object_set_new(object, "kernel_occupancy",
                        json_real(sim_figures_occupancy(counts, machine)));
}

SimFigures figures_get_kernel_counts(const json_t *object)
{
    return (SimFigures){.words = figures_integer(object, "kernel_words"),
                        .ops = figures_integer(object, "kernel_ops")};
}

static json_t *sizes_to_json(const uint32_t sizes[LAUNCH_DIMENSIONS], uint32_t dimensions)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < MIN(dimensions, LAUNCH_DIMENSIONS); i++)
        json_array_append_new(list, json_integer(sizes[i]));
    return list;
}

json_t *launch_figures_to_json(const LaunchFigures *launch, const Machine *machine)
{
    const LaunchBlock *block = launch->block;
    json_t *object = json_pack("{so so so}", "kernel", figures_text(launch->kernel), "global",
                               sizes_to_json(block->global_size, block->work_dim), "local",
                               sizes_to_json(block->local_size, block->work_dim));
    figures_set_counts(object, &launch->total, machine);
    figures_set_kernel_counts(object, &launch->in_kernel, machine);
    return object;
}

static json_t *figure_or_null(int figure)
{
    return figure > 0 ? json_integer(figure) : json_null();
}

static json_t *attribution_to_json(const LoopRecord *loop)
{
    static const char *const problems[] = {[OPTIMAL_FOR_SOURCE] = "source",
                                           [OPTIMAL_FOR_REGISTERS] = "registers"};
    const RawAnswer *raw = &loop->raw;
    json_t *repairs = json_array();
    for (Repair repair = 1; repair < REPAIR_END; repair *= 2)
        if (raw->repairs & repair)
            json_array_append_new(repairs, json_string(repair_name(repair)));
    return json_pack("{so so so so ss?}", "source_mii", figure_or_null(loop->source_mii), "raw_ii",
                     figure_or_null(raw->ii), "raw_max_live",
                     figure_or_null(raw->max_live[FILE_SCALAR] + raw->max_live[FILE_VECTOR]),
                     "repairs", repairs, "optimal_for", problems[loop->optimal]);
}

static json_t *loop_to_json(const LoopRecord *loop, const Account *account)
{
    json_t *object = json_pack(
        "{so so so si so si si si si si si si si sb so so so}", "id", figures_text(loop->id),
        "function", figures_text(loop->function), "file", figures_text(loop->file), "line",
        loop->line, "ii", figure_or_null(loop->ii), "items", loop->items, "res_mii", loop->res_mii,
        "rec_mii", loop->rec_mii, "stages", loop->stages, "max_live",
        loop->max_live[FILE_SCALAR] + loop->max_live[FILE_VECTOR], "max_live_vector",
        loop->max_live[FILE_VECTOR], "spills", loop->spills, "code_words", loop->code_words,
        "optimal", loop->optimal != OPTIMAL_UNPROVED, "scheduler", figures_text(loop->scheduler),
        "bound", figures_text(loop->limit), "remark", figures_text(loop->remark));
    json_object_update_new(object, attribution_to_json(loop));
    json_object_update_new(
        object, json_pack("{si sb sb si si}", "copies", loop->copies, "hardware_loop",
                          loop->is_hardware_loop, "kernel_only", loop->is_kernel_only, "rotating",
                          loop->rotating[FILE_SCALAR] + loop->rotating[FILE_VECTOR],
                          "rotating_vector", loop->rotating[FILE_VECTOR]));
    set_count(object, "iteration_ops", loop->ops);
    if (loop->ii > 0 && graph_is_assigned(&loop->graph))
        set_count(object, "cluster_copies", graph_count_copies(&loop->graph));
    json_object_set_new(object, "lanes_remark", figures_text(loop->lanes_remark));
    json_object_set_new(object, ACCOUNT_KEY, account_to_json(account));
    return object;
}

void figures_add_loop_counts(json_t *loop, const SimFigures *counts, const Machine *machine)
{
    const json_t *earlier = json_object_get(loop, LOOP_COUNTS_KEY);
    SimFigures sum = earlier ? figures_get_counts(earlier, machine) : (SimFigures){0};
    sim_figures_add(&sum, counts);
    json_t *object = json_object();
    figures_set_counts(object, &sum, machine);
    json_object_set_new(loop, LOOP_COUNTS_KEY, object);
}

static void count_loop(json_t *object, const LoopRecord *loop, Simulator *simulator)
{
    SimFigures counts = {0};
    for (int i = 0; i < loop->ranges.count; i++) {
        const LoopRange range = loop->ranges.items[i];
        const SimFigures part =
            simulator_figures_in(simulator, (AddressRange){range.start, range.end});
        sim_figures_add(&counts, &part);
    }
    figures_add_loop_counts(object, &counts, simulator_machine(simulator));
}

void figures_set_accounts(json_t *object, const Core *core, bool only_marked)
{
    const CoreAccounts accounts = core_accounts(core, only_marked);
    json_t *list = json_array();
    for (int i = 0; i < core->loops.count; i++) {
        json_t *loop = loop_to_json(&core->loops.items[i], &accounts.loops[i]);
        if (!only_marked && accounts.loops[i].words > 0)
            count_loop(loop, &core->loops.items[i], core->simulator);
        json_array_append_new(list, loop);
    }
    json_object_set_new(object, "loops", list);
    json_object_set_new(object, ACCOUNT_KEY, account_to_json(&accounts.whole));
    g_free(accounts.loops);
}

Account figures_get_account(const json_t *object)
{
    return account_from_json(json_object_get(object, ACCOUNT_KEY));
}

void figures_add_account(json_t *sum, const json_t *part)
{
    Account account = figures_get_account(sum);
    const Account added = figures_get_account(part);
    account_add(&account, &added);
    json_object_set_new(sum, ACCOUNT_KEY, account_to_json(&account));
}

static Account close_account(json_t *object, const Machine *machine)
{
    const Account account = figures_get_account(object);
    json_object_del(object, ACCOUNT_KEY);
    const Division division = account_divide(&account, machine);
    json_t *shares = json_object();
    for (Share share = 0; share < SHARES; share++)
        set_count(shares, share_key(share), division.cycles[share]);
    json_object_set_new(object, "division", shares);
    json_object_set_new(object, "lane_use",
                        account.lanes.all > 0 ? json_real(lane_use_of(&account.lanes))
                                              : json_null());
    return account;
}

void figures_close_accounts(json_t *object, const Machine *machine)
{
    const Account whole = close_account(object, machine);
    json_object_set_new(object, "lane_use_sampled", json_boolean(whole.sampled && whole.lanes.all));
    const json_t *loops = json_object_get(object, "loops");
    for (size_t i = 0; i < json_array_size(loops); i++) {
        json_t *loop = json_array_get(loops, i);
        const Account account = close_account(loop, machine);
        set_count(loop, "cycles", account.cycles);
        set_count(loop, "words", account.words);
        set_count(loop, "ops", account.ops);
        json_object_set_new(loop, "cause",
                            account.cycles > 0
                                ? json_string(cause_name(loop_cause(&account, machine), machine))
                                : json_null());
    }
}

void figures_set_warnings(json_t *figures)
{
    json_t *list = json_array();
    g_auto(GStrv) warnings = warnings_since(0);
    for (char **warning = warnings; *warning; warning++)
        json_array_append_new(list, figures_text(*warning));
    json_object_set_new(figures, "warnings", list);
}

bool figures_write(const json_t *figures, const char *path, Error *error)
{
    char *text = json_dumps(figures, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    g_autofree char *with_newline = g_strconcat(text, "\n", NULL);
    free(text);
    return file_write(path, with_newline, strlen(with_newline), error);
}
