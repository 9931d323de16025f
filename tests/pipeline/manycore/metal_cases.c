// Each case is chosen by the first letter of the argument, and exits with 0 if all is well.
#include <metal.h>

enum { ITEMS = 192, GROUP = 12 };

static unsigned char bytes[ITEMS];
static int cells[ITEMS], others[ITEMS], ring[GROUP], counter;

static void run(void (*kernel)(void), unsigned items, unsigned group)
{
    __setKernelSlave(kernel);
    __createNDRange(&items, (unsigned[]){items / group}, &group, 1);
    __beginExec();
}

// Neighbouring bytes come from different nodes, and each third is left alone.
static void write_spread_bytes(void)
{
    const unsigned place = __sys_get_local_id(0) * (ITEMS / GROUP) + __sys_get_group_id(0);
    if (place % 3 != 0)
        bytes[place] = place % 2 ? (unsigned char)place : 0;
}

static int merges(void)
{
    unsigned char result[ITEMS];
    for (int i = 0; i < ITEMS; i++)
        result[i] = 255;
    run(write_spread_bytes, ITEMS, GROUP);
    __setMemWriteReadBuffer(bytes, result, ITEMS, METAL_FROM_WORKERS);
    for (int i = 0; i < ITEMS; i++)
        if (result[i] != (i % 3 == 0 ? 255 : i % 2 ? i : 0))
            return 1;
    return 0;
}

static void rotate(void)
{
    const unsigned local = __sys_get_local_id(0), global = __sys_get_global_id(0);
    ring[local] = cells[global];
    __sys_barrier();
    cells[global] = ring[(local + 1) % GROUP] + counter;
}

// A group has more work-items than a node has cores, and the master's `counter` is never sent.
static int parks_at_barriers(void)
{
    counter = 1000;
    for (int i = 0; i < ITEMS; i++)
        cells[i] = i;
    __setMemWriteReadBuffer(cells, cells, sizeof cells, METAL_TO_WORKERS);
    run(rotate, ITEMS, GROUP);
    if (cells[0] != 0)
        return 2;
    __setMemWriteReadBuffer(cells, cells, sizeof cells, METAL_FROM_WORKERS);
    for (int i = 0; i < ITEMS; i++)
        if (cells[i] != i - i % GROUP + (i + 1) % GROUP)
            return 1;
    return 0;
}

static void note_ids(void)
{
    const unsigned x = __sys_get_global_id(0), y = __sys_get_global_id(1),
                   z = __sys_get_global_id(2);
    cells[x + 8 * y + 48 * z] = __sys_get_local_id(1) + 10 * __sys_get_group_id(2);
}

static int has_three_dimensions(void)
{
    __setKernelSlave(note_ids);
    __createNDRange((unsigned[]){8, 6, 4}, (unsigned[]){2, 2, 2}, (unsigned[]){4, 3, 2}, 3);
    __beginExec();
    __setMemWriteReadBuffer(cells, cells, sizeof cells, METAL_FROM_WORKERS);
    for (int i = 0; i < ITEMS; i++)
        if (cells[i] != i / 8 % 3 + 10 * (i / 96))
            return 1;
    return 0;
}

static void count(void)
{
    __sys_mutex_lock(&counter, sizeof counter);
    counter += __sys_get_global_id(0);
    __sys_mutex_unlock(&counter, sizeof counter);
}

static int spin(int value)
{
    for (int i = 0; i < 2000; i++)
        value = value * 5 + (value >> 3);
    return value;
}

static void first_application(void)
{
    cells[__sys_get_global_id(0)] = spin(1);
}

static void second_application(void)
{
    others[__sys_get_global_id(0)] = spin(2);
}

// Each fills four of the eight nodes.
static int runs_two_applications(void)
{
    __createNDRange((unsigned[]){32}, (unsigned[]){4}, (unsigned[]){8}, 1);
    __setKernelSlave(first_application);
    const int first = __startExec();
    __setKernelSlave(second_application);
    __waitExec(__startExec());
    __waitExec(first);
    __setMemWriteReadBuffer(cells, cells, sizeof cells, METAL_FROM_WORKERS);
    __setMemWriteReadBuffer(others, others, sizeof others, METAL_FROM_WORKERS);
    return cells[31] != spin(1) || others[31] != spin(2);
}

static void never_unlock(void)
{
    __sys_mutex_lock(&counter, sizeof counter); // deadlock
}

static void skip_barrier(void)
{
    if (__sys_get_local_id(0) > 0)
        __sys_barrier(); // stray
    cells[0] = 1;
}

static void use_large_frame(void)
{
    volatile char frame[20000];
    frame[0] = 1;
    frame[counter] = frame[0];
}

static void never_end(void)
{
    while (*(volatile int *)&counter == 0)
        ;
}

int main(int argc, char **argv)
{
    switch (argc > 1 ? argv[1][0] : 0) {
    case 'm':
        return merges();
    case 'b':
        return parks_at_barriers();
    case 'd':
        return has_three_dimensions();
    case 'c':
        run(count, ITEMS, GROUP);
        return counter != ITEMS * (ITEMS - 1) / 2;
    case 'a':
        return runs_two_applications();
    case 'l':
        run(never_unlock, 2, 1);
        return 0;
    case 's':
        run(skip_barrier, 4, 4);
        return 0;
    case 'f':
        run(use_large_frame, 8, argv[1][1] == '8' ? 8 : 4);
        return 0;
    case 'e':
        run(never_end, 1, 1);
        return 0;
    case 'r':
        run(count, 10, 4);
        return 0;
    case 'w':
        run(first_application, 1, 1);
        __sys_barrier();
        return 0;
    default:
        return 100;
    }
}
