// Where a C program starts. The simulator has set up the stack and zeroed the data.
#include <stdlib.h>

typedef void (*Hook)(void);

extern const Hook __preinit_array_start[], __preinit_array_end[];
extern const Hook __init_array_start[], __init_array_end[];
extern const Hook __fini_array_start[], __fini_array_end[];

int main(int argc, char **argv, char **environment);
void _start(int argc, char **argv, char **environment);

static void run_hooks(const Hook *hook, const Hook *end)
{
#pragma clang loop unroll(disable)
    for (; hook < end; hook++)
        (*hook)();
}

void _start(int argc, char **argv, char **environment)
{
    run_hooks(__preinit_array_start, __preinit_array_end);
    // Destructors run last to first, as exit handlers do.
    for (const Hook *hook = __fini_array_start; hook < __fini_array_end; hook++)
        atexit(*hook);
    run_hooks(__init_array_start, __init_array_end);
    exit(main(argc, argv, environment));
}
