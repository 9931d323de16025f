# Each fuzz target takes its seeds, and every input that once broke it.
source "$(dirname "$0")/../harness/checks.sh"
source "$HERE/environment.sh"
shopt -s nullglob

"$FUZZ/seeds.sh"
for target in "${TARGETS[@]}"; do
    "fuzz-$target" "seeds/$target"/* "$FUZZ/findings/$target"/* 2>log.txt ||
        fail "fuzz-$target:"$'\n'"$(tail -n 60 log.txt)"
done
