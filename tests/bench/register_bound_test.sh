# Loops whose II is set by the registers. A machine with more slots must not lose their pipelines.
source "$(dirname "$0")/../harness/checks.sh"

machines=$SLOTWISE_SOURCE/bench/studies/experiments/machines
for bench in arithm scalarwave kmeans convolve; do
    slotwise run -q "$bench" --wg 16 --machine vliw4-simd --stats narrow.json
    for machine in vliw6-simd vliw8-simd; do
        slotwise run -q "$bench" --wg 16 --machine "$machines/$machine.ini" --stats wide.json
        expect_at_most "$(jq .cycles wide.json)" "$(jq .cycles narrow.json)" "$bench on $machine"
    done
done

# A long polynomial's constants fill the registers, and must be spilled to reach an II near the bound.
cycles=$("$SLOTWISE_SOURCE/bench/arithmetic/kernel-cycles" float 'atan(x)' --machine vliw4)
expect_at_most "${cycles%.*}" 36 "the cycles of an atan"
