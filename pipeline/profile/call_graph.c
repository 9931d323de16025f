#include "pipeline/profile/profile.h"

#include <stdlib.h>

static int compare_inclusive_cycles(const void *left, const void *right)
{
    const FunctionCalls *a = left, *b = right;
    if (a->inclusive_cycles != b->inclusive_cycles)
        return a->inclusive_cycles < b->inclusive_cycles ? 1 : -1;
    return g_strcmp0(a->function, b->function);
}

// Finds the function's entry, or adds one.
static FunctionCalls *entry_for(CallGraphRows *rows, GHashTable *numbers, const char *function)
{
    if (!g_hash_table_contains(numbers, function)) {
        g_hash_table_insert(numbers, (char *)function, GINT_TO_POINTER(rows->count));
        ARRAY_PUSH(rows, (FunctionCalls){.function = function});
    }
    return &rows->items[GPOINTER_TO_INT(g_hash_table_lookup(numbers, function))];
}

static void add_callee(FunctionCalls *caller, const ProfileCall *call)
{
    int index = 0;
    while (index < caller->callees.count && caller->callees.items[index].callee != call->callee)
        index++;
    if (index == caller->callees.count)
        ARRAY_PUSH(&caller->callees, (ProfileCall){.site = call->site, .callee = call->callee});
    caller->callees.items[index].calls += call->calls;
    caller->callees.items[index].cycles += call->cycles;
}

static int compare_callees(const void *left, const void *right)
{
    const ProfileCall *a = left, *b = right;
    return a->cycles != b->cycles ? (a->cycles < b->cycles ? 1 : -1)
                                  : g_strcmp0(a->callee, b->callee);
}

// Only the host enters a function that nothing calls, so its cycles are summed from below.
static void finish_entry(FunctionCalls *entry)
{
    if (entry->callees.count > 1)
        qsort(entry->callees.items, entry->callees.count, sizeof(ProfileCall), compare_callees);
    if (entry->inclusive_cycles > 0)
        return;
    entry->inclusive_cycles = entry->own_cycles;
    for (int i = 0; i < entry->callees.count; i++)
        entry->inclusive_cycles += entry->callees.items[i].cycles;
}

CallGraphRows profile_call_graph(const Profile *profile)
{
    CallGraphRows rows = {0};
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < profile->sites.count; i++)
        entry_for(&rows, numbers, profile->sites.items[i].function)->own_cycles +=
            profile->sites.items[i].costs.of[COST_CYCLES];
    for (int i = 0; i < profile->calls.count; i++) {
        const ProfileCall *call = &profile->calls.items[i];
        add_callee(entry_for(&rows, numbers, profile->sites.items[call->site].function), call);
        FunctionCalls *callee = entry_for(&rows, numbers, call->callee);
        callee->calls += call->calls;
        callee->inclusive_cycles += call->cycles;
    }
    for (int i = 0; i < rows.count; i++)
        finish_entry(&rows.items[i]);
    if (rows.count > 1)
        qsort(rows.items, rows.count, sizeof *rows.items, compare_inclusive_cycles);
    return rows;
}

void call_graph_rows_free(CallGraphRows *rows)
{
    for (int i = 0; i < rows->count; i++)
        ARRAY_FREE(&rows->items[i].callees);
    ARRAY_FREE(rows);
}
