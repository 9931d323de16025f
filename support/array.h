// Typed growable arrays. A zeroed array is empty.
//
//     typedef ARRAY(Edge) EdgeArray;
//     EdgeArray edges = {0};
//     ARRAY_PUSH(&edges, (Edge){.from = 0, .to = 1});
//     ARRAY_FREE(&edges);
#pragma once

#include "support/linkage.h"

C_LINKAGE_BEGIN

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): items may be any type
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        int count;                                                                                 \
        int capacity;                                                                              \
    }

// The item may be computed from the array itself: it is copied before the array grows.
#define ARRAY_PUSH(array, ...)                                                                     \
    do {                                                                                           \
        __typeof__(*(array)->items) pushed_item = (__VA_ARGS__);                                   \
        if ((array)->count == (array)->capacity)                                                   \
            (array)->items = (__typeof__((array)->items))array_grow(                               \
                (void *)(array)->items, &(array)->capacity, (int)sizeof pushed_item);              \
        (array)->items[(array)->count++] = pushed_item;                                            \
    } while (0)
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

#define ARRAY_POP(array) ((array)->items[--(array)->count])

#define ARRAY_FREE(array)                                                                          \
    do {                                                                                           \
        array_release((void *)(array)->items);                                                     \
        (array)->items = 0;                                                                        \
        (array)->count = (array)->capacity = 0;                                                    \
    } while (0)

typedef ARRAY(int) IntArray;

void *array_grow(void *items, int *capacity, int item_size);
void array_release(void *items);

C_LINKAGE_END
