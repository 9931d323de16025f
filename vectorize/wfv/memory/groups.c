// Loads move up to the first of their group, and stores down to the last. Only the order within
// one work-item has to be kept, as work-items do not depend on each other.
#include "vectorize/wfv/memory/groups.h"

#include "target/ir/markers.h"
#include "target/shim/aliases.h"
#include "target/shim/shim.h"
#include "vectorize/sub_group_calls.h"
#include "vectorize/wfv/analysis/operands.h"

#include <stdlib.h>

enum { MAX_DISTANCE = 192 }; // in accesses, so that the time stays linear

typedef struct BlockAccess {
    LLVMValueRef instruction;
    AddressSum address;
    LLVMValueRef object; // that the address is in; NULL for a call, an atomic or the like
    int bytes;
    bool writes;
    bool fits_vector;
    int family;  // the first access with the same terms that this one can be made together with
    int made_at; // the place in the block that it moves to
} BlockAccess;

typedef ARRAY(BlockAccess) AccessArray;

static BlockAccess describe(const Analysis *analysis, LLVMValueRef instruction, int place)
{
    BlockAccess access = {.instruction = instruction,
                          .writes = shim_may_write_memory(instruction),
                          .family = place,
                          .made_at = place};
    if (!is_plain_access(instruction))
        return access;
    LLVMTypeRef type = access_type(instruction);
    access.address = address_of(analysis->layout, access_pointer(instruction));
    access.object = shim_underlying_object(access.address.root);
    access.bytes = access_bytes(analysis->layout, instruction);
    access.fits_vector = wide_is_vector(type) && access.bytes <= 4 && access.bytes != 3 &&
                         (int)LLVMSizeOfTypeInBits(analysis->layout, type) == 8 * access.bytes &&
                         (int)LLVMGetAlignment(instruction) >= access.bytes;
    return access;
}

static bool is_buffer(const Analysis *analysis, LLVMValueRef value)
{
    const WfvArgument *argument = analysis_argument(analysis, value);
    return argument && argument->is_buffer;
}

static bool is_restricted(const Analysis *analysis, LLVMValueRef object)
{
    if (!LLVMIsAArgument(object))
        return false;
    const LLVMAttributeIndex index = analysis_number(analysis, object) + 1;
    return ir_attribute(analysis->function, index, "noalias") ||
           LLVMGetStringAttributeAtIndex(analysis->function, index, DISTINCT_MARK,
                                         sizeof DISTINCT_MARK - 1);
}

static bool are_separate(const Analysis *analysis, LLVMValueRef left, LLVMValueRef right)
{
    unsigned left_space = LLVMGetPointerAddressSpace(LLVMTypeOf(left));
    unsigned right_space = LLVMGetPointerAddressSpace(LLVMTypeOf(right));
    LLVMValueRef objects[] = {left, right};
    int identified = 0;
    bool exclusive = false;
    for (int i = 0; i < 2; i++) {
        bool is_variable = LLVMIsAAllocaInst(objects[i]) || LLVMIsAGlobalVariable(objects[i]);
        identified += is_variable || is_buffer(analysis, objects[i]);
        exclusive |= is_variable || is_restricted(analysis, objects[i]);
    }
    return left != right && identified == 2 && (exclusive || left_space != right_space);
}

static int64_t distance(const BlockAccess *from, const BlockAccess *to)
{
    return (int32_t)((uint32_t)to->address.constant - (uint32_t)from->address.constant);
}

static bool must_keep_order(const Analysis *analysis, const BlockAccess *left,
                            const BlockAccess *right)
{
    if (!left->writes && !right->writes)
        return false;
    if (!left->object || !right->object)
        return true;
    if (are_separate(analysis, left->object, right->object) ||
        shim_scopes_are_apart(left->instruction, right->instruction))
        return false;
    if (analysis->request->keeps_order)
        return true;
    bool same_or_apart =
        left->address.root == right->address.root ||
        (is_buffer(analysis, left->address.root) && is_buffer(analysis, right->address.root));
    if (!same_or_apart || !address_same_terms(&left->address, &right->address))
        return true;
    return distance(left, right) < left->bytes && distance(right, left) < right->bytes;
}

static bool are_related(const BlockAccess *left, const BlockAccess *right)
{
    return left->fits_vector && left->writes == right->writes && left->bytes == right->bytes &&
           left->address.root == right->address.root && distance(left, right) % left->bytes == 0 &&
           address_same_terms(&left->address, &right->address);
}

