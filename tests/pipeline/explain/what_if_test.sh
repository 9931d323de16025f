# --what-if ranks gains that are those of real runs, and touches nothing.
source "$(dirname "$0")/helpers.sh"

cycles_with() { sed -nE "s/^ *([0-9]+) .*  $1.*/\1/p" gains.txt; }
best_change() { grep -A 1 '  no change$' gains.txt | tail -n 1 | cut -c 22-; }

launch_file mul
options=(mul.ini --machine urisc --set slots=3 --set mul.slots=0 --set mul.latency=2 --disable unroll-loops
    --disable widen)
slotwise explain "${options[@]}" --what-if >gains.txt
expect_equal "$(best_change | cut -d ' ' -f -3)" 'another mul unit' "the best change"
slot=$(best_change | tr -dc 0-9)
expect_equal "$(cycles_with 'another mul unit')" \
    "$(slotwise run "${options[@]}" --set "mul.slots=0 $slot" -q --stats - | jq .cycles)" "its cycles"
expect_equal "$(cycles_with 'no change')" "$(head -n 1 gains.txt | cut -d ' ' -f 1)" "the unchanged cycles"

# A program is compiled again from the IR that it carries, and only its first run reaches the host.
cat >chain.c <<'C'
#include <unistd.h>
int from[300], to[300], where[300];
__attribute__((noinline)) void chain(int *out, const int *in, const int *places, int count)
{
    for (int i = 1; i < count; i++)
        out[i] = in[places[i]] * 77 + 1;
}
int main(int argc, char **argv)
{
    char count = 0;
    read(0, &count, 1);
    for (int i = 1; i < 300; i++)
        where[i] = i - 1;
    chain(to, argc > 1 ? to : from, where, 3 * count);
    return write(1, &to[200], 1) != 1;
}
C
slotwise cc -O2 --machine urisc --set load.latency=2 --set mul.latency=4 --set slots=2 --disable unroll-loops \
    -fno-vectorize chain.c -o chain.elf
slotwise explain chain.elf --what-if <<<d >gains.txt 2>output.txt
expect_equal "$(wc -c <output.txt)" 1 "the bytes that it wrote"
expect_equal "$(cycles_with 'no change')" "$(head -n 1 gains.txt | cut -d ' ' -f 1)" "the unchanged cycles"
expect_equal "$(best_change)" 'no aliasing' "the best change"

# Here the arrays are one, and a figure for code that ignores that would be false.
slotwise explain chain.elf --what-if -- same <<<d >gains.txt 2>output.txt
expect_match gains.txt '^ +- +no aliasing.*: the results change'

slotwise cc -O2 -s chain.c -o stripped.elf
expect_error 2 'stripped.elf: error: --what-if .*carries no IR' slotwise explain stripped.elf --what-if
expect_error 2 'is a manycore' slotwise explain mul.ini --machine metal --what-if
expect_error 2 'needs --explain' slotwise exec --what-if -- true

# A host program runs once. Its launches are captured, run again, and then removed.
cc "$SLOTWISE_SOURCE/tests/released/scale_host.c" -lOpenCL -o host
mkdir temporary
TMPDIR=$PWD/temporary slotwise exec -q --machine urisc --disable unroll-loops --explain gains.txt --what-if -- \
    ./host save "$SLOTWISE_SOURCE/tests/released/063d286/scale.cl" scale.bin >output.txt
expect_equal "$(wc -l <output.txt)" 1 "the lines that it printed"
expect_match gains.txt '^what would help 1 captured launch,'
expect_equal "$(cycles_with 'no change')" "$(head -n 1 gains.txt | cut -d ' ' -f 1)" "the unchanged cycles"
expect_match gains.txt '^ +[0-9]+ +[2-4]\.[0-9]+x  more lanes'
expect_equal "$(ls temporary)" "" "what is left behind"
