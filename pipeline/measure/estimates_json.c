#include "pipeline/measure/estimates_json.h"

#include "pipeline/measure/energy.h"
#include "pipeline/measure/figures_json.h"

#include <math.h>

enum { PARTS_PRINTED = 3 };

static json_t *thousands(double value)
{
    return json_real(round(value) / 1000);
}

void figures_set_area(json_t *figures, const Machine *machine, const Technology *technology)
{
    const CoreArea area = core_area(machine, technology);
    json_t *parts = json_object();
    for (AreaPart part = 0; part < AREA_PART_COUNT; part++) {
        if (area.gates[part] == 0)
            continue;
        // A unit of one's own may have the name of another part.
        const char *name = area_part_name(machine, part);
        const double namesake = 1000 * json_number_value(json_object_get(parts, name));
        json_object_set_new(parts, name,
                            thousands(namesake + area.gates[part] * machine_core_count(machine)));
    }
    json_object_set_new(figures, "area", json_real(machine_area(machine, technology)));
    json_object_set_new(figures, "area_parts", parts);
}

static void set_energy(json_t *object, const json_t *counted, const Machine *machine,
                       const EnergyPrices *prices)
{
    const SimFigures counts = figures_get_counts(counted, machine);
    const Energy energy = energy_of(&counts, prices);
    json_t *parts = json_object();
    double total = 0;
    for (EnergyPart part = 0; part < ENERGY_PART_COUNT; part++) {
        json_object_set_new(parts, energy_part_names[part], thousands(energy.picojoules[part]));
        total += round(energy.picojoules[part]);
    }
    json_object_set_new(object, "energy_nj", thousands(total));
    json_object_set_new(object, "energy_parts", parts);
}

void figures_set_estimates(json_t *figures, const Machine *machine, const Technology *technology)
{
    machine_warn_of_deep_operations(machine, technology);
    figures_set_area(figures, machine, technology);
    const SimFigures whole_run = figures_get_counts(figures, machine);
    const EnergyPrices prices = energy_prices(machine, technology, &whole_run);
    json_t *counted[] = {figures, json_object_get(figures, "region"),
                         json_object_get(figures, "host")};
    for (size_t i = 0; i < G_N_ELEMENTS(counted); i++)
        if (counted[i])
            set_energy(counted[i], counted[i], machine, &prices);
    const json_t *loops = json_object_get(figures, "loops");
    for (size_t i = 0; i < json_array_size(loops); i++) {
        json_t *loop = json_array_get(loops, i);
        const json_t *counts = json_object_get(loop, LOOP_COUNTS_KEY);
        if (counts)
            set_energy(loop, counts, machine, &prices);
        json_object_del(loop, LOOP_COUNTS_KEY);
    }
}

static void print_estimate(const json_t *figures, const char *key, const char *parts_key,
                           const char *unit, FILE *stream)
{
    const double total = json_number_value(json_object_get(figures, key));
    if (total <= 0)
        return;
    fprintf(stream, "%-17s %.1f%s (estimate", key, total, unit);
    json_auto_t *rest = json_copy(json_object_get(figures, parts_key));
    for (int printed = 0; printed < PARTS_PRINTED && json_object_size(rest) > 0; printed++) {
        const char *name, *largest = NULL;
        const json_t *part;
        json_object_foreach(rest, name, part)
        {
            if (!largest ||
                json_number_value(part) > json_number_value(json_object_get(rest, largest)))
                largest = name;
        }
        fprintf(stream, "%s %s %.0f%%", printed ? "," : ";", largest,
                100 * json_number_value(json_object_get(rest, largest)) / total);
        json_object_del(rest, largest);
    }
    fputs(")\n", stream);
}

void figures_print_estimates(const json_t *figures, FILE *stream)
{
    print_estimate(figures, "area", "area_parts", " thousand gates", stream);
    print_estimate(figures, "energy_nj", "energy_parts", "", stream);
}
