// Linked programs, as `slotwise run` and `explain` take them: loaded with their records of loops,
// tags and variables, run for a moment, and explained.
#include "pipeline/measure/explain_loops.h"
#include "pipeline/measure/figures_json.h"
#include "tests/fuzz/fuzz.h"

enum { CYCLES = 2000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *nowhere;
    if (!nowhere)
        nowhere = fopen("/dev/null", "r+e");
    const SimOptions options = {.engine = size % 8 ? SIM_ENGINE_REFERENCE : SIM_ENGINE_BLOCKS,
                                .max_cycles = CYCLES,
                                .input = nowhere,
                                .output = nowhere,
                                .errors = nowhere,
                                .watches_lanes = true,
                                .follows_calls = size % 3 == 0};
    Error error = {0};
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(Core) core = core_new(program_from_bytes("input", bytes, &error), &options, &error);
    int exit_status;
    if (!core ||
        !simulator_run(core->simulator, (const char *[]){"input", NULL}, &exit_status, &error))
        fuzz_require_message(&error);
    if (core) {
        json_auto_t *figures = json_object();
        figures_set_accounts(figures, core, false);
        g_autoptr(GString) text = g_string_new(NULL);
        explain_loops(core, json_object_get(figures, "loops"), CYCLES, text);
        figures_close_accounts(figures, program_machine(core->program));
    }
    return 0;
}
