#!/usr/bin/env bash
# Guards and speculative loads are used where they pay, and change no result.
source "$(dirname "$0")/../../harness/checks.sh"

cat >program.c <<'SOURCE'
enum { COUNT = 500 };
char text[COUNT + 1];
int values[COUNT], flags[COUNT], *volatile nowhere;

__attribute__((noinline)) int length(const char *start)
{
    const char *end = start;
    while (*end && *end != '\n')
        end++;
    return end - start;
}

__attribute__((noinline)) int sum_of_chosen(int sum)
{
    for (int i = 0; i < COUNT; i++)
        sum = flags[i] ? values[i] - sum : sum;
    return sum;
}

// If-conversion leaves a volatile access alone.
__attribute__((noinline)) void mark(volatile int *place, int count)
{
    for (int value = 0; value < count; value++) {
        if (flags[value])
            *place = value;
        else
            ((volatile short *)place)[2] = -value;
    }
}

int main(void)
{
    int marks[2] = {0, 0};
    for (int i = 0; i < COUNT; i++)
        text[i] = 'a', values[i] = i * 7, flags[i] = i % 3;
    mark(marks, length(text));
    if (marks[0] != COUNT - 1 || (short)marks[1] != 2 - COUNT)
        return 1;
#ifdef FAULT
    return *nowhere;
#endif
    return sum_of_chosen(5) != 2326;
}
SOURCE

# code FUNCTION SETTING...: runs the program on such a vliw4, and prints the function's words.
code() {
    slotwise cc -O2 --machine vliw4 "${@:2}" program.c -o program.elf
    slotwise run --quiet program.elf
    slotwise objdump program.elf | sed -n "/^$1:/,/^\$/p"
}

code length --set speculative_loads=yes >speculative.s
expect_match speculative.s '\blbu?s '
code length --set speculative_loads=yes --disable speculate-loads >plain.s
expect_no_match plain.s '\blbu?s '

code sum_of_chosen --set predication=yes >guarded.s
expect_match guarded.s '\(!?r[0-9]+\) sub'

code mark --set predication=yes --set branch.penalty=3 >hyperblock.s
expect_match hyperblock.s '\(!?r[0-9]+\) sw'
expect_match hyperblock.s '\(!?r[0-9]+\) sh'

# A load that passes no branch faults as ever.
slotwise cc -O2 -DFAULT --machine vliw4 --set speculative_loads=yes program.c -o fault.elf
expect_error 1 'bad address' slotwise run fault.elf
