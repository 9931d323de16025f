# Sweeps with the real compiler and simulator: experiment files, programs and refusals.
source "$(dirname "$0")/helpers.sh"

mkdir 'my work'
cd 'my work'
cat >scale.cl <<'CL'
#include "factor.h"
kernel void scale(global int *data) { data[get_global_id(0)] *= FACTOR; }
CL
echo '#define FACTOR 3' >factor.h
printf '[params]\nn = 64\n[launch]\nsource = scale.cl\nglobal = n\n[args]\ndata = int[n] iota\n' >scale.ini
cat >sum.c <<'C'
#include "factor.h"
#include <stdlib.h>
#include <unistd.h>
int main(int argc, char **argv)
{
    char letter = 'a' + atoi(argv[argc - 1]) * FACTOR % 26;
    return write(1, &letter, 1) != 1;
}
C
cat >study.ini <<'INI'
[sweep]
title = Latency
benchmarks = scale.ini
machine = vliw4
wg = 4, 5

[set]
mul.latency = 1, 8

[params]
n = 4

[program sum]
sources = sum.c
args = {n}

[plot mine]
x = mul.latency
series = bench
y = cycles
INI
cd ..
bench sweep 'my work/study.ini' --out out >tables.txt
expect_match tables.txt '^Speedup over the best scalar'
expect_match out/results.csv '^scale,vliw4,4,auto,auto,[0-9]+,.*,pass,8,4,'
expect_match out/results.csv '^scale,vliw4,5,auto,auto,,,,,skipped,.*does not divide'
expect_match out/results.csv '^sum,vliw4,,,auto,[0-9]+,.*,pass,1,4,.*output on urisc'
expect_match out/plots/mine.svg 'Multiplier latency'
expect_match out/explanations/"$(column out/results.csv explanation | cut -d ' ' -f 1)" 'scale'
IFS=, read -r _ fast _ < <(sed -n 2p out/plots/mine.csv)
IFS=, read -r _ slow _ < <(sed -n 3p out/plots/mine.csv)
((fast < slow)) || fail "a slower multiplier took $slow cycles, and a faster one $fast"

# A header that only the compiler knows of decides whether a result still holds.
again() { bench sweep out/repeat.ini --out out --no-plots 2>&1; }
expect_match <(again) ' 0 run and 9 reused'
echo '#define FACTOR 5' >'my work/factor.h'
expect_match <(again) ' 9 run and 0 reused'

refused() {
    sed "$1" 'my work/study.ini' >'my work/bad.ini'
    expect_error 2 "$2" bench sweep 'my work/bad.ini' --out none
}
refused 's/^machine/machin/' "bad.ini:4: error: \[sweep\] has no key 'machin'; did you mean 'machine'"
refused 's/= vliw4/= vliw5/' "bad.ini:4: error: .*did you mean 'vliw4'"
refused 's/^wg.*/method = auto, wvf/' "bad.ini:5: error: .*did you mean 'wfv'"
refused 's/^mul.latency/mul.latancy/' "bad.ini:8: error: .*did you mean 'latency'"
refused 's/1, 8/1, 80/' 'bad.ini:8: error: latency must be a number from 1 to 64'
refused 's/^n = /nn = /' "bad.ini:11: error: .*has no parameter 'nn'"
refused 's/sum.c/sun.c/' 'bad.ini:14: error: there is no file'
refused 's/^y = cycles/y = cycle/' "bad.ini:20: error: .*did you mean 'cycles'"
refused 's/^title.*/version = 2/' 'bad.ini:2: error: format version 2 needs a newer'
slotwise machines vliw4 | sed '/^\[mul\]/{n;s/.*/slots = 7/}' >impossible.ini
expect_error 2 'impossible.ini:[0-9]+: error: \[mul\] uses slot 7' \
    bench sweep cldemo --machine impossible.ini --out none
[[ ! -e none ]] || fail "a refused sweep made its folder"

# A parameter that only some benchmarks have does not apply to the others.
bench sweep cldemo life --param n=16 --machine urisc --no-plots --out some
expect_match some/results.csv '^life,.*,skipped,16,'
expect_match some/results.csv '^cldemo,.*,pass,16,'

# A label names what ran, whatever files lie about and whatever a copied machine still calls itself.
echo 'my own program' >cldemo
slotwise machines urisc --set load.latency=5 >slower.ini
bench sweep cldemo --param n=16 --machine urisc --no-baseline --no-plots --out namesake
bench compare some namesake --threshold 0
bench sweep cldemo --param n=16 --machine slower.ini --no-baseline --no-plots --out copied
expect_output slower column copied/results.csv machine
rm cldemo

# A heuristic's constant is an axis. It reaches the compiler, and leaves the baseline alone.
bench sweep power4 --param n=256 --heuristic plan-gain=0,0.9 --disable try-plans --no-plots --out tuned
expect_output '0 0.9' column tuned/results.csv heuristic.plan-gain
expect_equal "$(row_count tuned/baseline.csv)" 1 "the number of baseline runs"
read -r eager timid <<<"$(column tuned/results.csv cycles)"
((eager < timid)) || fail "a plan that must save 90% took $timid cycles, and the best one $eager"
expect_error 0 ' 0 run and 3 reused' bench sweep tuned/repeat.ini --out tuned
expect_match tuned/plots/cycles-by-plan-gain.csv "^0.9,$timid"
expect_error 2 "did you mean 'plan-gain'" bench sweep power4 --heuristic plan-gian=0 --out none
expect_error 2 'plan-gain.* 0 to 0.9' bench sweep power4 --heuristic plan-gain=0,2 --out none

# `each` stands for every switch, and for no pass that is needed.
printf '%s\n' '[sweep]' 'benchmarks = cldemo' 'disable = Each' 'fraction = 50' >each.ini
bench sweep each.ini --param n=16 --no-baseline --no-plots --no-explain --out each
expect_match each/repeat.ini '^disable = none, inline, .* repair, .* respill'
expect_no_match each/repeat.ini ' launcher,'

bench campaign cldemo --param n=64 --count 6 --seed 40 --out campaign
expect_equal "$(grep -c '^cldemo,random-4[0-5],.*,pass,' campaign/results.csv)" 6
