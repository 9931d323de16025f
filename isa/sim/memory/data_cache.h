// Which lines the data cache holds. It writes back, allocates on a write, and evicts the line that
// was used least recently. The data itself stays in the address space.
#pragma once

#include "isa/machine/memories.h"

typedef struct CacheLine {
    uint32_t number; // its address over the line's size
    uint8_t memory;
    bool is_valid;
    bool is_dirty;
} CacheLine;

typedef struct CacheLines {
    uint32_t sets;
    int ways;
    CacheLine *lines; // set by set, the most recently used first
} CacheLines;

CacheLines cache_lines_new(const DataCache *cache);
void cache_lines_free(CacheLines *cache);
void cache_lines_empty(CacheLines *cache);

// Returns whether the line was there. If not, `evicted` is the one that made room for it.
bool cache_lines_use(CacheLines *cache, CacheLine wanted, CacheLine *evicted);
