#include "pipeline/cli/commands.h"

static const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "pipeline/cli/commands.def"
#undef COMMAND
    NULL,
};

static const Program program = {
    .name = "slotwise",
    .version = SLOTWISE_VERSION,
    .summary = "Compiles OpenCL and C for SIMD and VLIW machines, simulates the machine code, "
               "checks the result and counts the cycles.",
    .commands = commands,
};

int main(int argc, char **argv)
{
    return program_main(&program, argc, argv);
}
