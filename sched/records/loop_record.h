// What the compiler did with each innermost loop, as kept in a program's `.slotwise.loops` section.
//
// The section is a row of records. Each is little-endian 32-bit fields: the format's version, the
// number of address ranges, the size of the text, the address of the steady state, and the start
// and end of each range. JSON text follows, padded with spaces to a multiple of four bytes.
#pragma once

#include "sched/graph/graph.h"

#include <stddef.h>

C_LINKAGE_BEGIN

#define LOOP_SECTION_NAME ".slotwise.loops"
enum { LOOP_RECORD_VERSION = 1 };

typedef struct LoopRange {
    uint32_t start;
    uint32_t end; // exclusive
} LoopRange;

// What was done to a scheduler's answer before it became the loop's code.
typedef enum Repair {
    REPAIR_SPILLS = 1,
    REPAIR_LARGER_II = 2,
    REPAIR_OTHER_SCHEDULER = 4,
    REPAIR_ANNEALING = 8,
    REPAIR_END = 16,
} Repair;

// The problem for which no smaller II exists.
typedef enum Optimality {
    OPTIMAL_UNPROVED,
    OPTIMAL_FOR_SOURCE,    // the loop before any spill, with unlimited registers
    OPTIMAL_FOR_REGISTERS, // the same loop within the registers; spills might still beat it
} Optimality;

// The scheduler's own first answer for the loop before any spill, and what became of it.
typedef struct RawAnswer {
    int ii; // 0 if it gave none
    int max_live[MAX_REGISTER_FILES];
    unsigned repairs; // a set of Repair
} RawAnswer;

// One of the two accesses by which a loop's longest recurrence goes through memory.
typedef struct RecurringAccess {
    int origin; // of its op, while the loop is compiled
    bool is_store;
    char *object; // the variable or parameter that it is in; "" if unknown
    char *file;   // "" if unknown
    int line;
    int column;
} RecurringAccess;

typedef struct LoopRecord {
    char *id; // "function.N": the same under every scheduler
    char *function;
    char *file; // "" if unknown
    int line;   // 0 if unknown
    int items;  // work-items or source iterations that one iteration covers
    int ops;    // in one iteration, along its likeliest path
    int ii;     // 0 if the loop is not pipelined
    int res_mii;
    int rec_mii;
    int source_mii; // the bound before any spill; 0 if unknown
    RawAnswer raw;
    int stages; // 1 if the loop is not pipelined
    int copies; // of the `ii` words in the steady state: its modulo variable expansion
    bool is_hardware_loop;
    bool is_kernel_only;              // it fills and drains under stage predicates
    int rotating[MAX_REGISTER_FILES]; // the registers in its rings
    int max_live[MAX_REGISTER_FILES];
    int spills;     // spill stores and reloads in one iteration
    int code_words; // all of the loop, with its prologue and epilogues
    Optimality optimal;
    char *scheduler; // the one whose schedule was taken
    char *limit; // what bounds the II, as a phrase: "the load and store slots", "the recurrence..."
    char *remark;            // why the loop is not pipelined, or is above its bound; else ""
    char *lanes_remark;      // what the vectorizer of C loops decided, and why; else ""
    bool short_of_registers; // they kept it from its smallest II, or from being pipelined
    bool recurs_through_memory;
    RecurringAccess recurring[2]; // the second waits for the first, since they may overlap

    // The table of `explain` is `steady_words` words from `steady_start`: one iteration's II words
    // if the loop is pipelined, and else the words from its header to the end of that range.
    uint32_t steady_start;
    int steady_words;
    int steady_time;         // in the schedule, of the steady state's first word
    ARRAY(LoopRange) ranges; // all its code; no two loops share an address

    Graph graph;       // has no ops if the likeliest path holds a call
    Schedule schedule; // `time` is NULL if the loop is not pipelined
} LoopRecord;

typedef ARRAY(LoopRecord) LoopRecordArray;

// Reads a linked program's section, leaving out the loops of functions that the linker removed.
// `path` names the program in errors. On failure there is nothing to free.
bool loop_records_read(const char *path, const uint8_t *section, size_t size,
                       const Machine *machine, LoopRecordArray *records, Error *error);
void loop_records_free(LoopRecordArray *records);

const char *repair_name(Repair repair);

// A record's padded text. Free it with g_free.
char *loop_record_text(const LoopRecord *record);
void loop_record_free(LoopRecord *record);

C_LINKAGE_END
