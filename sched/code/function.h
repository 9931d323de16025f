// A function as the schedulers rewrite it: blocks of ops on the machine's own registers.
//
// The caller describes each op only as far as scheduling needs, and keeps the rest behind its
// `origin`. What comes back is blocks of words, whose ops are copies of the caller's with other
// registers, offsets and targets, and a few that the schedulers made themselves.
#pragma once

#include "sched/code/op.h"
#include "sched/code/rotation.h"
#include "sched/records/loop_record.h"
#include "support/pass_runner.h"

C_LINKAGE_BEGIN

// A register whose new value lands this many words after a block starts.
typedef struct LateResult {
    int reg;
    int words;
} LateResult;

typedef ARRAY(LateResult) LateResultArray;

typedef struct Block {
    int origin; // the caller's block that starts here, or NO_ORIGIN
    OpArray ops;
    int next;                  // the block that it falls through to, or NO_BLOCK
    IntArray indirect_targets; // of its OP_LEAVE
    bool is_entry;             // reached by its address, so it must stay
    // A detour is a rarely taken side path of a loop that rejoins the main path and has no
    // influence on when the loop ends, such as the call of an exact floating-point routine.
    bool is_detour;
    // It follows a branch that may leave its loop for a copy, which makes the remaining loads.
    bool follows_handover;
    bool starts_iteration; // every cycle has such a block, once sched/motion has looked
    LateResultArray late;  // what it should expect to be in flight on entry
    double frequency;
    int loop;
    bool packed; // its ops are sorted by word; the ops of a word all read before any of them writes
    int words;
    const Rotation *rotation; // after its last word; NULL for none. The function owns it.
    RegisterSet live_in;
} Block;

// What the source asks of a loop's pipelining. Zeroed, it asks nothing.
typedef struct PipelinePragma {
    bool forbids;
    int ii;
    Location where;
} PipelinePragma;

// An innermost loop. The caller fills in the header, the trips, the pragma, and the record's names,
// line and items.
typedef struct Loop {
    int header;
    int expected_trips; // for each entry; 0 leaves that to the chances of its branches
    int steady;    // the first block of the code that repeats: the header, unless it is pipelined
    int epilogues; // how many blocks after `steady`, by number, are its epilogues
    // Not 0 if it comes pipelined by LLVM, which aimed at this II. Then the record has its stages.
    int foreign_ii;
    PipelinePragma pragma;
    int trial_tag; // the caller's own
    // Expected for one iteration, once it is scheduled. 0 if that is not known, as for a loop that
    // often leaves its likeliest path.
    double cycles;
    LoopRecord record;
} Loop;

// What the caller knows of two accesses beyond their registers.
typedef struct AliasOracle AliasOracle;
struct AliasOracle {
    bool (*may_alias)(AliasOracle *oracle, int first_origin, int second_origin,
                      bool same_iteration);
};

// For dumps: the operands of an op that the schedulers know nothing of, such as symbols.
typedef struct OperandPrinter OperandPrinter;
struct OperandPrinter {
    char *(*other_operands)(const OperandPrinter *printer, int origin); // free it with g_free
};

typedef struct Assigner Assigner; // see sched/assign

typedef struct Function {
    const char *name;
    Machine machine;
    ARRAY(Block) blocks; // the first is the entry
    IntArray layout;     // the blocks in use, in order
    ARRAY(Loop) loops;
    ARRAY(ImplicitRegisters *) implicit; // what its ops point to
    ARRAY(Rotation *) rotations;         // and its blocks
    RegisterSet allocatable;
    RegisterSet reserved; // the other registers that ops may name; they are always live
    int stack_pointer;
    int red_zone;     // bytes below the stack pointer that code between calls may use
    int branch_reach; // bytes to either side, for an OP_BRANCH
    AliasOracle *oracle;
    const OperandPrinter *printer; // may be NULL
    PassRunner *runner;
    const Assigner *assigner; // NULL if all ops stay in cluster 0
} Function;

static inline int function_whole(const Function *function, Heuristic heuristic)
{
    return heuristic_whole(pass_heuristics(function->runner), heuristic);
}

static inline double function_real(const Function *function, Heuristic heuristic)
{
    return heuristic_real(pass_heuristics(function->runner), heuristic);
}

// A copy that lasts as long as the function, for an op to point to.
const ImplicitRegisters *function_keep_implicit(Function *function,
                                                const ImplicitRegisters *implicit);
const Rotation *function_keep_rotation(Function *function, const Rotation *rotation);

// Adds an empty block, but not to the layout. Pointers to blocks go stale.
int function_add_block(Function *function, double frequency, int loop);
int function_position(const Function *function, int block);
void function_insert_in_layout(Function *function, int position, int block);
// Lays `block` out at the first place after `position` that nothing falls into.
void function_insert_aside(Function *function, int position, int block);
// How many edges lead to each block; an entry has two more. Free the result with g_free.
int *function_count_predecessors(const Function *function);
void function_free(Function *function);

// Replaces the contents of `successors` with one item for each edge.
void block_successors(const Block *block, IntArray *successors);
// Its last control op, if nothing of the block issues later; else NULL.
Op *block_terminator(const Block *block);
// What rotates when a packed block is left by one of its ops; NULL unless that is in its last word.
const Rotation *block_rotation_at(const Block *block, const Op *exit);
// Its words and its marks, none of which is longer than a word.
int block_most_words(const Block *block);
// Adds a word that holds only a jump to a packed block.
void block_append_jump(Block *block, const Machine *machine, int target);

C_LINKAGE_END
