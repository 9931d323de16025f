# Rows, their order, reuse, and runs that go wrong.
source "$(dirname "$0")/helpers.sh"

axes=(cldemo life --machine urisc,vliw4-simd --wg 2,5,8)
sweep "${axes[@]}" --jobs 1 --out one
expect_match one/results.csv '^bench,machine,wg,method,sched,cycles,words,ops,occupancy,check,'
expect_match one/results.csv '^life,vliw4-simd,2,auto,auto,4500,4500,9000,0.500000,pass,'
expect_match one/results.csv '^life,urisc,5,auto,auto,,,,,skipped,.*5 does not divide'
expect_match one/baseline.csv '^cldemo,urisc,8,auto,auto,81000,'
expect_match one/loops.csv '^life,vliw4-simd,8,auto,auto,main.0,3,4,4,4,1,2,5,0,false,3375,,,,,,,,short trips$'
expect_equal "$(row_count one/results.csv)" 12
expect_equal "$(runs_made)" 8 "the number of runs, which the baseline shares"

sweep "${axes[@]}" --jobs 7 --out seven
for file in results.csv baseline.csv loops.csv sweep.json repeat.ini; do
    cmp one/$file seven/$file
done
sweep one/repeat.ini --out repeated
cmp one/results.csv repeated/results.csv

# The same again runs nothing; a wider sweep runs only what is new; a narrower one is refused.
sweep "${axes[@]}" --out one
expect_equal "$(runs_made)" 0
sweep "${axes[@]}" --wg 16 --out one
expect_equal "$(runs_made)" 4
[[ ! -e one/previous ]] || fail "results that still hold were set aside"
cp one/results.csv wide.csv
expect_error 2 'one: error: it holds 8 runs that this sweep does not include' \
    sweep life --machine urisc,vliw4-simd --wg 2,5,8,16 --out one
cmp wide.csv one/results.csv
sweep life --wg 2 --out one --overwrite
expect_equal "$(runs_made)" 0
cmp wide.csv one/previous/1/results.csv
sweep life --wg 2 --out one --fresh
expect_equal "$(runs_made)" 2

# Results from elsewhere, and a user's notes in ours, are never overwritten.
mkdir foreign
echo precious >foreign/results.csv
expect_error 2 "holds 'results.csv' from elsewhere" sweep life --out foreign
expect_output precious cat foreign/results.csv
echo 'my note' >>seven/results.csv
sweep "${axes[@]}" --out seven
expect_match seven/previous/1/results.csv 'my note'

# A changed launch file or machine file is run again, and nothing else is.
printf '[launch]\n' >mine.ini
printf '[machine]\nname = wide\n' >machine.ini
files=(mine.ini cldemo --machine urisc,machine.ini --out files)
sweep "${files[@]}"
expect_match files/results.csv '^mine,wide,8,'
expect_match files/sweep.json '"text": "\[machine\]\\nname = wide'
touch files/report.html
echo '; edited' >>mine.ini
sweep "${files[@]}"
[[ ! -e files/report.html && -e files/previous/1/report.html ]] || fail "an outdated report stayed"
expect_equal "$(cut -d' ' -f1 "$RUN_LOG" | uniq -c | xargs)" "2 $PWD/mine.ini"
echo 'lanes = 8' >>machine.ini
sweep "${files[@]}"
expect_equal "$(cut -d' ' -f2 "$RUN_LOG" | uniq -c | xargs)" "2 $PWD/machine.ini"

for word in crash wrong; do printf '[launch]\n; %s\n' $word >$word.ini; done
expect_error 1 '1 passed, 1 wrong, 1 failed' sweep crash.ini wrong.ini life --no-baseline --out bad
expect_match bad/results.csv '^crash,vliw4-simd,,auto,auto,,,,,error,.*signal 11'
expect_match bad/results.csv '^wrong,vliw4-simd,8,auto,auto,,,,,fail,.*element 3 is 5, expected 7'
expect_error 1 '2 run and 1 reused' sweep crash.ini wrong.ini life --no-baseline --out bad
printf '[launch]\n; hang\n' >hang.ini
expect_error 1 '1 timed out' sweep hang.ini --timeout 1 --no-baseline --out hung
expect_match hung/results.csv ',timeout,.*stopped after 1 s'

sweep life --set mul.latency=1..3 --set 'load.slots=2 3,1 2 3' --out keys
expect_match keys/results.csv ',check,set.mul.latency,set.load.slots,'
expect_match keys/results.csv '^life,vliw4-simd,8,auto,auto,3378,.*,pass,3,1 2 3,'
sweep demo --wg 1,2,4,8 --fraction 4 --no-baseline --out quarter
expect_equal "$(cut -d, -f1,3 quarter/results.csv | xargs)" \
    "bench,wg cldemo,1 power4,8 arithm,4 dot_product,2"

# Every axis has a title.
sweep life --opt 1,2 --disable none,unroll --heuristic some=1,2 --out titles
for axis in 'opt:Optimization level' 'disable:Disabled pass' some:Some; do
    bench plot titles --x "${axis%:*}" --format svg --name figure
    expect_match titles/plots/figure.gp "xlabel .${axis#*:}"
done

# What would change no run is pointed out, and what no row would show is refused.
touch plain.c
printf '[sweep]\nbenchmarks = life\n[params life]\nn = 1\n[params]\nn = 2\n' >twice.ini
expect_error 0 "warning: 'wg' has no effect" sweep plain.c --wg 2,4 --out plain
expect_error 0 "warning: 'method' has no effect" sweep plain.c --method wfv --out plain
expect_error 0 "warning: 'baseline_wg' has no effect" sweep life --baseline-wg 2 --no-baseline --out alone
expect_error 0 'warning: n=1 under \[params life\] has no effect' sweep twice.ini --out twice
expect_error 2 'ignore-output is for C programs' sweep life --ignore-output --out none
expect_error 2 'no row would show --sched' sweep plain.c --cflags=--sched=list --out none

expect_error 2 "did you mean 'cldemo'" sweep cldemmo --out none
expect_error 2 'with --out DIR' sweep life
expect_error 2 'limit is 1000000' sweep all --set a=1..300 --set b=1..300 --out none
[[ ! -e none ]] || fail "a refused sweep made its folder"
