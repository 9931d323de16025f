// Words of machine code. Each operation has to print, and to decode to its own bits again.
#include "isa/decode/print.h"
#include "isa/machine/machine_file.h"
#include "tests/fuzz/fuzz.h"

enum { REASON_SIZE = 128 };

static void check_operation(OperationBits bits, const Machine *machine, GString *text)
{
    Operation operation;
    if (!operation_decode(machine, bits, 0, &operation))
        return;
    const OperationForm *form = operation.form;
    g_assert_cmphex(operation_encode(machine, &operation), ==, bits);

    char reason[REASON_SIZE] = "";
    REQUIRE(operation_fits_machine(&operation, machine, reason, sizeof reason) == !*reason);
    g_string_truncate(text, 0);
    print_operation(text, &operation, (OperandNames){0});
    REQUIRE(strstr(text->str, form->mnemonic));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Machine machines[3];
    if (machines[0].slots == 0) {
        machines[0] = fuzz_machine("urisc");
        machines[1] = fuzz_machine(DEFAULT_MACHINE);
        Error error;
        REQUIRE(machine_load(DEFAULT_MACHINE,
                             (const char *const[]){"registers=128", "lanes=32", "predication=yes",
                                                   "speculative_loads=yes", "stop_bits=yes", NULL},
                             &machines[2], &error));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        for (size_t at = 0; at + machines[i].op_bytes <= size; at += CODE_ALIGNMENT) {
            OperationBits bits = 0;
            memcpy(&bits, data + at, machines[i].op_bytes);
            check_operation(bits, &machines[i], text);
            if (at + word_bytes_at(&machines[i], data + at) <= size)
                print_word(text, data + at, &machines[i], NULL);
        }
    }
    return 0;
}
