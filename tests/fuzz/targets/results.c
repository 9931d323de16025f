// results.csv, and the usual tables and figures of it.
#include "bench/views/view.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(Results) results = {0};
    g_auto(Views) views = {0};
    Error error = {0};
    if (!results_read(fuzz_save(data, size), RESULTS_RUNS_ONLY, &results, &error) ||
        !views_add_usual(&views, &results, &(ViewRequest){0}, &error))
        fuzz_require_message(&error);
    return 0;
}
