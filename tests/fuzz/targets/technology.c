// Technology files. One that is accepted has to give a machine an area.
#include "isa/area/area.h"
#include "isa/machine/machine_file.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    if (!text)
        return 0;
    Technology technology;
    Machine machine;
    Error error = {0};
    if (!technology_parse("input", text, &technology, &error)) {
        fuzz_require_message(&error);
        return 0;
    }
    g_assert_true(machine_load(DEFAULT_MACHINE, NULL, &machine, &error));
    const double area = machine_area(&machine, &technology);
    g_assert_true(isfinite(area) && area >= 0);
    return 0;
}
