#include "support/passes.h"

#include "support/text.h"

#include <stddef.h>

static const PassInfo passes[PASS_COUNT] = {
#define PASS(identifier, name, optional, summary) {name, optional, summary},
#include "support/passes.def"
#undef PASS
};

const PassInfo *pass_info(Pass pass)
{
    return &passes[pass];
}

static bool find_pass(const char *option, const char *name, Pass *pass, Error *error)
{
    const char *names[PASS_COUNT + 1] = {NULL};
    for (int i = 0; i < PASS_COUNT; i++)
        names[i] = passes[i].name;
    const int index = text_find(name, names);
    if (index < 0) {
        error_at(error, EXIT_BAD_INPUT, (Location){option, 0}, "there is no pass '%s'", name);
        error_suggest(error, name, names);
        return false;
    }
    *pass = (Pass)index;
    return true;
}

bool pass_switches_disable(PassSwitches *switches, const char *name, Error *error)
{
    Pass pass;
    if (!find_pass("--disable", name, &pass, error))
        return false;
    if (!passes[pass].optional)
        return error_at(error, EXIT_BAD_INPUT, (Location){"--disable", 0},
                        "'%s' is not an optimization: no code can be made without it", name);
    switches->disabled[pass] = true;
    return true;
}

bool pass_switches_dump_after(PassSwitches *switches, const char *name, Error *error)
{
    Pass pass;
    if (!find_pass("--dump-after", name, &pass, error))
        return false;
    switches->dump_after[pass] = true;
    return true;
}
