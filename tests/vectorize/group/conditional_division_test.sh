# A division that all lanes share, under a condition that lane 0 fails, gives an address.
source "$(dirname "$0")/../../harness/checks.sh"

cat >pick.c <<'END'
#include <stdio.h>
unsigned table[8] = {10, 11, 12, 13, 14, 15, 16, 17}, wanted[16] = {0, 1, 0, 1, 1}, out[16];
volatile unsigned dividend = 13, divisor = 8;
__attribute__((noinline)) void pick(unsigned *restrict out, const unsigned *restrict table,
                                    const unsigned *restrict wanted, unsigned a, unsigned b)
{
#pragma clang loop vectorize_width(4)
    for (int i = 0; i < 16; i++)
        if (wanted[i])
            out[i] = table[a % b];
}
int main(void)
{
    pick(out, table, wanted, dividend, divisor);
    printf("%u %u %u %u\n", out[0], out[1], out[2], out[3]);
}
END
slotwise cc -O2 --machine urisc-simd pick.c -o pick.elf
expect_equal "$(slotwise run -q pick.elf)" "0 15 0 15" "what the C loop picked"

cat >pick.cl <<'END'
kernel void pick(global const uint *table, global uint *out, uint a, uint b)
{
    uint id = get_global_id(0);
    if (table[id] & 1)
        out[id] = table[a % b];
}
END
printf '[launch]\nsource = pick.cl\nglobal = 8\nlocal = 8\n[args]\n%s\n%s\n%s\n%s\n' \
    'table = uint[8] iota' 'out = uint[8]' 'a = uint 13' 'b = uint 8' >pick.ini
slotwise run -q pick.ini --method loops --machine urisc-simd --dump out=out.bin --explain why.txt
expect_equal "$(od -v -An -tu4 out.bin | xargs)" "0 5 0 5 0 5 0 5" "what the work-items picked"
expect_equal "$(grep -c 'conditional division that all lanes share' why.txt)" 1 "the remarks"
