// `slotwise machines`: the built-in machines as a table, or one machine as a machine file.
#include "isa/machine/machine_file.h"
#include "pipeline/cli/commands.h"
#include "pipeline/cli/shared_options.h"
#include "pipeline/measure/estimates_json.h"

static const Option area_option = {
    .name = "--area", .form = OPTION_FLAG, .help = "print the machine's estimated area, by part"};

static void print_row(const Machine *machine)
{
    printf("%-12s %5d %5d %9d %16d ", machine->name, machine->slots, machine->lanes,
           machine->registers, machine->vector_registers);
    for (Unit unit = 0; unit < machine_units_end(machine); unit++) {
        if (!machine_has_unit(machine, unit))
            continue;
        printf(" %s ", machine->unit_names[unit]);
        for (int slot = 0; slot < machine->slots; slot++)
            if (machine->units[unit].slots >> slot & 1)
                printf("%d", slot);
        printf("/%d", machine->units[unit].latency);
    }
    const Platform *platform = &machine->platform;
    if (machine_is_manycore(machine))
        printf("  on %d nodes of %d cores", platform_workers(platform), platform->node.cores);
    putchar('\n');
}

static int list_machines(const char *const *settings)
{
    for (int i = 0; machine_builtin_names[i]; i++) {
        Machine machine;
        Error error;
        if (!machine_load(machine_builtin_names[i], settings, &machine, &error))
            return error_report(&error);
        if (i == 0)
            puts("machine      slots lanes registers vector_registers  unit slots/latency");
        print_row(&machine);
    }
    return EXIT_OK;
}

static void print_area(const Machine *machine, const Technology *technology)
{
    json_auto_t *figures = json_object();
    figures_set_area(figures, machine, technology);
    const double total = machine_area(machine, technology);
    printf("Estimated area of %s, in thousands of NAND2 gates\n", machine->name);
    const char *name;
    const json_t *part;
    json_object_foreach(json_object_get(figures, "area_parts"), name, part)
    {
        printf("%-17s %9.1f %5.1f%%\n", name, json_number_value(part),
               100 * json_number_value(part) / total);
    }
    printf("%-17s %9.1f\n", "area", total);
}

static int run_machines(const CommandLine *line)
{
    g_autofree const char **settings = command_line_values(line, &set_option);
    const bool wants_area = command_line_has(line, &area_option);
    if (line->operands.count == 0 && !wants_area)
        return list_machines(settings);

    Machine machine;
    Error error;
    Technology technology;
    if (!machine_load(line->operands.count ? line->operands.items[0] : DEFAULT_MACHINE, settings,
                      &machine, &error) ||
        !options_read_technology(line, &technology, &error))
        return error_report(&error);
    machine_warn_of_deep_operations(&machine, &technology);
    if (wants_area) {
        print_area(&machine, &technology);
        return EXIT_OK;
    }
    g_autofree char *text = machine_to_text(&machine);
    fputs(text, stdout);
    return EXIT_OK;
}

const Command machines_command = {
    .name = "machines",
    .usage = "[NAME|FILE] [OPTIONS]",
    .summary = "list the built-in machines, or print one as a machine file",
    .description = "Lists the built-in machines. Given a name or a machine file, checks that "
                   "machine and prints it with every key filled in.",
    .options = (const Option *const[]){&set_option, &area_option, &technology_option, NULL},
    .examples = "slotwise machines\n"
                "slotwise machines vliw4 --area\n"
                "slotwise machines vliw4-simd --set lanes=8 --set name=wide > wide.ini\n",
    .max_operands = 1,
    .run = run_machines,
};
