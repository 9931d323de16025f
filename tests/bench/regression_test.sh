# Every benchmark runs right on the four machines, and takes at most 2% more cycles than results/
# records. After a change that is worth its cost, `slotwise results` records the new figures.
source "$(dirname "$0")/../harness/checks.sh"

slotwise sweep all --machine urisc,urisc-simd,vliw4,vliw4-simd --wg 8 --out now \
    --no-baseline --no-explain --no-plots
expect_equal "$(grep -c ',pass,' now/results.csv)" 96 "the number of checked runs"
slotwise compare "$SLOTWISE_SOURCE/results/best" now --threshold 2 --where wg=8 2>verdict.txt ||
    fail "$(cat verdict.txt)"
expect_match verdict.txt '^0 of 96 runs got more than 2% worse'
