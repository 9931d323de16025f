// A profile: the costs of one or more programs by function, loop, source line and word. See
// docs/profiling.md.
#pragma once

#include "isa/sim/costs.h"
#include "pipeline/feedback/branch_counts.h"

// One slot of one word.
typedef struct ProfileSite {
    int program; // counted from 0, as they first ran
    const char *program_name;
    uint32_t word;
    int slot;
    uint32_t address; // of the operation itself
    const char *function;
    const char *loop; // the innermost loop's id, or NULL
    Location loop_line;
    Location line;    // its file is NULL if unknown
    const char *text; // of the whole word
    Costs costs;
    IntArray calls; // that it makes, among the profile's
} ProfileSite;

// The calls from one site to one function; see CallArc.
typedef struct ProfileCall {
    int site; // among the profile's
    const char *callee;
    uint32_t callee_address;
    uint64_t calls;
    uint64_t cycles;
} ProfileCall;

typedef struct Profile {
    SimCollector collector; // for SimOptions
    Machine machine;
    bool only_marked; // the program marked regions, and only those are counted
    ARRAY(ProfileSite) sites;
    ARRAY(ProfileCall) calls;
    BranchCounts *branches;   // of the source, from code with probes
    GHashTable *site_indexes; // by program and address
    GPtrArray *programs;      // a checksum of each
    GStringChunk *strings;
    GHashTable *source_names; // for each text that is no file, the name that it goes by
    GHashTable *source_texts; // and the reverse
    const char *source_name;  // that stands for UNNAMED_SOURCE in the program being added
} Profile;

Profile *profile_new(void);
void profile_free(Profile *profile);

// For costs that its collector has not seen. `source` is the text of UNNAMED_SOURCE, or NULL.
void profile_add(Profile *profile, const Program *program, const SlotCostsArray *slots,
                 const char *source);

// The `program` of its sites; -1 if it has not run.
int profile_find_program(const Profile *profile, const Program *program);

typedef enum ProfileView { VIEW_FUNCTIONS, VIEW_LOOPS, VIEW_LINES, VIEW_WORDS } ProfileView;

typedef struct ProfileRow {
    const ProfileSite *site; // the first of those that it adds up
    Costs costs;
} ProfileRow;

typedef ARRAY(ProfileRow) ProfileRows;

// Every view covers all sites: what is in no loop, or has no line, makes a row too. Lines come by
// file and number, words by address, and the others busiest first.
ProfileRows profile_rows(const Profile *profile, ProfileView view);
Costs profile_total(const Profile *profile);

typedef struct FunctionCalls {
    const char *function;
    uint64_t calls; // of it
    uint64_t own_cycles;
    uint64_t inclusive_cycles;  // with those of its callees; a recursive call counts once
    ARRAY(ProfileCall) callees; // each summed over its sites, the dearest first
} FunctionCalls;

typedef ARRAY(FunctionCalls) CallGraphRows;

// The largest inclusive cycles first.
CallGraphRows profile_call_graph(const Profile *profile);
void call_graph_rows_free(CallGraphRows *rows);

// Whether the machine can have any of this cost.
bool profile_has_cost(const Profile *profile, Cost cost);

void profile_write_text(const Profile *profile, GString *text);
void profile_write_json(const Profile *profile, GString *text);
void profile_write_callgrind(const Profile *profile, GString *text);

bool profile_path_is_json(const char *path);

// In the format that the name asks for: *.json, *callgrind*, or else text. "-" is standard output.
bool profile_write(const Profile *profile, const char *path, Error *error);
