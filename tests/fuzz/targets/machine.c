// Machine files. One that is accepted has to survive the text in which it travels.
#include "isa/machine/machine_file.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    if (!text)
        return 0;
    Machine machine;
    Error error = {0};
    if (!machine_parse("input", text, NULL, &machine, &error)) {
        fuzz_require_message(&error);
        return 0;
    }
    g_autofree char *written = machine_to_text(&machine);
    if (!machine_parse("written", written, NULL, &machine, &error))
        g_error("%s", error.message);
    g_autofree char *written_again = machine_to_text(&machine);
    g_assert_cmpstr(written, ==, written_again);
    return 0;
}
