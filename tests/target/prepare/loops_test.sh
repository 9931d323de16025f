source "$(dirname "$0")/../../harness/checks.sh"

for machine in urisc vliw4 vliw4-simd; do
    slotwise cc --machine "$machine" -O3 --verify "$HERE/loops.c" -o loops.elf
    slotwise run -q loops.elf || fail "loop $? goes wrong on $machine"
done
