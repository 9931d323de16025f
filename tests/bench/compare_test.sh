source "$(dirname "$0")/helpers.sh"

# results FILE SCHED CYCLES-OF-A CYCLES-OF-B [CHECK-OF-B]
results() {
    printf 'bench,machine,wg,method,sched,cycles,check\na,m,8,auto,%s,%s,pass\nb,m,8,auto,%s,%s,%s\n' \
        "$2" "$3" "$2" "$4" "${5:-pass}" >"$1"
}
results old.csv list 100 1000
results edge.csv list 102 500
results worse.csv list 103 500
results broken.csv list 100 '' error
results other.csv sms 50 250

bench compare old.csv edge.csv --threshold 2 >output.txt
expect_match output.txt '^a +100 +102 +\+2.00% +pass$'
expect_match output.txt '^geomean +2 +316 +226 +-28.59% +-50.00% +\+2.00%$'
expect_error 1 '^1 of 2 runs got more than 2% worse' bench compare old.csv worse.csv --threshold 2
bench compare old.csv worse.csv --threshold 2 --where bench=b >/dev/null
bench compare old.csv worse.csv >/dev/null
expect_error 1 '^1 of 2 runs no longer give figures' bench compare old.csv broken.csv --threshold 50
expect_match stdout.txt 'pass -> error'
bench compare broken.csv old.csv --threshold 0 >/dev/null

bench compare old.csv other.csv --format markdown >output.txt
expect_match output.txt 'Changed: sched list -&gt; sms'
expect_output $'bench,before,after,change,check\na,100,50,-0.500000,pass\nb,1000,250,-0.750000,pass' \
    bench compare old.csv other.csv --format csv

sed 's/^[ab],/x&/' old.csv >unrelated.csv
expect_error 2 'have no run in common' bench compare old.csv unrelated.csv --threshold 2
expect_error 2 'not a percentage' bench compare old.csv edge.csv --threshold two
