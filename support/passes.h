// The switches behind --disable and --dump-after. The passes are listed in passes.def.
#pragma once

#include "support/error.h"

C_LINKAGE_BEGIN

typedef enum Pass {
#define PASS(identifier, name, optional, summary) PASS_##identifier,
#include "support/passes.def"
#undef PASS
    PASS_COUNT
} Pass;

typedef struct PassInfo {
    const char *name;
    bool optional;
    const char *summary;
} PassInfo;

// Zeroed, it runs everything and prints nothing.
typedef struct PassSwitches {
    bool disabled[PASS_COUNT];
    bool dump_after[PASS_COUNT]; // to stderr
} PassSwitches;

const PassInfo *pass_info(Pass pass);
bool pass_switches_disable(PassSwitches *switches, const char *name, Error *error);
bool pass_switches_dump_after(PassSwitches *switches, const char *name, Error *error);

C_LINKAGE_END
