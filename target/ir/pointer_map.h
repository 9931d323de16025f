// Sets and maps keyed by a value, a block or any other pointer. A zeroed one is empty. None can be
// walked, because the order would differ from run to run: keep an array beside it for that.
#pragma once

#include "support/linkage.h"

#include <glib.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

C_LINKAGE_BEGIN

typedef struct PointerSet {
    GHashTable *table;
} PointerSet;

bool pointer_set_add(PointerSet *set, const void *key); // false if it was there already
bool pointer_set_has(const PointerSet *set, const void *key);
void pointer_set_remove(PointerSet *set, const void *key);
void pointer_set_free(PointerSet *set); // leaves it empty, and fit for use

// Gives each key a number, usually its place in an array.
typedef struct PointerIndex {
    GHashTable *table;
} PointerIndex;

void pointer_index_set(PointerIndex *index, const void *key, int number);
int pointer_index_get(const PointerIndex *index, const void *key); // -1 if it is absent
void pointer_index_free(PointerIndex *index);

typedef struct ValueMap {
    GHashTable *table;
} ValueMap;

void value_map_set(ValueMap *map, LLVMValueRef key, LLVMValueRef value);
LLVMValueRef value_map_get(const ValueMap *map, LLVMValueRef key); // NULL if it is absent
void value_map_set_block(ValueMap *map, LLVMBasicBlockRef key, LLVMBasicBlockRef block);
LLVMBasicBlockRef value_map_get_block(const ValueMap *map, LLVMBasicBlockRef key);
void value_map_free(ValueMap *map);

C_LINKAGE_END
