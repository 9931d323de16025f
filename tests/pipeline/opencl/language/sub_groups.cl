#include "expect.h"

#ifdef REQUIRED
#define KERNEL kernel __attribute__((intel_reqd_sub_group_size(REQUIRED)))
#else
#define KERNEL kernel
#endif

#define PLACE()                                                                                    \
    const uint item = get_local_linear_id(), lane = item % SIZE, first = item - lane;              \
    const uint count = min((uint)SIZE, group_items() - first);                                     \
    const int x = value_of(item, one)
#define AT(lane) value_of(first + (lane), one)

KERNEL void collectives(global int *verdicts, int one)
{
    BEGIN();
    PLACE();
    EXPECT(get_max_sub_group_size() == SIZE && get_sub_group_size() == count);
    EXPECT(get_sub_group_id() == item / SIZE && get_sub_group_local_id() == lane);
    EXPECT(get_num_sub_groups() == (group_items() + SIZE - 1) / SIZE);
    int sum = 0, before = 0, least = INT_MAX, most_so_far = INT_MIN;
    for (uint i = 0; i < count; i++) {
        sum += AT(i);
        least = min(least, AT(i));
        before += i < lane ? AT(i) : 0;
        most_so_far = i <= lane ? max(most_so_far, AT(i)) : most_so_far;
    }
    EXPECT(sub_group_reduce_add(x) == sum);
    EXPECT(sub_group_reduce_min((short)x) == least);
    EXPECT(sub_group_scan_exclusive_add(x * 0x100000001L) == before * 0x100000001L);
    EXPECT(sub_group_scan_inclusive_max((float)x) == most_so_far);
    EXPECT(sub_group_any(x == least) && sub_group_all(x >= least) && !sub_group_all(x > least));

    EXPECT(sub_group_broadcast((int2)(x, -x), count - one).y == -AT(count - 1));
    EXPECT(sub_group_shuffle(x, (uint)x % count) == AT((uint)x % count));
    const int partner = sub_group_shuffle_xor(x, 1), below = sub_group_shuffle_up(x, one);
    const int above = sub_group_shuffle_down(x, lane % 3);
    EXPECT((lane ^ 1) >= count || partner == AT(lane ^ 1));
    EXPECT(lane == 0 || below == AT(lane - 1));
    EXPECT(lane + lane % 3 >= count || above == AT(lane + lane % 3));
    END();
}

static ulong bits_of(uint4 ballot)
{
    return (ulong)ballot.y << 32 | ballot.x;
}

// Lanes leave the loop at different times, and skip different trips.
KERNEL void ballots(global int *verdicts, int one)
{
    BEGIN();
    PLACE();
    for (int trip = 0; trip < (x & 3); trip++) {
        ulong here = 0, odd = 0;
        for (uint i = 0; i < count; i++) {
            here |= (ulong)(trip < (AT(i) & 3)) << i;
            odd |= (ulong)(AT(i) >> (2 + trip) & 1) << i;
        }
        EXPECT(bits_of(sub_group_ballot(true)) == here);
        if (!(x >> (2 + trip) & 1))
            continue;
        const uint4 ballot = sub_group_ballot(true);
        const ulong active = here & odd;
        EXPECT(bits_of(ballot) == active && sub_group_inverse_ballot(ballot));
        EXPECT(sub_group_ballot_exclusive_scan(ballot) == popcount(active & ((1UL << lane) - 1)));
        EXPECT(sub_group_elect() == (lane == ctz(active)));
        EXPECT(sub_group_broadcast_first(x) == AT(ctz(active)));
        EXPECT(sub_group_non_uniform_all_equal(x) == (popcount(active) == 1));
    }
    // The same call in both arms is still two.
    uint company, expected = 0;
    if (x > 0)
        company = sub_group_ballot_bit_count(sub_group_ballot(true));
    else
        company = sub_group_ballot_bit_count(sub_group_ballot(true));
    for (uint i = 0; i < count; i++)
        expected += (AT(i) > 0) == (x > 0);
    EXPECT(company == expected);
    END();
}

// Each sub-group turns its values round a different number of times, through memory.
KERNEL void barriers(global int *verdicts, int one)
{
    BEGIN();
    PLACE();
    local int ring[256];
    int own[4] = {x, x, x, x};
    const uint turns = get_sub_group_id() % 3 + one;
    for (uint turn = 0; turn < turns; turn++) {
        ring[item] = own[turn];
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
        own[turn + 1] = ring[first + (lane + 1) % count];
        EXPECT(ring[first] == AT(turn % count));
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    }
    EXPECT(own[turns] == AT((lane + turns) % count));
    ring[item] = sub_group_broadcast(x, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint other = group_items() - 1 - item;
    EXPECT(sub_group_shuffle(ring[other], lane) == value_of(other - other % SIZE, one));
    END();
}

// Each sub-group waits for the one after it.
KERNEL void progress(global int *verdicts, int one)
{
    BEGIN();
    local atomic_uint turn;
    local int total;
    if (get_local_linear_id() == 0) {
        atomic_init(&turn, get_num_sub_groups() - 1);
        total = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int seen = 0;
    if (get_sub_group_local_id() == 0) {
        while (atomic_load(&turn) != get_sub_group_id())
            ;
        seen = total += one;
        atomic_store(&turn, get_sub_group_id() - 1);
    }
    EXPECT(sub_group_broadcast(seen, 0) == get_num_sub_groups() - get_sub_group_id());
    END();
}
