// Stalls and bytes moved, against cases worked out from the manual.
#include "tests/isa/sim/each_engine.h"

#include <criterion/criterion.h>

static SimFigures figures_of(const Machine *machine, const char *operations)
{
    g_autofree char *source = g_strconcat(operations, "\njr lr", NULL);
    const Ending ending = run_in_each_engine(machine, source);
    cr_assert(ending.finished, "%s", ending.error.message);
    cr_assert_eq(ending.figures.cycles, ending.figures.words + ending.figures.memory_stalls);
    return ending.figures;
}

static void expect_traffic(const Machine *machine, const char *operations, MemoryFigures expected)
{
    const MemoryFigures actual = figures_of(machine, operations).memories[0];
    cr_expect_arr_eq(&actual, &expected, sizeof actual,
                     "%s\n%lu accesses, %lu stalls, %lu read, %lu written, %lu hits, %lu misses",
                     operations, actual.accesses, actual.stalls, actual.bytes_read,
                     actual.bytes_written, actual.cache_hits, actual.cache_misses);
}

Test(memories, a_word_waits_for_its_busiest_bank)
{
    const Machine machine = test_machine(
        "vliw4-simd", SETTINGS("memory.ram.latency=5", "ram.width=8", "ram.banks=2", "gather=yes"));
    expect_traffic(&machine, "lb r3, [r1 + 1]", (MemoryFigures){1, 5, 8, 0, 0, 0});
    expect_traffic(&machine, "vlw v0, [r1 + 0]", (MemoryFigures){1, 5, 16, 0, 0, 0});
    expect_traffic(&machine, "vsw v0, [r1 + 4]", (MemoryFigures){1, 6, 0, 24, 0, 0});
    expect_traffic(&machine, "{ nop ; nop ; lw r3, [r1 + 0] ; lw r4, [r1 + 4] }",
                   (MemoryFigures){2, 5, 8, 0, 0, 0});
    expect_traffic(&machine, "{ nop ; nop ; lw r3, [r1 + 0] ; sw r4, [r1 + 16] }",
                   (MemoryFigures){2, 6, 8, 8, 0, 0});
    expect_traffic(&machine, "li r3, 4\nvins v1, v1, r3, 1\nvlw v0, [r1 + v1 << 2]",
                   (MemoryFigures){1, 6, 16, 0, 0, 0});
    expect_traffic(&machine, "lw r3, [r1 + 0] if r0\nvsw v0, [r1 + 0] if v1", (MemoryFigures){0});
}

Test(memories, the_cache_keeps_recent_lines_and_writes_back)
{
    // Two sets of two lines; a line takes 10 + 3 cycles.
    const Machine machine =
        test_machine("urisc-simd", SETTINGS("memory.ram.latency=10", "ram.width=8",
                                            "cache.size=128", "cache.line=32", "cache.ways=2"));
    expect_traffic(&machine, "lw r3, [r1 + 0]\nlw r3, [r1 + 28]",
                   (MemoryFigures){2, 13, 32, 0, 1, 1});
    expect_traffic(&machine, "vlw v0, [r1 + 24]", (MemoryFigures){1, 26, 64, 0, 0, 2});
    expect_traffic(&machine,
                   "lw r3, [r1 + 0]\nlw r3, [r1 + 64]\nlw r3, [r1 + 0]\nlw r3, [r1 + 128]\n"
                   "lw r3, [r1 + 0]\nlw r3, [r1 + 64]",
                   (MemoryFigures){6, 52, 128, 0, 2, 4});
    expect_traffic(&machine, "sw r3, [r1 + 0]\nlw r3, [r1 + 64]\nlw r3, [r1 + 128]",
                   (MemoryFigures){3, 52, 96, 32, 0, 3});
}

// The accesses to 'data', 'table' and the stack count 1, 2 and 4.
static uint64_t mapped_to_second(const char *mapping, const char *other_mapping)
{
    const Machine machine = test_machine(
        "urisc", SETTINGS("memory.far.latency=9", "memory.near.latency=1", mapping, other_mapping));
    const SimFigures figures =
        figures_of(&machine, "lw r3, [r1 + 0]\n.rept 2\nlw r3, [r2 + 0]\n.endr\n"
                             ".rept 4\nsw r3, [sp + -4]\n.endr");
    cr_expect_eq(figures.memories[0].accesses + figures.memories[1].accesses, 7);
    cr_expect_eq(figures.memory_stalls, 63 - 8 * figures.memories[1].accesses);
    return figures.memories[1].accesses;
}

Test(memories, mappings_go_by_name_then_type_then_space)
{
    cr_expect_eq(mapped_to_second("mapping.spaces=flat", NULL), 0);
    cr_expect_eq(mapped_to_second("mapping.spaces=1:0-2:1-0:1", NULL), 6);
    cr_expect_eq(mapped_to_second("mapping.spaces=Global : near", NULL), 1);
    cr_expect_eq(mapped_to_second("mapping.types=i16:1-v4i32:1", NULL), 2);
    cr_expect_eq(mapped_to_second("mapping.types=i32:far", "mapping.spaces=global:1 private:1"), 4);
    cr_expect_eq(mapped_to_second("mapping.types=i16:1 i32:1", "mapping.variables=table:far"), 1);
}

Test(memories, what_does_not_fit_is_refused)
{
    const Machine small = test_machine("urisc", SETTINGS("memory.ram.size=4K"));
    expect_fault(&small, "jr lr", "the memory 'ram' has 4096 bytes, too few for 8188 of variables");
    const Machine larger = test_machine("urisc", SETTINGS("memory.ram.size=8K"));
    expect_fault(&larger, "sw r0, [sp + -4]\nsw r0, [sp + -8]", "8 of stack*cycle 1");
}
