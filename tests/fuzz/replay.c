// Stands in for libFuzzer in the ordinary tests: gives the target each file that is named.
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        fprintf(stderr, "%s\n", argv[i]);
        g_autoptr(GBytes) input = fuzz_sample(argv[i]);
        const size_t size = g_bytes_get_size(input);
        // With no byte to spare, so that ASan sees a read past the end.
        g_autofree uint8_t *exact = g_memdup2(g_bytes_get_data(input, NULL), size);
        LLVMFuzzerTestOneInput(exact, size);
    }
    return argc > 1 ? EXIT_OK : EXIT_BAD_INPUT;
}
