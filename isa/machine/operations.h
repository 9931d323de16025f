// The operations of a machine, as a table of forms. `add r, r, r` and `add r, r, simm14` are two
// forms with one meaning. The build generates the built-in forms from isa/operations, and
// operation_table.h makes a machine's table of them.
#pragma once

#include "isa/machine/options.h"
#include "isa/operations/meaning.h"

C_LINKAGE_BEGIN

// An encoded operation, in as many of the low bytes as the machine's op_bytes. Relocations patch
// the first four of them, so a wider encoding keeps targets and addresses where they are.
typedef uint64_t OperationBits;

enum { OPCODE_SHIFT = 24, OPCODE_COUNT = 256, MAX_MNEMONICS = 640 };

typedef enum Action {
    ACTION_COMPUTE, // gives its meaning of the sources, on scalars or by lane
    ACTION_PERMUTE, // its meaning, of (i, lanes, its lane operand), is the lane that lane i takes
    ACTION_SHUFFLE, // the same, with those lanes in a vector
    ACTION_INSERT,
    ACTION_EXTRACT,
    ACTION_MASK_BITS,
    ACTION_SUM, // of a vector's lanes
    ACTION_LOAD,
    ACTION_STORE,
    ACTION_GATHER,
    ACTION_SCATTER,
    ACTION_BRANCH, // jumps if its meaning is not zero
    ACTION_JUMP,
    ACTION_CALL,
    ACTION_SYSTEM,
    ACTION_SET_COUNTER, // of a hardware loop: sources 0 and 1 are its number and the count
    ACTION_ADD_COUNTER,
    // From here on they take no slot. All but `nop` are marks (isa/decode/marks.h).
    ACTION_NOP,
    ACTION_END_LOOP,
    ACTION_EXIT_LOOP,
    ACTION_ROTATE,
    ACTION_STAGES,
    ACTION_COUNT
} Action;

typedef enum OperandKind {
    OPERAND_NONE, // its value is 0
    OPERAND_SCALAR,
    OPERAND_VECTOR,
    OPERAND_IMMEDIATE,
    OPERAND_LANE,
    OPERAND_TARGET, // in bytes from the start of the word
} OperandKind;

// Where the sources of a load or store stand. Its address is base + (index << shift), and an offset
// counts as an index. Other operations have their sources from 0 on.
typedef enum SourceRole {
    ACCESS_DATA,
    ACCESS_BASE,
    ACCESS_INDEX,
    ACCESS_SHIFT,
    ACCESS_COND,
    ACCESS_STEP, // what is added to the base afterwards, for the next word to read
    // Of any operation: a scalar register, or a mask if it works by lane. Where it is false, the
    // operation keeps its destination, does nothing else and cannot fault. Its bits are the same
    // in every form, so the table has them.
    SOURCE_GUARD,
    SOURCE_ROLES
} SourceRole;

typedef struct OperandField {
    const char *name;
    OperandKind kind;
    uint8_t position;
    uint8_t width;
    bool is_signed;
    // The further bits of a register or lane whose number needs them, above the first 32.
    uint8_t high_position;
    uint8_t high_width;
} OperandField;

typedef struct OperationForm {
    const char *name; // of its TableGen record
    const char *mnemonic;
    int mnemonic_index;  // among the table's
    const char *text;    // with $name for each operand
    OperationBits mask;  // the bits that are no operand,
    OperationBits match; // and what they are
    Action action;
    const Meaning *meaning; // NULL unless the action speaks of one
    Unit unit;
    int latency;      // 0 if it is the unit's
    int access_bytes; // of one element; 0 unless it is a load or store
    bool sign_extends;
    bool is_speculative; // a load that gives zero where another would fault
    OptionSet options;   // those that a machine needs to have it
    OperandField result;
    OperandField sources[SOURCE_ROLES];
} OperationForm;

// The bits of the signed immediates that a compiler has to plan for.
typedef struct ImmediateWidths {
    int constant; // of `li`
    int add;
    int offset; // of a load or store
    int conditional_offset;
    int branch; // of a conditional branch's distance, in units of CODE_ALIGNMENT
} ImmediateWidths;

typedef struct DefinedOperation DefinedOperation; // see defined_operations.h

struct OperationTable {
    int count;
    const OperationForm *forms; // no two match the same bits
    // By opcode, the first form that may match. NULL if the decoder is to try them all.
    const uint16_t *first_forms;
    ImmediateWidths widths;
    int mnemonic_count;
    const char *const *mnemonics;
    int defined_count;
    const DefinedOperation *defined;
    int longest_latency; // of the forms that have their own
    // From this bit up, with predication: whether the guard is true when it is not zero, whether it
    // is a mask, and its register. All zeros mean "if r0 is zero", which is no guard.
    uint8_t guard_position;
    uint8_t guard_width; // 0 without predication
};

// The forms of every option, in 32 bits. Other code follows its machine's `operations`.
extern const OperationTable builtin_operations;

// By the name of its record, such as "ADDri". NULL if the machine has none.
const OperationForm *machine_find_form(const Machine *machine, const char *name);

static inline int machine_form_latency(const Machine *machine, const OperationForm *form)
{
    return form->latency ? form->latency : machine->units[form->unit].latency;
}

// The most words that any operation's result or unit can keep another waiting.
int machine_longest_wait(const Machine *machine);

static inline bool form_is_mark(const OperationForm *form)
{
    return form->action > ACTION_NOP;
}

static inline bool form_names_counter(const OperationForm *form)
{
    return form->action == ACTION_SET_COUNTER || form->action == ACTION_ADD_COUNTER ||
           form->action == ACTION_END_LOOP || form->action == ACTION_EXIT_LOOP;
}

// Any operation in a slot takes a scalar guard, and one that writes or stores lanes takes a mask.
static inline bool form_takes_guard(const OperationForm *form, OperandKind guard)
{
    const bool by_lane =
        form->result.kind == OPERAND_VECTOR ||
        (form->access_bytes > 0 && form->sources[ACCESS_DATA].kind == OPERAND_VECTOR);
    return form->action < ACTION_NOP && (guard == OPERAND_SCALAR || by_lane);
}

static inline int machine_offset_width(const Machine *machine, bool is_conditional)
{
    const ImmediateWidths *widths = &machine->operations->widths;
    return is_conditional ? widths->conditional_offset : widths->offset;
}

// Offsets go from -reach to reach - 1.
static inline int machine_offset_reach(const Machine *machine, bool is_conditional)
{
    return 1 << (machine_offset_width(machine, is_conditional) - 1);
}

// In bytes, to either side.
static inline int machine_branch_reach(const Machine *machine)
{
    return CODE_ALIGNMENT << (machine->operations->widths.branch - 1);
}

C_LINKAGE_END
