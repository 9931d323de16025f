#include "isa/machine/memories.h"

#include <string.h>

static const char *source_space_name(SourceSpace space)
{
    static const char *const names[SPACE_COUNT] = {[SPACE_PRIVATE] = "private",
                                                   [SPACE_GLOBAL] = "global",
                                                   [SPACE_LOCAL] = "local",
                                                   [SPACE_CONSTANT] = "constant"};
    return names[space];
}

int memory_system_place(const MemorySystem *system, const char *name, const char *type,
                        SourceSpace space)
{
    const char *const keys[MAPPING_KINDS] = {name, type, source_space_name(space)};
    for (MappingKind kind = 0; kind < MAPPING_KINDS; kind++) {
        const MappingRules *rules = &system->mappings[kind];
        for (int index = 0; keys[kind] && index < rules->count; index++)
            if (strcmp(rules->items[index].key, keys[kind]) == 0)
                return rules->items[index].memory;
    }
    return 0;
}
