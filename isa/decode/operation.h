// One operation with its operands, and the way between that and its bits.
#pragma once

#include "isa/machine/operations.h"

#include <stddef.h>

C_LINKAGE_BEGIN

enum { REGISTER_LR = 14, REGISTER_SP = 15 };

// A decoded operand numbers the registers of all clusters, each as if its files were the largest.
enum {
    SCALAR_INDEXES = MAX_CLUSTERS * MAX_SCALAR_REGISTERS,
    VECTOR_INDEXES = MAX_CLUSTERS * MAX_VECTOR_REGISTERS,
    REGISTER_INDEXES = SCALAR_INDEXES + VECTOR_INDEXES, // of operand_register_index
};

// The sources of a copy between clusters that hold the clusters of its operand and its result.
enum { COPY_FROM = 1, COPY_TO = 2 };

typedef struct Operand {
    OperandKind kind;
    int32_t value; // a register's number, or the constant
} Operand;

// Besides the form's operands it has the implied ones: a call's lr, and a system call's r1 to r3.
typedef struct Operation {
    const OperationForm *form;
    int slot;
    Operand result;
    Operand sources[SOURCE_ROLES];
    bool guard_negated; // it runs where the guard is zero
} Operation;

// The size of the word at `word`, of which only the first byte is read.
int word_bytes_at(const Machine *machine, const uint8_t *word);

// Where in that word the operation of `slot` starts, or would if it were stored.
int word_slot_offset(const Machine *machine, const uint8_t *word, int slot);

// The bits of the operation in `slot` of the word at `word`.
OperationBits operation_bits_at(const Machine *machine, const uint8_t *word, int slot);

// False if the bits are none of the forms in the machine's table.
bool operation_decode(const Machine *machine, OperationBits bits, int slot, Operation *operation);

// Each operand is cut to the width of its field.
OperationBits operation_encode(const Machine *machine, const Operation *operation);

// Whether the machine has the operation's unit, registers and lanes; if not, `reason` says what is
// missing. That the unit is in the operation's slot is left to the simulator.
bool operation_fits_machine(const Operation *operation, const Machine *machine, char *reason,
                            size_t reason_size);

bool operation_is_vector(const Operation *operation);

// The operand that a branch, jump, call or end of a loop goes to; NULL for other operations.
const Operand *operation_destination(const Operation *operation);

// Which of the lanes of a, followed by those of b, an ACTION_PERMUTE puts in `lane`.
int operation_permuted_lane(const Operation *permute, int lanes, int lane);

// r0 does not count: it never changes.
static inline bool operand_is_register(Operand operand)
{
    return operand.kind == OPERAND_VECTOR || (operand.kind == OPERAND_SCALAR && operand.value != 0);
}

static inline int operand_cluster_size(Operand operand)
{
    return operand.kind == OPERAND_VECTOR ? MAX_VECTOR_REGISTERS : MAX_SCALAR_REGISTERS;
}

// These two take a register apart.
static inline int operand_cluster(Operand operand)
{
    return operand.value / operand_cluster_size(operand);
}

static inline int operand_number(Operand operand)
{
    return operand.value % operand_cluster_size(operand);
}

// The same register of another cluster, for one of cluster 0. All clusters share r0.
static inline Operand operand_in_cluster(Operand operand, int cluster)
{
    if (operand_is_register(operand))
        operand.value += cluster * operand_cluster_size(operand);
    return operand;
}

// Numbers the vector registers after the scalar ones.
static inline int operand_register_index(Operand operand)
{
    return (operand.kind == OPERAND_VECTOR ? SCALAR_INDEXES : 0) + operand.value;
}

static inline bool operands_are_same_register(Operand left, Operand right)
{
    return operand_is_register(left) && left.kind == right.kind && left.value == right.value;
}

static inline bool operation_is_access(const Operation *operation)
{
    return operation->form->access_bytes > 0;
}

// The register that an access steps; of OPERAND_NONE for any other operation.
static inline Operand operation_stepped_base(const Operation *operation)
{
    const Operand none = {OPERAND_NONE, 0};
    return operation->sources[ACCESS_STEP].kind == OPERAND_NONE ? none
                                                                : operation->sources[ACCESS_BASE];
}

static inline bool operation_writes(const Operation *operation, Operand reg)
{
    return operands_are_same_register(operation->result, reg) ||
           operands_are_same_register(operation_stepped_base(operation), reg);
}

static inline bool operation_is_guarded(const Operation *operation)
{
    return operation->sources[SOURCE_GUARD].kind != OPERAND_NONE;
}

C_LINKAGE_END
