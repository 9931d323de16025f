// ELF objects and programs: disassembled, loaded and linked.
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/linking.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    fuzz_read_elf(bytes);
    fuzz_link((LinkInput){"input.o", bytes});
    return 0;
}
