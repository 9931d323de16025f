#include "pipeline/measure/core.h"

#include "isa/decode/program_words.h"

#include "vectorize/launch_abi.h"

#include <string.h>

Core *core_new(Program *program, const SimOptions *options, Error *error)
{
    if (!program)
        return NULL;
    g_autoptr(Core) core = g_new0(Core, 1);
    core->program = program;
    const ByteSpan loops = program_section(program, LOOP_SECTION_NAME);
    if (!loop_records_read(program_name(program), loops.data, loops.size, program_machine(program),
                           &core->loops, error))
        return NULL;
    for (LoopRecord *loop = core->loops.items; loop < core->loops.items + core->loops.count; loop++)
        for (int i = 0; i < loop->ranges.count; i++)
            loop->code_words += program_count_words(
                program, (AddressRange){loop->ranges.items[i].start, loop->ranges.items[i].end});
    core->simulator = simulator_new(program, options, error);
    return core->simulator ? g_steal_pointer(&core) : NULL;
}

void core_free(Core *core)
{
    if (core->simulator)
        simulator_free(core->simulator);
    loop_records_free(&core->loops);
    program_free(core->program);
    g_free(core);
}

uint32_t core_code_size(const Core *core)
{
    const AddressRange code = program_code_range(core->program);
    return code.end - code.begin;
}

// A version of a function has its name, and then a suffix that starts with a dot.
static bool add_versions(const Core *core, const char *prefix, const char *kernel, SimFigures *sum)
{
    g_autofree char *name = g_strconcat(prefix, kernel, NULL);
    int count;
    const ProgramSymbol *symbols = program_symbols(core->program, &count);
    bool found = false;
    for (const ProgramSymbol *symbol = symbols; symbol < symbols + count; symbol++) {
        if (!g_str_has_prefix(symbol->name, name) || !strchr(".", symbol->name[strlen(name)]))
            continue;
        const SimFigures figures = simulator_figures_in(core->simulator, symbol->range);
        sim_figures_add(sum, &figures);
        found = true;
    }
    return found;
}

SimFigures core_figures_in_kernel(const Core *core, const char *kernel)
{
    SimFigures figures = {0};
    if (!add_versions(core, GROUP_FUNCTION_PREFIX, kernel, &figures))
        add_versions(core, LAUNCHER_PREFIX, kernel, &figures);
    return figures;
}
