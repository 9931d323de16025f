#!/usr/bin/env bash
# Fills the current folder from the project's own samples: seeds/TARGET holds each target's first
# inputs, and the files that those name lie beside it. It needs slotwise and LLVM's tools on the path.
source "$(dirname "$0")/../../support/strict.sh"
root=$(cd "$(dirname "$0")/../.." && pwd)
experiments=$root/bench/studies/experiments

# examples LANGUAGE PAGE TARGET: the code blocks of a page of the manual.
examples() {
    awk -v fence='```'"$1" -v prefix="seeds/$3/$2" '
        /^```/ { inside = !inside; wanted = inside && $0 == fence; count += wanted; next }
        wanted { print > (prefix count) }' "$root/docs/$2.md"
}

for source in "$root"/tests/fuzz/targets/*.c; do
    mkdir -p "seeds/$(basename "$source" .c)"
done

cp "$root"/isa/machine/builtin/*.ini "$experiments"/machines/*.ini seeds/machine
examples ini machines machine
examples ini memories machine
examples ini own-operations machine
cp "$root/tests/target/match/own.ini" seeds/machine

cp "$root"/isa/area/*.ini seeds/technology

sed -nE 's/.*Comp(utes|ares)<"([^"]*)".*/\2/p' "$root/isa/operations/Arithmetic.td" |
    split -l 1 - seeds/expression/meaning
echo '*table.1[$r2 + 0x10] >= 2u && &b != 0 ? -f(1.5e3f, ~c) : !$v2[1]' >seeds/expression/debugger

cp -r "$experiments"/{kernels,machines,programs} .
cp "$experiments"/*.ini seeds/experiment
examples ini sweeps experiment

cp "$root"/bench/benchmarks/*/*.cl "$experiments"/kernels/*.cl "$root"/examples/opencl/*.cl .
cp "$root"/bench/benchmarks/*/*.ini "$experiments"/kernels/*.ini "$root"/examples/opencl/*.ini seeds/launch
examples ini launch-files launch
touch blur.cl steps.cl
printf 'P2\n# a comment\n2 2\n255\n1 2\n3 4\n' >small.pgm
printf 'four' >four.bin
cat >seeds/launch/files <<'TEXT'
[launch]
source = blur.cl
global = 4
[args]
image = uchar[2x2] pgm(small.pgm)
raw = uchar[4] file(four.bin)
noise = float4[3] each(random(-1.0, 1.0) * pow(2.0, i))
[check]
raw = file(four.bin) ulp(4)
noise = tolerance(1e-6, 0.1)
reference = ./reference blur ${wg.x}
TEXT

cat >seeds/launch/images <<'TEXT'
[launch]
source = blur.cl
global = 4
[args]
photo = image2d r unorm_int8[2 x 2] pgm(small.pgm)
layers = image2d_array rgb unorm_short_565[4, 2, 3] iota
volume = image3d_t rgba half_float[2x2x2] random(-1, 1)
pool = float[96] iota
window = part(pool, 128, 64)
row = image1d_buffer rg float[4] part(pool, 256)
how = sampler(normalized, mirrored_repeat | linear)
TEXT

cat >start.s <<'TEXT'
        .globl _start
_start: call main
TEXT
cat >library.c <<'TEXT'
extern int table[];
int common_count;
static int runs = 1;
__attribute__((constructor)) static void prepare(void) { runs++; }
__attribute__((weak)) int absent(void);
__attribute__((section("marks"), used)) static const char *const mark = "mark";
extern const char *const __start_marks[];
int sum(int n) { return n > 0 ? table[n] + sum(n - 1) * runs + common_count : !absent; }
const char *first_mark(void) { return __start_marks[0]; }
TEXT
cat >caller_with_a_long_name.c <<'TEXT'
int table[4] = {1, 2, 3, 4};
int sum(int n);
const char *first_mark(void);
int main(void) { return sum(3) + *first_mark(); }
TEXT
cat library.c caller_with_a_long_name.c >whole.c
examples asm assembly assembly
cp seeds/assembly/assembly1 manual.s
sed -i /.machine/d manual.s
for source in start.s manual.s library.c caller_with_a_long_name.c whole.c; do
    slotwise cc -c -O1 -g -fcommon "$source"
done
slotwise cc -nostdlib --stack-size 4096 start.o whole.o -o program.elf
cat >loop.c <<'TEXT'
int table[64] = {1, 2, 3}, length = 61;
int main(void) { int sum = 0; for (int i = 0; i < length; i++) sum += table[i] * i; return sum; }
TEXT
slotwise cc -O2 -g -nostdlib --stack-size 4096 -e main loop.c -o seeds/program/loop.elf
slotwise cc -O1 -nostdlib --stack-size 4096 -e main loop.c --machine machines/vliw4-memories.ini \
    -o seeds/program/memories.elf
cp program.elf seeds/program
cat >seeds/assembly/directives.s <<'TEXT'
.macro load to, from=4
        li \to, \from * 2 + (1 << 3)
.endm
.set count, 3
.section .text.main, "ax", @progbits
.weak other
.type main, @function
.globl main
main:   .cfi_startproc
.rept count
        load r1
.endr
.irp register, r2, r3
        lui \register, %hi(table + 4)
.endr
.if count > 2
1:      beq r1, r2, 1b
.else
        j . + 16
.endif
        .cfi_endproc
.size main, . - main
.pushsection .rodata
.p2align 4
table:  .fill 2, 4, 7
.space 8, 1
.org 32
.uleb128 . - table
.long other - ., main
.asciz "text\n"
.popsection
.comm shared, 8, 4
TEXT
slotwise cc -S -O1 whole.c -o seeds/assembly/whole.s
cp manual.s "$root"/tests/target/mc/filecheck/*.s seeds/assembly
cp manual.o whole.o program.elf seeds/object
rm -f seeds/archive/*.a
llvm-ar rcs seeds/archive/indexed.a library.o caller_with_a_long_name.o
llvm-ar rcS seeds/archive/plain.a manual.o
llvm-objcopy -O binary --only-section .text program.elf seeds/decoder/text

sed 's/64K/2K/' "$root/examples/manycore/metal.ld" >seeds/loader/metal.ld
examples '' loader loader

examples json schedulers graph
slotwise explain power4 --graphs seeds/graph >/dev/null

examples json profiling profile
slotwise run power4 --quiet --profile power4.json
cp power4.json seeds/profile

slotwise run power4 --quiet --decisions seeds/choices/power4.ini

slotwise cc -c -emit-llvm power4.cl -o seeds/binary/bitcode
printf '%s\n' 1 copy '' 'N=4' 8 1 1 0 16 264 2 \
    1 out 'int*' 'int*' '' none 256 4 0 n int int const none 260 4 >seeds/binary/description

slotwise sweep power4 cldemo --machine vliw4 --wg 1,4 --set mul.latency=1,3 --jobs 1 --out sweep >/dev/null
cp sweep/results.csv seeds/results
sed -n 2p sweep/.sweep/journal | cut -f 2- >seeds/outcome/line
tr , ';' <sweep/baseline.csv >seeds/results/baseline.csv
