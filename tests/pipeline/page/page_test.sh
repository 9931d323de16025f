# The page of `explain --html` in a browser: its figures are the run's, its views are linked and take
# the keyboard, its diagrams can be saved, and users' text stays text.
source "$(dirname "$0")/../../harness/checks.sh"
source "$HERE/../../harness/browser.sh"

finding() { sed -n "s/^$1=//p" found.txt; }
expect_finding() { expect_equal "$(finding "$1")" "$2" "the finding '$1'"; }
# The findings are themselves printed as HTML.
shown() { sed 's/[<>]/|/g; s/&/\&amp;/g' <<<"$1"; }
drive() {
    browse "$1" "$HERE/driver.js" "$HERE/$2" >found.txt
    expect_match found.txt '^done$'
    expect_no_match found.txt '^error='
}
LISTINGS='Source,IR before widening,IR after widening,Words'
DIAGRAMS='Overlapped iterations,Modulo reservation table,Register lifetimes,Dependence graph'

# A kernel whose loop is a recurrence of a multiplication and an addition.
kernel=("$HERE/horner.ini" --method wfv --disable unroll-loops,interleave)
slotwise explain "${kernel[@]}" --stats first.json --html kernel.html --versus '--sched list --set mul.latency=5' >answer.txt
slotwise run "${kernel[@]}" --sched list --set mul.latency=5 -q --stats second.json
expect_no_match kernel.html '(src|href)="[^d#]|url\(|@import|https?://[^w]' "the page needs something else"
expect_no_match kernel.html "$HERE" "the page names a folder"
drive kernel.html kernel.js

expect_finding cycles "$(jq .cycles first.json) $(jq .cycles second.json)"
expect_finding 'line cycles' "$(jq .cycles first.json)"
expect_finding division "$(sed -nE 's/^ +([0-9]+) +[0-9.]+%  .*/\1/p' answer.txt | xargs)"
expect_match found.txt '^cause=.*horner.cl:7recurrence: '
expect_match found.txt '^names=A: .*interleave \| B: .*interleave --sched list --set mul.latency=5$'
expect_finding loop "$(jq -r '.loops | max_by(.cycles) | "\(.ii) \(.res_mii) \(.rec_mii) \(.stages) 4"' first.json)"
expect_match found.txt '^other loop=.*Not pipelined'
expect_match found.txt '^other critical=The critical cycle takes 6 cycles over 1 iteration.*likeliest path'
expect_finding 'from other graph' "Words,$DIAGRAMS"
expect_finding figures "$DIAGRAMS"
expect_match found.txt '^phases=prologue\|kernel, II = 4\|kernel, II = 4'
expect_finding collisions 0
expect_match found.txt '^table=.*vmul'
expect_finding table "$(finding words)"
expect_match found.txt '^critical=The critical cycle takes 4 cycles over 1 iteration, so no II below 4'
expect_finding 'critical ops' vadd,vmul
expect_match found.txt '^peak=scalar results: at most 1 live'

expect_finding badges uniform,strided,varying,varying
expect_finding 'from source' "$LISTINGS,$LISTINGS,$DIAGRAMS,$DIAGRAMS"
expect_finding 'from IR' 'sum = sum * x + i;'
expect_finding 'from graph' "Words,$DIAGRAMS"
expect_finding 'from words' "Words,$DIAGRAMS"
expect_match found.txt '^multiply=vmul .* waited for the result of “vadd [^”]*” of the iteration before, which takes 1 cycle\..*horner.cl:8'
expect_match found.txt '^addition=vadd .* waited for the result of “vmul [^”]*”, which takes 3 cycles\.'
expect_finding awaited vadd
expect_finding 'at rest' 0

expect_finding keyboard "$LISTINGS,$DIAGRAMS"
expect_finding visited 4
expect_finding followed true
expect_finding 'after escape' 0

# Distances in CIELAB, where 2.3 is just noticeable. The last pair is a red and a green.
read -r units patterns red_and_green < <(finding distances)
((units >= 10 && patterns >= 20 && red_and_green < 10)) || fail "the colours are $(finding distances) apart"

finding saved >saved.txt
for diagram in cycles iterations reservations lifetimes graph; do
    sed -n "s/^horner.ini-A.*-$diagram.svg //p" saved.txt | base64 -d >"$diagram.svg"
    rsvg-convert "$diagram.svg" -o "$diagram.png"
    expect_no_match "$diagram.svg" 'class=' "a saved diagram would need the page's style"
done
expect_match reservations.svg '>vmul v'

# A C program, with a loop of over 1,000 operations and one with a call.
name='<img src=x onerror=injected=1>&amp;'
markup='/* </script><script>injected = 1</script><!-- <marquee> &lt; */'
{
    printf '\xef\xbb\xbf%s\r\n' "$markup"
    printf '// \xff\x01\r\nunsigned in[512], out[256];\n'
    echo '__attribute__((noinline)) void odd(int i) __asm__("a<b>&c");'
    echo 'void odd(int i) { out[i] ^= 1; }'
    echo 'int main(int argc, char **argv) {'
    echo '    for (int i = 0; i < 100 + argc; i++) {'
    echo '        unsigned a = in[i], b = a + 1, c = a ^ 5;'
    for k in {1..112}; do
        echo "        a = a * 3 + (b ^ in[i + $k]); b = (b >> 1) + (c & $k); c ^= a + $k;"
    done
    echo '        out[i] = a + b + c; }'
    echo '    for (int i = 0; i < 200 + argc; i++) if (in[i] != 7) odd(i);'
    echo '    return 0; }'
} >"$name.c"
slotwise cc -O2 -g --machine vliw4 --sched ims "$name.c" -o "$name.elf"
slotwise run "$name.elf" -q --html program.html
drive program.html program.js
expect_finding injected 'undefined 0'
expect_finding title "$(shown "$name").elf on vliw4"
expect_finding heading "$(shown "$name").c"
expect_finding source "$(shown "$markup")"
read -r operations drawn < <(finding operations)
((operations >= 1000)) || fail "the loop has only $operations operations"
expect_equal "$drawn" "$operations" "the number of nodes in the graph"
expect_at_most "$(finding elements)" $((60 * operations)) "the number of elements"
expect_finding keyboard "Source,IR,Words,$DIAGRAMS"
expect_finding chosen false,true
expect_match found.txt '^second loop=.*\.c:122: .*Not pipelined'
expect_match found.txt '^call=call a\|b\|&amp;c '
expect_finding 'from table' "Words,$DIAGRAMS"
expect_match found.txt '^saved=.*;call a\|b\|&amp;c;'
