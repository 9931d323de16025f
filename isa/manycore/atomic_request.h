// An atomic operation, as a worker asks for it. METAL's hardware and ArachNoC's operating system
// both carry it out with this code.
#pragma once

#include <stdint.h>

typedef enum AtomicOperation {
    ATOMIC_READ,
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE_EXCHANGE,
    ATOMIC_ADD,
    ATOMIC_SUB,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_UMIN,
    ATOMIC_UMAX,
    ATOMIC_INCREMENT, // these two wrap around between 0 and the operand
    ATOMIC_DECREMENT,
} AtomicOperation;

typedef struct AtomicRequest {
    uint64_t operand; // zero-extended, as is the next
    uint64_t expected;
    uint32_t address;
    uint16_t operation; // an AtomicOperation
    uint16_t size;      // 1, 2, 4 or 8
} AtomicRequest;

// The new value; only its low `size` bytes count.
static inline uint64_t atomic_apply(const AtomicRequest *request, uint64_t old)
{
    const uint64_t operand = request->operand;
    // With this bit flipped, signed numbers compare as unsigned ones do.
    const uint64_t sign = request->size == sizeof(uint64_t) ? UINT64_C(1) << 63 : UINT32_C(1) << 31;
    switch (request->operation) {
    case ATOMIC_EXCHANGE:
        return operand;
    case ATOMIC_COMPARE_EXCHANGE:
        return old == request->expected ? operand : old;
    case ATOMIC_ADD:
        return old + operand;
    case ATOMIC_SUB:
        return old - operand;
    case ATOMIC_AND:
        return old & operand;
    case ATOMIC_OR:
        return old | operand;
    case ATOMIC_XOR:
        return old ^ operand;
    case ATOMIC_MIN:
        return (operand ^ sign) < (old ^ sign) ? operand : old;
    case ATOMIC_MAX:
        return (operand ^ sign) > (old ^ sign) ? operand : old;
    case ATOMIC_UMIN:
        return operand < old ? operand : old;
    case ATOMIC_UMAX:
        return operand > old ? operand : old;
    case ATOMIC_INCREMENT:
        return old >= operand ? 0 : old + 1;
    case ATOMIC_DECREMENT:
        return old == 0 || old > operand ? operand : old - 1;
    default:
        return old;
    }
}
