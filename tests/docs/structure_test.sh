# The manual agrees with the source tree.
source "$(dirname "$0")/../harness/checks.sh"
docs=$SLOTWISE_SOURCE/docs

folders=(support isa sched target vectorize pipeline bench)
any_folder=$(IFS='|' && echo "${folders[*]}")
for folder in "${folders[@]}"; do
    row=$(grep "^| \`$folder\` |" "$docs/architecture.md") || fail "the manual leaves out $folder"
    allowed=$(echo "$folder" $(cut -d '|' -f 4 <<<"$row" | tr -d '`') | tr ' ' '|')
    grep -rE "^#include \"($any_folder)/" "$SLOTWISE_SOURCE/$folder" >includes.txt
    expect_equal "$(sed -E "\%#include \"($allowed)/%d" includes.txt)" "" "what $folder may not include"
done

# No folders at any depth include each other in a circle; tsort fails on one, and names it.
(cd "$SLOTWISE_SOURCE" && grep -roE "^#include \"($any_folder)/[^\"]*" "${folders[@]}") |
    sed -E 's|/[^/]*:#include "| |; s|/[^/]*$||' | tsort >order.txt

# Nor do the files of the simulators call each other in a ring.
for library in sim/libisa_sim.a manycore/libisa_manycore.a; do
    nm --print-file-name --extern-only "$SLOTWISE_BUILD/isa/$library" |
        awk '{ sub(/:[0-9a-f]*$/, "", $1) } $2 == "U" { uses[$1 " " $3] } $2 == "T" { home[$3] = $1 }
             END { for (use in uses) { split(use, is); if (is[2] in home) print is[1], home[is[2]] } }' >calls.txt
    expect_match calls.txt '\.o .*\.o$'
    tsort calls.txt >order.txt
done

diff <(sed -n '/^| mnemonic /,$p' "$docs/instruction-set.md") "$SLOTWISE_BUILD/generated/isa/operation_table.md" ||
    fail "the manual's table of operations is not the generated one"

for page in "$SLOTWISE_SOURCE/README.md" "$docs"/*.md; do
    for link in $(grep -oE '\]\([^):#]+' "$page" | cut -c 3- || true); do
        [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link, which does not exist"
    done
done

for page in "$docs"/*.md; do
    expect_match "$SLOTWISE_SOURCE/README.md" "\(docs/$(basename "$page")\)"
done

# The README's headline repeats the first two means of the results.
means() { grep -E "$2" "$SLOTWISE_SOURCE/$1" | head -n 2 | grep -oE '[0-9]+\.[0-9]+' | xargs; }
expect_equal "$(means README.md '^\| ten ')" "$(means results/README.md '^\| \*\*geomean')" "the headline"
