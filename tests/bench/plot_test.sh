# Tables and figures, from results whose every figure is known.
source "$(dirname "$0")/helpers.sh"

mkdir known
cat >known/results.csv <<'CSV'
bench,machine,wg,method,sched,cycles,words,ops,occupancy,check,code_size,slot_ops,format
a,fast,1,auto,list,4000,4000,6000,0.75,pass,100,4000 2000,1
a,fast,1,auto,sms,2000,2000,3000,0.75,pass,300,2000 1000,1
a,fast,8,auto,list,1000,1000,1500,0.75,pass,400,1000 500,1
a,fast,8,auto,sms,500,500,500,0.5,pass,200,400 100,1
b,fast,1,auto,list,16000,16000,16000,0.5,pass,100,8000 8000,1
b,fast,1,auto,sms,,,,,fail,,,1
b,fast,8,auto,list,9000,9000,9000,0.5,pass,400,4500 4500,1
b,fast,8,auto,sms,8000,8000,4000,0.25,pass,200,4000 0,1
CSV
cat >known/baseline.csv <<'CSV'
bench,machine,wg,method,sched,cycles,check
a,urisc,1,auto,auto,9000,pass
a,urisc,8,auto,auto,4000,pass
b,urisc,1,auto,auto,16000,pass
b,urisc,8,auto,auto,32000,pass
CSV
cat >known/loops.csv <<'CSV'
bench,machine,wg,method,sched,id,ii,res_mii,rec_mii,spills,optimal,cycles
a,fast,8,auto,list,l,,4,1,0,false,900
a,fast,8,auto,sms,l,4,4,1,0,true,400
b,fast,8,auto,sms,l,12,2,3,1,false,7000
CSV
table() { bench plot "$@" --format csv 2>/dev/null | xargs; }

expect_output "bench,speedup a,8.000000 b,2.000000 geomean,4.000000" table known --x bench
expect_output "bench,occupancy a,0.500000 b,0.250000 mean,0.375000" table known --y occupancy
sed '3s/auto,sms/Auto,SMS/' known/results.csv >retyped.csv
expect_output "$(table known --x sched --series method --y cycles)" \
    eval "table retyped.csv --x sched --series method --y cycles | sed s/SMS/sms/"
# A mean that would lack a benchmark is left empty.
expect_output "wg,list,sms 1,8000, 8,3000,2000" table known --x wg --series sched --y cycles
expect_output "bench,wg=8 a,4.000000 b,1.777778 geomean,2.666667" \
    table known --series wg --where 'sched=list' --where 'wg!=1' --baseline wg=1
expect_output "bench,slot 0,slot 1 a,0.800000,0.200000 b,0.500000,0.000000 mean,0.650000,0.100000" \
    table known --kind slots
expect_match <(table known --kind loops) ' fast,sms,2,2,0.500000,0.500000,2.000000,1,,,,,$'
expect_output "configuration,code_size,cycles auto, fast, wg=1, list,100,4000 auto, fast, wg=8, sms,200,500" \
    table known --kind pareto --where bench=a

expect_output "configuration,ops,words auto, fast, wg=8, sms,500,500" \
    table known --kind pareto --where bench=a --x ops --y words
expect_output "configuration,code_size,cycles auto, wg=8,200,500" \
    table known --kind pareto --where bench=a --x wg
expect_match <(table known --kind pareto --where bench=a --series wg,sched) ' wg=8, sms, fast,200,500$'

# No option is accepted and ignored. In a stored file such a key draws a warning.
for unused in 'table --x-title t' 'pareto --baseline wg=1' 'slots --y ops' 'slots --baseline wg=1' \
    'ii --x wg' 'ii --y ops' 'ii --baseline wg=1' 'loops --series wg' 'loops --y ops' 'loops --baseline wg=1'; do
    read -r kind option value <<<"$unused"
    expect_error 2 "^$option: error: the kind '$kind'" bench plot known --kind "$kind" "$option" "$value"
done
expect_error 2 'figure only' bench plot known --kind ii --format csv
expect_error 0 '^--out: warning: it has no effect' bench plot known --format text --out nowhere
cp -r known stored
printf '[plot mine]\nkind = loops\ny = ops\n' >stored/repeat.ini
expect_error 0 "repeat.ini:3: warning: 'y' has no effect" bench plot stored --format csv
cmp stored/plots/loops.csv stored/plots/mine.csv

