# The manual's first C program greets the world, and leaves its disassembly.
source "$(dirname "$0")/../harness/checks.sh"

sed -n '/^```sh/,/^```$/{/^```$/q;/^```/!p}' "$SLOTWISE_SOURCE/docs/c-toolchain.md" >commands.sh
expect_equal "$(bash -e commands.sh)" "hello, world: 0.5" "the program's output"
expect_match hello.s '^main:'
