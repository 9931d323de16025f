// The passes of passes.def, and what the user has asked of them. pass_runner.h carries it out.
#pragma once

#include "support/error.h"
#include "support/heuristics.h"

C_LINKAGE_BEGIN

typedef enum Pass {
#define REQUIRED(identifier, ...) PASS_##identifier,
#define OPTIONAL REQUIRED
#define PART REQUIRED
#define SWITCH REQUIRED
#include "support/passes.def"
#undef REQUIRED
#undef OPTIONAL
#undef PART
#undef SWITCH
    PASS_COUNT,
    NO_PASS = PASS_COUNT
} Pass;

typedef enum PassKind { PASS_KIND_REQUIRED, PASS_KIND_OPTIONAL, PASS_KIND_SWITCH } PassKind;

typedef struct PassInfo {
    const char *name;
    PassKind kind;
    Pass parent; // it is off when this one is; or NO_PASS
    const char *summary;
} PassInfo;

typedef struct Steering Steering;     // see decisions/steering.h
typedef struct IrListings IrListings; // see ir_listings.h

// Zeroed, it runs everything with the default heuristics, and prints nothing. Only passes.c and
// pass_runner.c look inside the two arrays.
typedef struct PassSettings {
    bool disabled[PASS_COUNT];
    bool dump_after[PASS_COUNT];
    bool report_times;
    bool hides_refusals; // gives no warning of pragmas that are not followed
    Heuristics heuristics;
    Steering *steering;   // NULL if the cost model decides alone
    IrListings *listings; // takes the IR before and after widening; NULL if nobody will see it
} PassSettings;

const PassInfo *pass_info(Pass pass);

// These two take a name as the user typed it.
bool pass_settings_disable(PassSettings *settings, const char *name, Error *error);
bool pass_settings_dump_after(PassSettings *settings, const char *name, Error *error);

// Turns off all that can be, from `first` to `last` in the order of passes.def.
void pass_settings_disable_range(PassSettings *settings, Pass first, Pass last);
bool pass_settings_allow(const PassSettings *settings, Pass pass);

// For code that the user did not name, such as a library's: keeps the heuristics and the back
// end's switches, and prints nothing.
PassSettings pass_settings_for_back_end(const PassSettings *settings);

// The names that are turned off, such as "if-convert,rename"; empty if there is none. Free it with
// g_free.
char *pass_settings_disabled_text(const PassSettings *settings);

C_LINKAGE_END