bench plot known >tables.txt
expect_match tables.txt '^Speedup over the best scalar code \(urisc, method auto'
expect_match tables.txt '^b +16,000 +8,000$'
expect_match known/plots/speedup.md '^\| \*\*geomean\*\* \| \*\*4.00\*\* \|$'
expect_match known/plots/occupancy.tex '^a +& +50.0\\% \\\\$'
for figure in speedup speedup-by-wg occupancy schedulers slots-fast ii pareto; do
    expect_match <(file -b known/plots/$figure.png) '^PNG image data, 1020 x'
    expect_match <(file -b known/plots/$figure.pdf) '^PDF document'
    expect_match known/plots/$figure.svg '</svg>'
done
expect_match known/plots/speedup.dat '^2 4 # geomean$'
expect_match known/plots/ii.dat '^3 12$'

# Numbers on an axis do not run into each other.
echo bench,machine,wg,method,sched,cycles,check >crowded.csv
printf 'a,fast,%d,auto,sms,100,pass\n' 1 2 3 50 99 >>crowded.csv
bench plot crowded.csv --x wg --y cycles --name crowded --format svg
expect_equal "$(grep -v ytics plots/crowded.gp | grep -oE "'[0-9]+' [0-9]+" | cut -d ' ' -f 2 | xargs)" "1 50 99" "the tics"

# An edited script is kept, and draws the new figure.
sed -i 's/Speedup over best scalar/My own label/' known/plots/speedup.gp
bench plot known --name speedup --format svg
expect_match known/plots/speedup.svg 'My own label'

# The same results as spreadsheets save them.
usual() { bench plot "$1" --format text; }
resaved() {
    rm -rf saved
    mkdir saved
    for file in results baseline loops; do "$@" <known/$file.csv >saved/$file.csv; done
    usual saved | cmp tables.txt - || fail "the tables differ after: $*"
}
resaved sed -E '1s/^/\xef\xbb\xbf/; s/$/\r/'
resaved sed -E 's/,/;/g; s/\./,/g; s/;([0-9]+)(000);/;\1.\2;/; 1i sep=;'
resaved sed -E 's/,/\t/g; s/0\.75/75%/; s/0\.5\t/50.0 %\t/; 1s/.*/\U&/; s/(true|false)/\U\1/'
resaved sed -E 's/[^,]*/"&"/g; s/"([0-9]+)000"/"\1,000.00"/; s/"8"/"8.00"/; 1i My results,,,\n,,,' 
resaved sed -E 's/,16000,/,1.6E+04,/; s/$/,,/; $a ,,,,'
resaved awk -F, -v OFS=, '{ first = $1; $1 = $6; $6 = first; print $0, NR == 1 ? "notes" : "" }'

damaged() {
    rm -rf saved
    cp -r known saved
    sed -Ei "$1" saved/results.csv
    expect_error 2 "$2" bench plot saved
}
damaged '3s/2000/2k/' "results.csv:3: error: cycles must be a whole number, not '2k'"
damaged '3s/,2000,/,"2,00",/' "results.csv:3: error: cycles must be a whole number"
damaged '4s/,1$//' 'results.csv:4: error: this row has 12 cells, but the header on line 1 has 13'
damaged '2s/,1$/,2/' 'results.csv:2: error: format version 2 needs a newer Slotwise'
damaged '1s/cycles/time/' "results.csv:1: error: the column 'cycles' is missing"
damaged '9s/^/"/' 'results.csv:9: error: a quote is left open'
damaged '3s/^/\xe9/' 'results.csv:3: error: the byte 0xE9 is not UTF-8'
expect_error 2 "--x: error: the sweep has no axis 'machin'; did you mean 'machine'" bench plot known --x machin
expect_error 2 "no run has sched 'smss'; did you mean 'sms'" bench plot known --where sched=smss
expect_error 2 "did you mean 'cycles'" bench plot known --y cycels
expect_error 2 'cannot name files' bench plot known --name ../up
