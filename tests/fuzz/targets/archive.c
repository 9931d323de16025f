// Archives, whose members the linker takes as it needs them.
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/linking.h"

#include <ar.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < SARMAG || memcmp(data, ARMAG, SARMAG) != 0)
        return -1; // an object, which has its own target
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    fuzz_link((LinkInput){"input.a", bytes});
    return 0;
}
