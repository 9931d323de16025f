// What the operations compute: one lane at a time, and which lane a shuffle takes.
#pragma once

#include "isa/decode/operation.h"

#include <math.h>
#include <string.h>

enum { CANONICAL_NAN = 0x7fc00000, UPPER_SHIFT = 14 };

static inline float lane_as_float(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t lane_from_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return isnan(value) ? CANONICAL_NAN : bits;
}

static inline uint32_t lane_truncate(float value, int64_t low, int64_t high)
{
    if (isnan(value))
        return 0;
    return (uint32_t)(value <= (float)low ? low : value >= (float)high ? high : (int64_t)value);
}

// `truth` is what a comparison gives when it holds. Always inlined, so that a caller with a
// constant action is left with one case.
__attribute__((always_inline)) static inline uint32_t
lane_evaluate(Action action, uint32_t a, uint32_t b, uint32_t c, uint32_t truth)
{
    const int32_t signed_a = (int32_t)a, signed_b = (int32_t)b;
    // clang-format off
    switch (action) {
    case ACTION_LOAD_UPPER: return a << UPPER_SHIFT;
    case ACTION_ADD: return a + b;
    case ACTION_SUB: return a - b;
    case ACTION_AND: return a & b;
    case ACTION_OR: return a | b;
    case ACTION_XOR: return a ^ b;
    case ACTION_SHL: return a << (b & 31);
    case ACTION_SHR: return a >> (b & 31);
    case ACTION_SRA: return (uint32_t)(signed_a >> (b & 31));
    case ACTION_MIN: return signed_a < signed_b ? a : b;
    case ACTION_MAX: return signed_a > signed_b ? a : b;
    case ACTION_MINU: return a < b ? a : b;
    case ACTION_MAXU: return a > b ? a : b;
    case ACTION_EQ: case ACTION_BRANCH_EQ: return a == b ? truth : 0;
    case ACTION_NE: case ACTION_BRANCH_NE: return a != b ? truth : 0;
    case ACTION_LT: case ACTION_BRANCH_LT: return signed_a < signed_b ? truth : 0;
    case ACTION_LTU: case ACTION_BRANCH_LTU: return a < b ? truth : 0;
    case ACTION_BRANCH_GE: return signed_a >= signed_b ? truth : 0;
    case ACTION_BRANCH_GEU: return a >= b ? truth : 0;
    case ACTION_LE: return signed_a <= signed_b ? truth : 0;
    case ACTION_LEU: return a <= b ? truth : 0;
    case ACTION_JUMP: case ACTION_CALL: return truth;
    case ACTION_SELECT: return a ? b : c;
    case ACTION_CLZ: return a ? (uint32_t)__builtin_clz(a) : 32;
    case ACTION_SEXT8: return ((a & 0xff) ^ 0x80) - 0x80;
    case ACTION_SEXT16: return ((a & 0xffff) ^ 0x8000) - 0x8000;
    case ACTION_ZEXT16: return a & 0xffff;
    case ACTION_MUL: return a * b;
    case ACTION_MULH: return (uint32_t)((int64_t)signed_a * signed_b >> 32);
    case ACTION_MULHU: return (uint32_t)((uint64_t)a * b >> 32);
    case ACTION_DIV: return b ? (uint32_t)((int64_t)signed_a / signed_b) : UINT32_MAX;
    case ACTION_DIVU: return b ? a / b : UINT32_MAX;
    case ACTION_REM: return b ? (uint32_t)((int64_t)signed_a % signed_b) : a;
    case ACTION_REMU: return b ? a % b : a;
    case ACTION_FADD: return lane_from_float(lane_as_float(a) + lane_as_float(b));
    case ACTION_FSUB: return lane_from_float(lane_as_float(a) - lane_as_float(b));
    case ACTION_FMUL: return lane_from_float(lane_as_float(a) * lane_as_float(b));
    case ACTION_FDIV: return lane_from_float(lane_as_float(a) / lane_as_float(b));
    case ACTION_FSQRT: return lane_from_float(sqrtf(lane_as_float(a)));
    case ACTION_FEQ: return lane_as_float(a) == lane_as_float(b) ? truth : 0;
    case ACTION_FLT: return lane_as_float(a) < lane_as_float(b) ? truth : 0;
    case ACTION_FLE: return lane_as_float(a) <= lane_as_float(b) ? truth : 0;
    case ACTION_INT_TO_FLOAT: return lane_from_float((float)signed_a);
    case ACTION_UINT_TO_FLOAT: return lane_from_float((float)a);
    case ACTION_FLOAT_TO_INT: return lane_truncate(lane_as_float(a), INT32_MIN, INT32_MAX);
    case ACTION_FLOAT_TO_UINT: return lane_truncate(lane_as_float(a), 0, UINT32_MAX);
    default: return a;
    }
    // clang-format on
}

// Which of the lanes of a, followed by those of b, a fixed shuffle puts in `lane`.
static inline int shuffle_source(const Operation *shuffle, int lanes, int lane)
{
    const int from_b = lane % 2 * lanes;
    // clang-format off
    switch (shuffle->form->action) {
    case ACTION_SLIDE: return lane + shuffle->sources[2].value;
    case ACTION_ZIP_LOW: return from_b + lane / 2;
    case ACTION_ZIP_HIGH: return from_b + lanes / 2 + lane / 2;
    case ACTION_EVEN: return 2 * lane;
    case ACTION_ODD: return 2 * lane + 1;
    case ACTION_TRANSPOSE_LOW: return from_b + (lane & ~1);
    case ACTION_TRANSPOSE_HIGH: return from_b + (lane | 1);
    case ACTION_REVERSE: return lanes - 1 - lane;
    case ACTION_DUPLICATE: return shuffle->sources[1].value;
    default: return lane ^ shuffle->sources[1].value;
    }
    // clang-format on
}

// An element of memory as a register holds it.
static inline uint32_t lane_load(const uint8_t *element, int bytes, bool sign_extends)
{
    const uint32_t sign = sign_extends ? 1u << (8 * bytes - 1) : 0;
    uint32_t value = element[0];
    uint16_t half;
    if (bytes == sizeof half) {
        memcpy(&half, element, sizeof half);
        value = half;
    } else if (bytes == sizeof value) {
        memcpy(&value, element, sizeof value);
    }
    return (value ^ sign) - sign;
}
