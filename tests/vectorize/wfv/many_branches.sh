#!/usr/bin/env bash
# many_branches.sh SHAPE COUNT prints a kernel with COUNT divergent branches, which follow each other
# (`row`), form an else-if `chain`, are the cases of a `switch`, or are `exits` of one loop.
shape=${1:?usage: many_branches.sh row|chain|switch|exits COUNT}
count=${2:?usage: many_branches.sh row|chain|switch|exits COUNT}

echo 'kernel void branches(global const uint *in, global uint *out, uint n) {'
echo 'uint id = get_global_id(0), v = in[id];'
case $shape in
switch) echo 'switch (v) {' ;;
exits) echo 'for (uint i = 0; i < n; i++) {' ;;
*) echo '{' ;;
esac
for ((i = 1; i <= count; i++)); do
    work="v = v * $((2 * i + 1)) + in[id + $((i % 64))];"
    case $shape in
    row) echo "if (v & $((i % 255 + 1))) { $work }" ;;
    chain) echo "if (v < $((i * 3))) { $work goto done; }" ;;
    switch) echo "case $((i * 3)): $work break;" ;;
    exits) echo "$work if (v % 1024 == $((i % 1024))) break;" ;;
    esac
done
echo '} done: out[id] = v; }'
