# The command line as a whole: help, wrong usage, and the small commands.
source "$(dirname "$0")/../../harness/checks.sh"

slotwise --version >version.txt
expect_match version.txt '^slotwise [0-9]+\.[0-9]+\.[0-9]+$'
commands=$(slotwise --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
expect_match <(echo "$commands") '^run$'
for command in $commands; do
    slotwise "$command" --help >help.txt
    expect_match help.txt "^Usage: slotwise $command"
    expect_match help.txt '^Examples:'
done

expect_error 2 'Usage: slotwise COMMAND' slotwise
expect_error 2 "unknown command 'rnu'; did you mean 'run'" slotwise rnu
expect_error 2 "no option '--mahcine'; did you mean '--machine'" slotwise run cldemo --mahcine=urisc
expect_error 2 '--stats needs a value' slotwise run cldemo --stats --wg 8
expect_error 2 '--dry-run takes no value' slotwise run cldemo --dry-run=yes
expect_error 2 'too few arguments' slotwise run
expect_error 2 "'power4' is one argument too many" slotwise run cldemo power4
expect_error 2 'cannot write the output' bash -c 'slotwise machines >/dev/full'

expect_equal "$(slotwise machines | sed -n "2,5s/ .*//p" | xargs)" "${REFERENCE_MACHINES[*]}"
slotwise machines vliw4 --set mul.latency=5 --set=lanes=8 >own.ini
expect_equal "$(slotwise machines own.ini)" "$(cat own.ini)" "a printed machine, read again"
expect_match own.ini '^latency = 5$'
