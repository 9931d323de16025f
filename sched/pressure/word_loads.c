#include "sched/pressure/word_loads.h"

WordLoads word_loads_create(const Machine *machine, int cluster)
{
    return (WordLoads){.machine = machine,
                       .slots = machine_cluster_slots(machine, cluster_bit(cluster))};
}

void word_loads_free(WordLoads *table)
{
    ARRAY_FREE(&table->words);
}

static SlotSet slots_of(const WordLoads *table, Unit unit)
{
    return table->machine->units[unit].slots & table->slots;
}

static bool is_confined_to(const WordLoads *table, Unit unit, Unit other)
{
    return (slots_of(table, unit) & ~slots_of(table, other)) == 0;
}

void word_loads_add(WordLoads *table, int word, Unit unit, int count)
{
    const Machine *machine = table->machine;
    const int end = word + machine->units[unit].busy;
    while (table->words.count < end)
        ARRAY_PUSH(&table->words, (WordLoad){0});
    WordLoad *load = &table->words.items[word];
    load->ops += count;
    for (Unit other = 0; other < machine_units_end(machine); other++)
        load->confined[other] += is_confined_to(table, unit, other) ? count : 0;
    for (int occupied = word; occupied < end; occupied++)
        table->words.items[occupied].busy[unit] += count;
}

bool word_loads_is_full(const WordLoads *table, int word)
{
    return word < table->words.count && table->words.items[word].ops >= slot_set_size(table->slots);
}

bool word_loads_has_room(const WordLoads *table, int word, Unit unit)
{
    if (word >= table->words.count)
        return true;
    const Machine *machine = table->machine;
    const WordLoad *load = &table->words.items[word];
    if (word_loads_is_full(table, word) || load->busy[unit] >= slot_set_size(slots_of(table, unit)))
        return false;
    for (Unit other = 0; other < machine_units_end(machine); other++)
        if (is_confined_to(table, unit, other) &&
            load->confined[other] >= slot_set_size(slots_of(table, other)))
            return false;
    return true;
}

int word_loads_last_room(const WordLoads *table, int first, int last, Unit unit)
{
    for (int word = last; word >= first; word--)
        if (word_loads_has_room(table, word, unit))
            return word;
    return NO_WORD;
}
