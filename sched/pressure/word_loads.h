// Counts the ops of one cluster in each word by unit, for a plan that needs to know whether an op
// fits but not in which slot. It may be too hopeful where the units' slots overlap in unusual ways.
#pragma once

#include "isa/machine/clusters.h"
#include "support/array.h"

enum { NO_WORD = -1 };

typedef struct WordLoad {
    int ops;
    int confined[MAX_UNITS]; // the ops that can only go into that unit's slots
    int busy[MAX_UNITS];     // those that occupy the unit itself
} WordLoad;

typedef struct WordLoads {
    const Machine *machine;
    SlotSet slots; // of the cluster
    ARRAY(WordLoad) words;
} WordLoads;

WordLoads word_loads_create(const Machine *machine, int cluster);
void word_loads_free(WordLoads *table);

// A `count` of -1 takes an op out again.
void word_loads_add(WordLoads *table, int word, Unit unit, int count);
bool word_loads_is_full(const WordLoads *table, int word);
bool word_loads_has_room(const WordLoads *table, int word, Unit unit);
// The last word from `first` to `last` with room for the unit, or NO_WORD.
int word_loads_last_room(const WordLoads *table, int first, int last, Unit unit);
