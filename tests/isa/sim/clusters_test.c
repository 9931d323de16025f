// The assembler and the engines on machines with clusters.
#include "tests/isa/sim/each_engine.h"

#include <criterion/criterion.h>

static Machine four_large_clusters(void)
{
    return test_machine("vliw4-simd", SETTINGS("slots=8", "clusters=4", "registers=128",
                                               "vector_registers=64", "predication=yes"));
}

Test(clusters, add_no_bits_to_an_operation)
{
    cr_expect_eq(test_machine("vliw4-simd", SETTINGS("clusters=4")).op_bytes, NARROW_OP_BYTES);
}

// The loop runs often enough for the translator to take it.
Test(clusters, have_registers_of_their_own)
{
    const Machine machine = four_large_clusters();
    expect_result(&machine,
                  "li r127, 1; li c1.r127, 20; li c2.r127, 300; li c3.r127, 1000000; li r2, 1000\n"
                  "xcopy c3.r1, r1; vsplat c2.v63, c2.r127; vli c3.v63, 0\n"
                  "loop: vxcopy c3.v1, c2.v63; vadd c3.v63, c3.v63, c3.v1\n"
                  "(c1.r127) add c1.r5, c1.r5, c1.r127; (!c2.r127) xcopy c1.r5, c2.r127\n"
                  "add r2, r2, -1; bne r2, 0, loop\n"
                  "vsw c3.v63, [c3.r1]; lw r3, [r1 + 4]; xcopy r4, c1.r5; xcopy r5, c3.r127\n"
                  "xcopy r6, c2.r0; add r1, r3, r4; add r1, r1, r5; add r1, r1, r6\n"
                  "add r1, r1, r127; ret\n",
                  300000 + 20000 + 1000000 + 1);
}

Test(clusters, a_copy_has_its_latency)
{
    const Machine machine = test_machine("vliw4", SETTINGS("clusters=2", "copy.latency=3"));
    expect_fault(&machine, "{ xcopy c1.r3, r1 }\n{ nop ; nop ; add c1.r4, c1.r3, 1 }\n",
                 "hazard: c1.r3 is read before the result of 'xcopy c1.r3, r1'*needs 2 more words");
}

// The assembler refuses all of these, so they are written as numbers.
Test(clusters, the_simulator_refuses_a_read_from_another_cluster)
{
    const Machine three = test_machine("vliw4", SETTINGS("slots=3", "clusters=3"));
    expect_fault(&three, ".long 0xfe002423, 0, 0\n", // xcopy c2.r3, c1.r1
                 "illegal word: slot 0 *a slot of cluster 0 cannot read cluster 1's registers*");
    expect_fault(&three, ".long 0xfe000c23, 0, 0\n", "illegal word: *vliw4 has no cluster 3");
    expect_fault(&three, ".long 0xfe000023, 0, 0\n", "illegal word: *from one cluster to another");
}
