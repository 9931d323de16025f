# What the page holds for each kind of run, and what --html and --versus refuse.
source "$(dirname "$0")/../../harness/checks.sh"
cp "$HERE"/horner.{cl,ini} .

# query PAGE FILTER: over the data of the page's first run.
query() { sed -n '/^<script id="runs"/{n;p}' "$1" | jq -r ".[0] | $2"; }
SIDES='[.listings[].isWidened] | unique | join(" ")'
ALL_CYCLES='[.answer.cycles, ([.answer.shares[][1]] | add), .countedCycles, ([.places[][2]] | add | round)] | unique | length'

# The cycles of all launches are counted, and the page changes no figure.
slotwise run life --param size=16 -q --stats plain.json
slotwise run life --param size=16 -q --stats paged.json --html steps.html
cmp plain.json paged.json
expect_equal "$(jq '.launch_count > 1' plain.json)" true "whether there are several launches"
expect_equal "$(query steps.html "$ALL_CYCLES")" 1 "the number of different totals"

for machine in urisc 'vliw4-simd --set stop_bits=yes' 'vliw4-simd --sched llvm' \
    'vliw4-simd --set hardware_loops=1 --set rotating_registers=yes --set predication=yes'; do
    slotwise run horner.ini --method wfv --disable interleave --machine $machine -q --html kernel.html
    expect_equal "$(query kernel.html "$ALL_CYCLES")" 1 "the number of different totals on $machine"
    expect_equal "$(query kernel.html '.loops[0].ops | length > 2')" true "whether $machine has a loop"
done
expect_equal "$(query kernel.html .loops[0].isFromWords)" false "whether a hardware loop has lost its schedule"

slotwise run horner.ini --method plain -q --html plain.html
slotwise run horner.ini --method plain -q --html again.html
cmp plain.html again.html
expect_equal "$(query plain.html "$SIDES")" false "the sides of the IR"
slotwise run horner.ini --method loops -q --html loops.html
expect_equal "$(query loops.html "$SIDES")" "false true" "the sides of the IR"
cat >scale.c <<'C'
int in[64], out[64];
int main(int argc, char **argv)
{
    for (int i = 0; i < 64; i++)
        out[i] = in[i] * (argc + 2);
}
C
slotwise cc -O2 -g scale.c -o scale.elf
slotwise run scale.elf -q --html c.html
expect_equal "$(query c.html "$SIDES")" "false true" "the sides of a C program's IR"
expect_equal "$(query c.html '[.listings[].lines[] | select(.[1] > 0)[2]] | unique | .[-2:] | join(" ")')" "2 3" "its shapes"

# Each run of a program gets the same input, or none is shown.
cat >count.c <<'C'
#include <stdio.h>
int main(void) { int sum = 0; for (int c; (c = getchar()) != EOF;) sum += c; printf("sum %d\n", sum); }
C
seq 100 >input.txt
slotwise explain count.c --html - --versus '--machine vliw4-simd' <input.txt >count.html 2>sums.txt
expect_equal "$(head -n 1 count.html)" '<!DOCTYPE html>' "the first line of standard output"
expect_equal "$(uniq -c sums.txt | xargs)" '2 sum 11117' "what the runs printed"
expect_error 2 'the same standard input' slotwise explain count.c --html x.html --versus '--opt 1' < <(seq 100)

expect_error 2 'would overwrite this input' slotwise explain horner.ini --html horner.cl
cmp horner.cl "$HERE/horner.cl"
cp horner.ini other.ini
expect_error 2 'would overwrite this input' slotwise explain horner.ini --html other.ini --versus other.ini
expect_error 2 'needs --html' slotwise explain horner.ini --versus '--sched list'
expect_error 2 "did you mean '--sched'" slotwise explain horner.ini --html x.html --versus '--shed list'
expect_error 2 'quotation mark' slotwise explain horner.ini --html x.html --versus "--set 'a"
expect_error 2 "the run with '--machine nothing' failed" \
    slotwise explain horner.ini --html x.html --versus '--machine nothing'
expect_error 1 "Graphviz's 'dot'" env PATH="$SLOTWISE_BUILD/bin" slotwise run horner.ini -q --html x.html
[[ ! -e x.html ]] || fail "a failed run left a page"
