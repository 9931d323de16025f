// Puts a probe before each access that could overrun a watched variable or race with another.
#include "pipeline/kernel/reference/probes.h"
#include "target/frontend/frontend.h"
#include "target/shim/shim.h"

// A number that is the same for atomics whose order does not show in memory; 0 if it always may.
static uint32_t commuting_operation(LLVMValueRef atomic)
{
    if (!ir_is(atomic, LLVMAtomicRMW))
        return 0;
    const LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(atomic);
    switch (operation) {
    case LLVMAtomicRMWBinOpSub:
        return 1 + LLVMAtomicRMWBinOpAdd;
    case LLVMAtomicRMWBinOpAdd:
    case LLVMAtomicRMWBinOpAnd:
    case LLVMAtomicRMWBinOpOr:
    case LLVMAtomicRMWBinOpXor:
    case LLVMAtomicRMWBinOpMax:
    case LLVMAtomicRMWBinOpMin:
    case LLVMAtomicRMWBinOpUMax:
    case LLVMAtomicRMWBinOpUMin:
        return 1 + operation;
    default:
        return 0;
    }
}

static void probe(Probes *probes, LLVMValueRef access, SiteKind kind, LLVMValueRef pointer,
                  LLVMValueRef size)
{
    const unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
    if (space == ADDRESS_SPACE_CONSTANT || LLVMIsAAllocaInst(shim_underlying_object(pointer)))
        return;
    CheckSite *site = probes_add_site(probes, kind, ir_location(access), NULL);
    site->operation = commuting_operation(access);
    site->result_is_used = LLVMGetFirstUse(access) != NULL;
    const bool writes_shared =
        kind >= SITE_WRITE && (space != ADDRESS_SPACE_PRIVATE || probes->has_generic_pointers);
    LLVMBuilderRef builder = ir_builder_before(access);
    probes_build(probes, builder, writes_shared ? CHECK_WRITE_FUNCTION : CHECK_NOTE_FUNCTION,
                 pointer, size);
    LLVMDisposeBuilder(builder);
}

static void probe_value(Probes *probes, LLVMValueRef access, SiteKind kind, LLVMValueRef pointer,
                        LLVMValueRef value)
{
    const uint64_t size =
        LLVMStoreSizeOfType(LLVMGetModuleDataLayout(probes->module), LLVMTypeOf(value));
    probe(probes, access, kind, pointer,
          ir_constant(LLVMInt32TypeInContext(ir_context(access)), (int64_t)size));
}

static LLVMValueRef only_user(LLVMValueRef value)
{
    LLVMUseRef use = LLVMGetFirstUse(value);
    return use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
}

// `v.x = 1` loads the whole vector only to store it back, which is no read in the source.
static bool is_part_of_assignment(LLVMValueRef load)
{
    LLVMValueRef user = only_user(load);
    while (user && (ir_is(user, LLVMInsertElement) || ir_is(user, LLVMShuffleVector)))
        user = only_user(user);
    return user && ir_is(user, LLVMStore) && LLVMGetOperand(user, 1) == LLVMGetOperand(load, 0);
}

static void probe_load(Probes *probes, LLVMValueRef load)
{
    const bool is_vector = ir_is_vector(LLVMTypeOf(load));
    if (!is_vector || !is_part_of_assignment(load))
        probe_value(probes, load, is_vector ? SITE_WHOLE_READ : SITE_READ, LLVMGetOperand(load, 0),
                    load);
}

void probe_accesses(Probes *probes, LLVMValueRef function)
{
    FOR_EACH_INSTRUCTION_IN_FUNCTION (access, function) {
        if (ir_is(access, LLVMLoad)) {
            probe_load(probes, access);
        } else if (ir_is(access, LLVMStore)) {
            const bool is_atomic = LLVMGetOrdering(access) != LLVMAtomicOrderingNotAtomic;
            probe_value(probes, access, is_atomic ? SITE_ATOMIC_WRITE : SITE_WRITE,
                        LLVMGetOperand(access, 1), LLVMGetOperand(access, 0));
        } else if (ir_is(access, LLVMAtomicRMW) || ir_is(access, LLVMAtomicCmpXchg)) {
            probe_value(probes, access, SITE_ATOMIC, LLVMGetOperand(access, 0),
                        LLVMGetOperand(access, 1));
        } else if (LLVMIsAMemIntrinsic(access)) {
            LLVMValueRef size = LLVMGetOperand(access, 2);
            if (!LLVMIsAMemSetInst(access))
                probe(probes, access, SITE_WHOLE_READ, LLVMGetOperand(access, 1), size);
            probe(probes, access, SITE_WRITE, LLVMGetOperand(access, 0), size);
        }
    }
}
