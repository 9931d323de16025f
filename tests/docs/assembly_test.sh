# The manual's assembly example sums its table.
source "$(dirname "$0")/../harness/checks.sh"

sed -n '/^```asm/,/^```$/{/^```/!p}' "$SLOTWISE_SOURCE/docs/assembly.md" >sum.s
slotwise cc --machine vliw4 sum.s -o sum.elf
expect_error 10 '^cycles' slotwise run sum.elf
