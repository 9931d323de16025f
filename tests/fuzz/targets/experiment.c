// Experiment files. One that is accepted has to give a repeat.ini that is accepted too.
#include "bench/experiment/experiment_file.h"
#include "tests/fuzz/fuzz.h"

static bool read_experiment(const char *path, Experiment *experiment, Error *error)
{
    static Catalogue catalogue;
    if (catalogue.benchmarks.count == 0)
        REQUIRE(catalogue_read(&catalogue, error));
    return experiment_file_read(path, &catalogue, experiment, error) &&
           experiment_finish(experiment, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *path = fuzz_save(data, size);
    g_auto(Experiment) experiment = experiment_new();
    Error error = {0};
    if (!read_experiment(path, &experiment, &error)) {
        fuzz_require_message(&error);
        return 0;
    }
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *written = experiment_to_text(&experiment, folder);
    g_auto(Experiment) repeated = experiment_new();
    if (!read_experiment(fuzz_save((const uint8_t *)written, strlen(written)), &repeated, &error))
        g_error("%s, in\n%s", error.message, written);
    REQUIRE(repeated.subjects.count == experiment.subjects.count);
    return 0;
}
