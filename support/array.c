#include "support/array.h"

#include <glib.h>

void *array_grow(void *items, int *capacity, int item_size)
{
    *capacity = *capacity ? *capacity * 2 : 8;
    return g_realloc_n(items, *capacity, item_size);
}

void array_release(void *items)
{
    g_free(items);
}
