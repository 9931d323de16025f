#include "pipeline/cli/commands.h"

static const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "pipeline/cli/commands.def"
#undef COMMAND
    NULL,
};

static const Tool tool = {
    .name = "slotwise",
    .version = SLOTWISE_VERSION,
    .summary = "Compiles OpenCL and C for SIMD and VLIW machines, simulates the machine code, "
               "checks the result and counts the cycles.",
    .commands = commands,
};

int main(int argc, char **argv)
{
    return tool_main(&tool, argc, argv);
}
