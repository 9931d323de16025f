# The end of a hardware loop reaches as far as a branch. A longer loop is left by `exitloop`, and
# repeated by a jump.
source "$(dirname "$0")/../../harness/checks.sh"

# loop_end STORES: the mark that ends a loop of that many words, which have 20 bytes each.
loop_end() {
    {
        echo 'void clear(volatile int *word, int count) {'
        echo '#pragma clang loop unroll(disable)'
        echo 'for (int i = 0; i < count; i++) {'
        seq "$1" | sed 's/.*/*word = 0;/'
        echo '}}'
    } >far.c
    slotwise cc -O1 --machine vliw4 --set predication=yes --set hardware_loops=1 --sched none \
        -c far.c -o far.o
    slotwise objdump far.o | grep -Eow 'endloop|exitloop'
}

within=$(loop_end 1638)
expect_equal "$within" endloop "the end of a loop of 32760 bytes"
beyond=$(loop_end 1639)
expect_equal "$beyond" exitloop "the end of a loop of 32780 bytes"
