#include "target/match/intrinsics.h"

#include "target/ir/ir.h"

ConeIntrinsic cone_intrinsic_of(LLVMValueRef call, int bits)
{
    static const char *const names[CONE_OTHER] = {
        "llvm.smin",     "llvm.smax",       "llvm.umin",    "llvm.umax", "llvm.abs",
        "llvm.ctlz",     "llvm.cttz",       "llvm.ctpop",   "llvm.fshl", "llvm.fshr",
        "llvm.bswap",    "llvm.bitreverse", "llvm.scmp",    "llvm.ucmp", "llvm.sadd.sat",
        "llvm.ssub.sat", "llvm.uadd.sat",   "llvm.usub.sat"};
    const ConeIntrinsic end = bits > 32 ? CONE_SADD_SAT : CONE_OTHER;
    for (ConeIntrinsic intrinsic = 0; LLVMIsAIntrinsicInst(call) && intrinsic < end; intrinsic++)
        if (ir_names_intrinsic(ir_name(ir_callee(call)), names[intrinsic]))
            return intrinsic;
    return CONE_OTHER;
}
