#include "expect.h"

kernel void collectives(global int *verdicts, int one)
{
    BEGIN();
    const uint item = get_local_linear_id();
    const int x = value_of(item, one);
    int sum = 0, before = 0, least = INT_MAX, most_so_far = INT_MIN;
    for (uint i = 0; i < group_items(); i++) {
        sum += value_of(i, one);
        least = min(least, value_of(i, one));
        before += i < item ? value_of(i, one) : 0;
        most_so_far = i <= item ? max(most_so_far, value_of(i, one)) : most_so_far;
    }
    EXPECT(work_group_reduce_add(x) == sum);
    EXPECT(work_group_scan_exclusive_add(x) == before);
    EXPECT(work_group_scan_inclusive_max((long)x) == most_so_far);
    EXPECT(work_group_reduce_min((float)x) == least);
    EXPECT(work_group_broadcast(x, get_local_size(0) - 1) == value_of(get_local_size(0) - 1, one));
    EXPECT(work_group_any(x == least) && !work_group_all(x > least));
    END();
}

// For a range of 11x5 at 3,2 in groups of 4x2.
kernel void partial_groups(global int *verdicts, int one)
{
    BEGIN();
    const uint range[] = {11, 5}, group[] = {4, 2}, offset[] = {3, 2};
    for (int d = 0; d <= one; d++) {
        EXPECT(get_global_size(d) == range[d] && get_global_offset(d) == offset[d]);
        EXPECT(get_enqueued_local_size(d) == group[d] && get_num_groups(d) == 3);
        EXPECT(get_local_size(d) == min(group[d], range[d] - get_group_id(d) * group[d]));
        EXPECT(get_global_id(d) == offset[d] + get_group_id(d) * group[d] + get_local_id(d));
    }
    EXPECT(get_enqueued_local_size(2 + one) == 1);
    END();
}

typedef struct Node {
    int value;
    global struct Node *next;
} Node;

constant char word[] = "abc";
Node last = {7, 0}, nodes[2] = {{1, &nodes[1]}, {2, &last}};
constant char *global letter = word + 1;
global Node *constant start = nodes;
double3 reals = (double3)(0.5, -2, 3);
int launches;

// It runs twice, and `variables` after it.
kernel void count_launch(void)
{
    static int calls = 40;
    launches = ++calls;
    letter += calls & 1;
}

kernel void variables(global int *verdicts, int one)
{
    BEGIN();
    int sum = 0;
    for (const Node *node = start; node; node = node->next)
        sum = 10 * sum + node->value;
    const int *both[] = {&launches, &last.value};
    EXPECT(sum == 127 && *both[one] == 7 && *both[1 - one] == 42);
    EXPECT(*letter == 'c' && letter == word + 2 && reals.y == -2);
    END();
}

__attribute__((noinline)) static void add_to(int *pointer, int amount)
{
    *pointer += amount;
}

static int space_of(const int *pointer)
{
    return (to_private(pointer) != 0) + 2 * (to_global(pointer) != 0) + 4 * (to_local(pointer) != 0);
}

kernel void generic_pointers(global int *verdicts, int one, global int *buffer, local int *given)
{
    BEGIN();
    local int own[64];
    const uint item = get_local_linear_id(), id = get_global_linear_id();
    int mine = 0;
    int *pointers[] = {&mine, &buffer[id], &own[item], &given[item]};
    const uint which = (item + one) % 4;
    int *pointer = pointers[which];
    EXPECT(space_of(pointer) == (which == 0 ? 1 : which == 1 ? 2 : 4));
    EXPECT(space_of(&mine) == 1 && space_of(buffer) == 2 && space_of(given) == 4 && !space_of(0));
    EXPECT((get_fence(pointer) == CLK_LOCAL_MEM_FENCE) == (which >= 2));

    // A generic pointer may be any of the named ones.
    buffer[id] = own[item] = given[item] = 0;
    *pointer = 5;
    EXPECT(mine + 2 * buffer[id] + 3 * own[item] + 4 * given[item] == 5 * (which + 1));
    add_to(pointer, one);
    barrier(CLK_LOCAL_MEM_FENCE);
    mine++, buffer[id]++, own[item]++, given[item]++;
    EXPECT(*pointer == 7);
    END();
}

// With no barrier, groups would be merged if nothing showed that this is local memory.
kernel void hidden_local(global int *verdicts, int one)
{
    BEGIN();
    local int cells[2];
    int *volatile pointer = cells;
    pointer[get_local_id(0)] = get_global_id(0);
    EXPECT(pointer[get_local_id(0) * one] == get_global_id(0));
    END();
}

// buffer[0] is a lock and buffer[1] what it guards; the tickets must all differ.
kernel void atomics(global int *verdicts, int one, global int *buffer)
{
    BEGIN();
    global atomic_flag *lock = (global atomic_flag *)buffer;
    while (atomic_flag_test_and_set(lock))
        ;
    const int ticket = buffer[1];
    buffer[1] = ticket + one;
    atomic_flag_clear(lock);
    atomic_int *taken = (atomic_int *)&buffer[2 + ticket];
    EXPECT(atomic_fetch_add_explicit(taken, one, memory_order_relaxed) == 0);
    int expected = 0;
    EXPECT(!atomic_compare_exchange_strong(taken, &expected, 9) && expected == 1);
    EXPECT(atomic_compare_exchange_weak(taken, &expected, -9) && atomic_load(taken) == -9);
    EXPECT(atomic_fetch_max(taken, 3) == -9 && atomic_exchange(taken, 1) == 3);
    END();
}

kernel void dot_products(global int *verdicts, int one)
{
    BEGIN();
    const uint a = (get_global_id(0) + one) * 2654435761u, b = a * 40503u + 12345;
    long uu = 0, ss = 0, us = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uu += (uchar)(a >> shift) * (uchar)(b >> shift);
        ss += (char)(a >> shift) * (char)(b >> shift);
        us += (uchar)(a >> shift) * (char)(b >> shift);
    }
    EXPECT(dot(as_uchar4(a), as_uchar4(b)) == uu && dot_4x8packed_ss_int(a, b) == ss);
    EXPECT(dot_4x8packed_us_int(a, b) == us && dot(as_char4(b), as_uchar4(a)) == us);
    EXPECT(dot_acc_sat_4x8packed_uu_uint(a, b, UINT_MAX - 50000) == UINT_MAX - max(50000 - uu, 0L));
    EXPECT(dot_acc_sat(as_char4(a), as_char4(b), INT_MIN + 1) == INT_MIN + max(ss + 1, 0L));
    END();
}
