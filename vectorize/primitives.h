// The functions from which the built-in library makes those of OpenCL C 2.0 that only the kernel
// compiler can give. Each is inlined into the work-item function and replaced there. The library's
// sources include this file too.
#pragma once

#define PRIMITIVE_PREFIX "__slotwise_item_"

// uint (void): the work-items in a whole sub-group, a power of two.
#define SUB_GROUP_SIZE_FUNCTION PRIMITIVE_PREFIX "sub_group_size"

// uint (uint value, uint operand, uint otherwise): the `value` of another lane of the sub-group, or
// the constant `otherwise` if that lane is not active. The lane is:
#define LANE_READ_FUNCTION PRIMITIVE_PREFIX "lane_read"   // operand, modulo the size
#define LANE_XOR_FUNCTION PRIMITIVE_PREFIX "lane_xor"     // own lane ^ operand, modulo the size
#define LANE_SHIFT_FUNCTION PRIMITIVE_PREFIX "lane_shift" // own lane + operand, if there is one

// ulong (uint predicate): a bit for each active lane whose predicate is not zero.
#define BALLOT_FUNCTION PRIMITIVE_PREFIX "ballot"
// void (void): a lane's later accesses see the other lanes' earlier ones.
#define SUB_GROUP_BARRIER_FUNCTION PRIMITIVE_PREFIX "sub_group_barrier"

// uint (const void *pointer): the PointerSpace that a generic pointer points into.
#define SPACE_OF_FUNCTION PRIMITIVE_PREFIX "space_of"
// global void *(void): where the program's variables are.
#define VARIABLES_FUNCTION PRIMITIVE_PREFIX "variables"
// local void *(void): room for a value of 32 or 64 bits for each work-item of the group, and for
// one more.
#define SCRATCH_32_FUNCTION PRIMITIVE_PREFIX "scratch_32"
#define SCRATCH_64_FUNCTION PRIMITIVE_PREFIX "scratch_64"

enum { MAX_SUB_GROUP_SIZE = 64 };

typedef enum PointerSpace { POINTS_TO_PRIVATE, POINTS_TO_GLOBAL, POINTS_TO_LOCAL } PointerSpace;
