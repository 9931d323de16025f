// RUN: slotwise cc --machine urisc -O2 --disable unroll-loops -S %s -o - | FileCheck %s
// RUN: slotwise cc --machine urisc -O3 -S %s -o - | FileCheck %s --check-prefix UNROLLED

// One index serves elements of three sizes, and counts the iterations.
// CHECK-LABEL: widen:
// CHECK:      lh {{.*}} + [[INDEX:r[0-9]+]] << 1]
// CHECK-NEXT: lbu {{.*}} + [[INDEX]] << 0]
// CHECK-NEXT: add
// CHECK-NEXT: sw {{.*}} + [[INDEX]] << 2]
// CHECK-NEXT: add [[INDEX]], [[INDEX]], 1
// CHECK-NEXT: bne
void widen(int *words, const short *halves, const unsigned char *bytes, int count)
{
    for (int i = 0; i < count; i++)
        words[i] = halves[i] + bytes[i];
}

// UNROLLED-LABEL: fill:
// UNROLLED:      sw r2, [[[POINTER:r[0-9]+]] + 0]
// UNROLLED-NEXT: sw r2, [[[POINTER]] + 4]
// UNROLLED:      add [[POINTER]], [[POINTER]],
// UNROLLED-NEXT: bne [[POINTER]],
void fill(int *words, int value, int count)
{
    for (int i = 0; i < count; i++)
        words[i] = value;
}
