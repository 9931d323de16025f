#include "isa/machine/options_file.h"

#include "support/text.h"

#include <stddef.h>

const char *const machine_option_names[OPTION_COUNT + 1] = {"mac",
                                                            "saturate",
                                                            "packed",
                                                            "post_increment",
                                                            "predication",
                                                            "speculative_loads",
                                                            "rotating_registers",
                                                            "stop_bits",
                                                            "hardware_loops",
                                                            "clusters",
                                                            NULL};

// Where a Machine has each option that is yes or no.
static const size_t switch_offsets[OPTION_HARDWARE_LOOPS] = {offsetof(Machine, mac),
                                                             offsetof(Machine, saturate),
                                                             offsetof(Machine, packed),
                                                             offsetof(Machine, post_increment),
                                                             offsetof(Machine, predication),
                                                             offsetof(Machine, speculative_loads),
                                                             offsetof(Machine, rotating_registers),
                                                             offsetof(Machine, stop_bits)};

OptionSet machine_options(const Machine *machine)
{
    OptionSet options = (OptionSet)(machine->hardware_loops > 0) << OPTION_HARDWARE_LOOPS |
                        (OptionSet)(machine->clusters > 1) << OPTION_CLUSTERS;
    for (MachineOption option = 0; option < OPTION_HARDWARE_LOOPS; option++) {
        const bool *is_on = (const bool *)((const char *)machine + switch_offsets[option]);
        options |= (OptionSet)*is_on << option;
    }
    return options;
}

bool machine_option_read(Machine *machine, MachineOption option, const IniEntry *entry,
                         Error *error)
{
    if (option == OPTION_HARDWARE_LOOPS)
        return ini_entry_number(entry, 0, MAX_HARDWARE_LOOPS, &machine->hardware_loops, error);
    if (option == OPTION_CLUSTERS)
        return ini_entry_number(entry, 1, MAX_CLUSTERS, &machine->clusters, error);
    return text_to_bool(entry->value, (bool *)((char *)machine + switch_offsets[option])) ||
           error_at(error, EXIT_BAD_INPUT, entry->where, "%s must be yes or no, not '%s'",
                    machine_option_names[option], entry->value);
}

void machine_options_append_text(const Machine *machine, GString *text)
{
    const OptionSet options = machine_options(machine);
    for (MachineOption option = 0; option < OPTION_HARDWARE_LOOPS; option++)
        if (options >> option & 1)
            g_string_append_printf(text, "%s = yes\n", machine_option_names[option]);
    if (options >> OPTION_HARDWARE_LOOPS & 1)
        g_string_append_printf(text, "hardware_loops = %d\n", machine->hardware_loops);
    if (options >> OPTION_CLUSTERS & 1)
        g_string_append_printf(text, "clusters = %d\n", machine->clusters);
}
