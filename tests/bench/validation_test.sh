#!/usr/bin/env bash
# The machines that are shaped after real ones run right, and post-increment pays where it should.
source "$(dirname "$0")/../harness/checks.sh"

"$SLOTWISE_SOURCE/bench/validation/validate" crc >tables.md
# Each row of the output stands in the manual, but for the mean of this one program.
grep -v -m 3 'geometric mean' tables.md >rows.md
tail -n 4 tables.md >>rows.md
expect_equal "$(grep -cvxFf "$SLOTWISE_SOURCE/docs/validation.md" rows.md || true)" 0 \
    "the rows that docs/validation.md lacks, of: $(cat rows.md)"

cycles() {
    slotwise run -q --stats stats.json "$@"
    jq .cycles stats.json
}
for machine in dsp4 vex-like hexagon-like c62x-like; do
    slotwise run -q power4 --param n=64 --machine "$machine"
done
expect_at_most "$(cycles matrices --machine urisc --set post_increment=yes)" \
    $(($(cycles matrices --machine urisc) * 95 / 100))
expect_at_most "$(cycles alpha_blend --set post_increment=yes)" $(($(cycles alpha_blend) * 98 / 100))
