# The set `dsp` is right with packed lanes, and gains what it should.
source "$(dirname "$0")/../../harness/checks.sh"

slotwise sweep dsp --machine vliw4-simd --set packed=no,yes --no-baseline --no-plots --jobs 1 \
    --out dsp >tables.txt
expect_equal "$(grep -c ',pass,' dsp/results.csv)" 22 "the number of checked runs"

# Each benchmark's cycles with the option, and their geometric mean, as percentages of those without.
awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
         { cycles[$1, $column["set.packed"]] = $column["cycles"]; names[$1] }
         END { for (name in names) { share = cycles[name, "yes"] / cycles[name, "no"]
                                     print name, int(100 * share); sum += log(share); count++ }
               print "mean", int(100 * exp(sum / count)) }' dsp/results.csv >shares.txt
while read -r name share; do
    expect_at_most "$share" 102 "the share of $name"
done <shares.txt
expect_at_most "$(sed -n 's/^mean //p' shares.txt)" 42 "the mean share"
