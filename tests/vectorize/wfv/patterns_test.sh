#!/usr/bin/env bash
# Each pattern gives the unoptimized results on every width, and four lanes are this many tenths as
# fast as the best scalar code.
source "$(dirname "$0")/../../harness/checks.sh"

PATTERNS=(
    "matrix_times_vector 64   8   22"
    "row_maxima          64   8   22"
    "clamped_window      64   8   15"
    "least_neighbour     64   8   10"
    "reads_columns       64x8 8x8 15"
    "writes_columns      64x8 8x8 15"
    "scattered_pairs     64   8   5"
)

printf '[args]\nin = int[4096] random(-30000, 30000)\nn = int 64\n' >patterns.ini
for line in "${PATTERNS[@]}"; do
    read -r kernel range group _ <<<"$line"
    printf '[args]\n%s = int[512]\n[launch %s]\nsource = %s\nglobal = %s\nlocal = %s\n[args %s]\nout = %s\n' \
        "$kernel" "$kernel" "$HERE/patterns.cl" "$range" "$group" "$kernel" "$kernel" >>patterns.ini
done

slotwise run patterns.ini --machine urisc --reference none >scalar.txt
slotwise run patterns.ini --machine urisc-simd >lanes.txt
for line in "${PATTERNS[@]}"; do
    read -r kernel _ _ tenths <<<"$line"
    scalar=$(awk -v name="$kernel" '$1 == name { print $4 }' scalar.txt)
    expect_at_most "$(awk -v name="$kernel" '$1 == name { print $4 }' lanes.txt)" \
        $((10 * scalar / tenths)) "the cycles of $kernel"
done
for lanes in 4 8 16; do
    slotwise run patterns.ini -q --machine urisc-simd --method wfv --set lanes=$lanes
done
