#include "pipeline/cli/estimate_options.h"

#include "pipeline/measure/estimates_json.h"

const Option technology_option = {
    .name = "--technology",
    .value = "FILE",
    .help = "coefficients of your own for the estimates of area, delay and energy"};

// The file is read once, since it may be a pipe.
bool options_read_technology(const CommandLine *line, Technology *technology, Error *error)
{
    static Technology loaded;
    static bool is_loaded;
    is_loaded = is_loaded ||
                technology_load(command_line_value(line, &technology_option, NULL), &loaded, error);
    *technology = loaded;
    return is_loaded;
}

bool options_check_operations(const CommandLine *line, const Machine *machine, Error *error)
{
    Technology technology;
    if (!options_read_technology(line, &technology, error))
        return false;
    machine_warn_of_deep_operations(machine, &technology);
    return true;
}

bool options_add_estimates(const CommandLine *line, const Machine *machine, json_t *figures,
                           Error *error)
{
    Technology technology;
    if (!options_read_technology(line, &technology, error))
        return false;
    figures_set_estimates(figures, machine, &technology);
    return true;
}
