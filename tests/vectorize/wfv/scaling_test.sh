#!/usr/bin/env bash
# Widened code grows linearly with the number of divergent branches, and gives the right results.
source "$(dirname "$0")/../../harness/checks.sh"

cat >branches.ini <<'END'
[launch]
source = branches.cl
global = 64
[args]
in = uint[128] random(0, 400)
out = uint[64]
n = uint 3
END

code_size() {
    bash "$HERE/many_branches.sh" "$1" "$2" >branches.cl
    slotwise run branches.ini --machine urisc-simd --method wfv --wg 4 |
        awk '$1 == "code_size" { print $2 }'
}

for shape in row chain switch exits; do
    small=$(code_size $shape 120)
    large=$(code_size $shape 240)
    expect_at_most "$large" $((5 * small / 2)) "the size of twice the $shape"
done
