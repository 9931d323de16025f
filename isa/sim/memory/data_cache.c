#include "isa/sim/memory/data_cache.h"

#include <glib.h>

CacheLines cache_lines_new(const DataCache *cache)
{
    if (cache->size == 0)
        return (CacheLines){0};
    const uint32_t count = cache->size / (uint32_t)cache->line;
    return (CacheLines){count / (uint32_t)cache->ways, cache->ways, g_new0(CacheLine, count)};
}

void cache_lines_free(CacheLines *cache)
{
    g_clear_pointer(&cache->lines, g_free);
}

void cache_lines_empty(CacheLines *cache)
{
    if (cache->lines)
        memset(cache->lines, 0, sizeof(CacheLine) * cache->sets * cache->ways);
}

static bool is_same_line(CacheLine held, CacheLine wanted)
{
    return held.is_valid && held.number == wanted.number && held.memory == wanted.memory;
}

bool cache_lines_use(CacheLines *cache, CacheLine wanted, CacheLine *evicted)
{
    CacheLine *set = cache->lines + (size_t)(wanted.number % cache->sets) * cache->ways;
    int way = 0;
    while (way < cache->ways - 1 && !is_same_line(set[way], wanted))
        way++;
    const bool hit = is_same_line(set[way], wanted);
    *evicted = set[way];
    wanted.is_valid = true;
    wanted.is_dirty |= hit && set[way].is_dirty;
    for (; way > 0; way--)
        set[way] = set[way - 1];
    set[0] = wanted;
    return hit;
}
