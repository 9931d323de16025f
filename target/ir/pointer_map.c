#include "target/ir/pointer_map.h"

#include <llvm-c/Core.h>

static bool insert(GHashTable **table, const void *key, void *value)
{
    if (!*table)
        *table = g_hash_table_new(NULL, NULL);
    return g_hash_table_insert(*table, (void *)key, value);
}

static void *look_up(GHashTable *table, const void *key)
{
    return table ? g_hash_table_lookup(table, key) : NULL;
}

static void release(GHashTable **table)
{
    if (*table)
        g_hash_table_unref(*table);
    *table = NULL;
}

bool pointer_set_add(PointerSet *set, const void *key)
{
    return insert(&set->table, key, (void *)key);
}

bool pointer_set_has(const PointerSet *set, const void *key)
{
    return set->table && g_hash_table_contains(set->table, key);
}

void pointer_set_remove(PointerSet *set, const void *key)
{
    if (set->table)
        g_hash_table_remove(set->table, key);
}

void pointer_set_free(PointerSet *set)
{
    release(&set->table);
}

void pointer_index_set(PointerIndex *index, const void *key, int number)
{
    insert(&index->table, key, GINT_TO_POINTER(number + 1));
}

int pointer_index_get(const PointerIndex *index, const void *key)
{
    return GPOINTER_TO_INT(look_up(index->table, key)) - 1;
}

void pointer_index_free(PointerIndex *index)
{
    release(&index->table);
}

void value_map_set(ValueMap *map, LLVMValueRef key, LLVMValueRef value)
{
    insert(&map->table, key, value);
}

LLVMValueRef value_map_get(const ValueMap *map, LLVMValueRef key)
{
    return look_up(map->table, key);
}

void value_map_set_block(ValueMap *map, LLVMBasicBlockRef key, LLVMBasicBlockRef block)
{
    value_map_set(map, LLVMBasicBlockAsValue(key), LLVMBasicBlockAsValue(block));
}

LLVMBasicBlockRef value_map_get_block(const ValueMap *map, LLVMBasicBlockRef key)
{
    LLVMValueRef block = value_map_get(map, LLVMBasicBlockAsValue(key));
    return block ? LLVMValueAsBasicBlock(block) : NULL;
}

void value_map_free(ValueMap *map)
{
    release(&map->table);
}