static void join_load(const Analysis *analysis, AccessArray *accesses, int place)
{
    BlockAccess *load = &accesses->items[place];
    for (int earlier = place - 1; earlier >= MAX(place - MAX_DISTANCE, 0); earlier--) {
        const BlockAccess *other = &accesses->items[earlier];
        if (must_keep_order(analysis, other, load))
            return;
        if (other->family == earlier && are_related(other, load)) {
            load->family = earlier;
            return;
        }
    }
}

// Whether a store can move down to a place, past the others where they will be made.
static bool can_sink(const Analysis *analysis, const AccessArray *accesses, int store, int place)
{
    for (int later = store + 1; later < MIN(place + MAX_DISTANCE, accesses->count); later++) {
        const BlockAccess *other = &accesses->items[later];
        if ((other->writes ? later : other->made_at) <= place &&
            must_keep_order(analysis, &accesses->items[store], other))
            return false;
    }
    return true;
}

static void join_store(const Analysis *analysis, AccessArray *accesses, int place)
{
    BlockAccess *store = &accesses->items[place];
    for (int later = place + 1; later < MIN(place + MAX_DISTANCE, accesses->count); later++) {
        const BlockAccess *other = &accesses->items[later];
        if (other->family == later && are_related(other, store)) {
            store->family = can_sink(analysis, accesses, place, later) ? later : place;
            return;
        }
    }
}

static int by_family_and_address(const void *first, const void *second)
{
    const BlockAccess *left = *(const BlockAccess *const *)first;
    const BlockAccess *right = *(const BlockAccess *const *)second;
    if (left->family != right->family)
        return left->family - right->family;
    if (left->address.constant != right->address.constant)
        return left->address.constant < right->address.constant ? -1 : 1;
    return left->made_at - right->made_at;
}

// Makes a group of the first few of some sorted accesses, and returns how many it took.
static int take_group(const Widener *widener, BlockAccess *const *sorted, int count,
                      AccessGroupArray *groups)
{
    const BlockAccess *first = sorted[0];
    int limit = access_span_limit(widener, &first->address, first->bytes, first->writes);
    AccessGroup group = {
        .bytes = first->bytes, .type = access_type(first->instruction), .is_store = first->writes};
    int made_at = first->made_at;
    for (; group.member_count < count; group.member_count++) {
        const BlockAccess *access = sorted[group.member_count];
        int64_t place = distance(first, access) / first->bytes;
        if (access->family != first->family || place < group.extent || place >= limit)
            break;
        group.members[place] = access->instruction;
        group.extent = (int)place + 1;
        if (access_type(access->instruction) != group.type)
            group.type = ir_builder_int_type(widener->builder, 8 * group.bytes);
        if (group.is_store ? access->made_at > made_at : access->made_at < made_at) {
            made_at = access->made_at;
            group.leader = (int)place;
        }
    }
    for (int i = 0; i < group.member_count; i++)
        sorted[i]->made_at = made_at;
    access_group_plan(widener, &group, &first->address);
    ARRAY_PUSH(groups, group);
    return group.member_count;
}

static void find_groups(const Widener *widener, AccessArray *accesses, bool stores,
                        AccessGroupArray *groups)
{
    const Analysis *analysis = widener->analysis;
    g_autofree BlockAccess **sorted = g_new(BlockAccess *, accesses->count + 1);
    int count = 0;
    for (int i = 0; i < accesses->count; i++) {
        int place = stores ? accesses->count - 1 - i : i;
        BlockAccess *access = &accesses->items[place];
        if (!access->fits_vector || access->writes != stores)
            continue;
        sorted[count++] = access;
        if (access_span_limit(widener, &access->address, access->bytes, stores) > 1)
            (stores ? join_store : join_load)(analysis, accesses, place);
    }
    qsort((void *)sorted, count, sizeof(BlockAccess *), by_family_and_address);
    for (int taken = 0; taken < count;)
        taken += take_group(widener, sorted + taken, count - taken, groups);
}

AccessGroupArray access_groups_find(const Widener *widener, LLVMBasicBlockRef block)
{
    AccessArray accesses = {0};
    FOR_EACH_INSTRUCTION (instruction, block)
        if ((shim_may_read_memory(instruction) || shim_may_write_memory(instruction)) &&
            !sub_group_call_passes_values(instruction))
            ARRAY_PUSH(&accesses, describe(widener->analysis, instruction, accesses.count));
    AccessGroupArray groups = {0};
    find_groups(widener, &accesses, false, &groups);
    find_groups(widener, &accesses, true, &groups);
    ARRAY_FREE(&accesses);
    return groups;
}
