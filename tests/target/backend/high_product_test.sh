# A shift of 64-bit lanes by constants becomes a high product by powers of two, 1 among them.
source "$(dirname "$0")/../../harness/checks.sh"

cat >shift.c <<'END'
#include <stdio.h>
typedef unsigned long long Lanes __attribute__((vector_size(32)));
volatile Lanes lanes = {5, 5, 5, 5};
int main(void)
{
    Lanes shifted = lanes << (Lanes){0, 1, 31, 32};
    lanes = shifted;
    printf("%llx %llx %llx %llx\n", lanes[0], lanes[1], lanes[2], lanes[3]);
}
END
slotwise cc -O2 --machine urisc-simd shift.c -o shift.elf
expect_equal "$(slotwise run -q shift.elf)" "5 a 280000000 500000000" "the shifted lanes"
