// The votes and ballots of sub-groups. A ballot's 128 bits are never more than a ulong's.
#include "pipeline/builtins/opencl/exchange.h"

static ulong bits_below(uint count)
{
    return count >= 64 ? ULONG_MAX : (1UL << count) - 1;
}

static ulong all_lanes(void)
{
    return bits_below(whole_sub_group_size());
}

static ulong own_lane(void)
{
    return whole_sub_group_size() > 32 ? 1UL << get_sub_group_local_id()
                                       : 1U << get_sub_group_local_id();
}

static ulong lanes_before(void)
{
    return (own_lane() - 1) & all_lanes();
}

static uint4 ballot_of(ulong lanes)
{
    return (uint4)((uint)lanes, (uint)(lanes >> 32), 0, 0);
}

static ulong lanes_of(uint4 ballot)
{
    return ((ulong)ballot.y << 32 | ballot.x) & all_lanes();
}

// In halves, of which the upper one folds away in all but the largest sub-groups.
static uint count_of(ulong lanes)
{
    return popcount((uint)lanes) + popcount((uint)(lanes >> 32));
}

static uint last_of(ulong lanes)
{
    const uint high = lanes >> 32;
    return high ? 63 - clz(high) : 31 - clz((uint)lanes);
}

static uint first_of(ulong lanes)
{
    return last_of(lanes & -lanes & all_lanes());
}

BUILTIN int sub_group_non_uniform_any(int predicate)
{
    return lanes_with(predicate) != 0;
}

BUILTIN int sub_group_non_uniform_all(int predicate)
{
    return lanes_with(!predicate) == 0;
}

BUILTIN int sub_group_any(int predicate)
{
    return sub_group_non_uniform_any(predicate);
}

BUILTIN int sub_group_all(int predicate)
{
    return sub_group_non_uniform_all(predicate);
}

BUILTIN int sub_group_elect(void)
{
    return get_sub_group_local_id() == first_of(lanes_with(true));
}

#define WITH_FIRST(T, unused)                                                                      \
    BUILTIN T sub_group_broadcast_first(T x)                                                       \
    {                                                                                              \
        return read_lane(x, first_of(lanes_with(true)), (T)0);                                     \
    }                                                                                              \
    BUILTIN int sub_group_non_uniform_all_equal(T x)                                               \
    {                                                                                              \
        return sub_group_non_uniform_all(x == sub_group_broadcast_first(x));                       \
    }
FOR_EACH_ELEMENT_TYPE(WITH_FIRST, )

BUILTIN uint4 sub_group_ballot(int predicate)
{
    return ballot_of(lanes_with(predicate));
}

BUILTIN int sub_group_inverse_ballot(uint4 ballot)
{
    return (lanes_of(ballot) & own_lane()) != 0;
}

BUILTIN int sub_group_ballot_bit_extract(uint4 ballot, uint lane)
{
    return (whole_sub_group_size() > 32 && lane >= 32 ? ballot.y : ballot.x) >> lane & 1;
}

BUILTIN uint sub_group_ballot_bit_count(uint4 ballot)
{
    return count_of(lanes_of(ballot));
}

BUILTIN uint sub_group_ballot_inclusive_scan(uint4 ballot)
{
    return count_of(lanes_of(ballot) & (lanes_before() | own_lane()));
}

BUILTIN uint sub_group_ballot_exclusive_scan(uint4 ballot)
{
    return count_of(lanes_of(ballot) & lanes_before());
}

BUILTIN uint sub_group_ballot_find_lsb(uint4 ballot)
{
    return first_of(lanes_of(ballot));
}

BUILTIN uint sub_group_ballot_find_msb(uint4 ballot)
{
    return last_of(lanes_of(ballot));
}

#define MASK(name, lanes)                                                                          \
    BUILTIN uint4 get_sub_group_##name##_mask(void)                                                \
    {                                                                                              \
        return ballot_of(all_lanes() & (lanes));                                                   \
    }
MASK(eq, own_lane())
MASK(lt, lanes_before())
MASK(le, lanes_before() | own_lane())
MASK(gt, ~(lanes_before() | own_lane()))
MASK(ge, ~lanes_before())
