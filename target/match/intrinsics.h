// The intrinsics that a cone may hold: those that LLVM's optimizer makes of plain arithmetic.
#pragma once

#include <llvm-c/Types.h>

typedef enum ConeIntrinsic {
    CONE_SMIN,
    CONE_SMAX,
    CONE_UMIN,
    CONE_UMAX,
    CONE_ABS,
    CONE_CTLZ,
    CONE_CTTZ,
    CONE_CTPOP,
    CONE_FSHL,
    CONE_FSHR,
    CONE_BSWAP,
    CONE_BITREVERSE,
    CONE_SCMP,
    CONE_UCMP,
    CONE_SADD_SAT, // these four only up to 32 bits
    CONE_SSUB_SAT,
    CONE_UADD_SAT,
    CONE_USUB_SAT,
    CONE_OTHER
} ConeIntrinsic;

// `bits` is the width of the call's first operand.
ConeIntrinsic cone_intrinsic_of(LLVMValueRef call, int bits);
