# C programs on METAL: its hardware functions, their errors, the loader, and the debugger.
source "$(dirname "$0")/checks.sh"

cp "$HERE/metal_cases.c" "$SLOTWISE_SOURCE"/examples/manycore/metal* .
slotwise cc -O2 -g --machine metal metal_cases.c -o cases.elf
slotwise cc -O2 --machine metal --set core=vliw4-simd metal_cases.c -o wide.elf
run() { "$SIMULATE" run -q --stats stats.json "$@"; }

for case in merge barrier dimensions count; do
    run cases.elf -- $case
    expect_whole_ledger stats.json
    mv stats.json $case.json
    slotwise run -q wide.elf -- $case
done
expect_equal "$(jq .interrupts count.json)" 384 "a lock and an unlock for each work-item"
run cases.elf --engine reference -- count
cmp stats.json count.json || fail "the engines differ"
run cases.elf --set mesh.width=8 --set mesh.height=8 --set node.cores=5 --set mesh.master_x=0 -- barrier
expect_equal "$(jq -c '.manycore.nodes | [length, .[0].x, .[0].y, (.[1].cores | length)]' stats.json)" '[64,0,4,5]'

run cases.elf -- applications
one_by_one=$(jq -c '[.manycore.nodes[1:][].tasks]' stats.json)
cycles=$(jq .cycles stats.json)
run cases.elf --set master.applications=2 -- applications
expect_equal "$one_by_one $(jq -c '[.manycore.nodes[1:][].tasks]' stats.json)" \
    '[16,16,16,16,0,0,0,0] [8,8,8,8,8,8,8,8]'
expect_at_most "$(jq .cycles stats.json)" $((cycles - 5000)) "the cycles of two applications at once"

expect_error 1 'deadlock at cycle [0-9]+' run cases.elf -- lock
expect_match stderr.txt "work-item \([01], 0, 0\) waits for a mutex on node [12], core 0"
expect_error 1 "metal_cases.c:$(line_of stray metal_cases.c): error: only some work-items" run cases.elf -- stray
run cases.elf -- f4
expect_error 1 'stack overflow: .* below the stack of 16384 bytes' run cases.elf -- f8
expect_match stderr.txt '131072 private bytes are divided into 8 stacks'
expect_error 1 'more than 50000 cycles' run cases.elf --max-cycles 50000 -- endless
expect_error 1 'there is no range to run' run cases.elf -- range
expect_error 1 'only a worker can call this function' run cases.elf -- wrong
expect_error 1 'a function of METAL' run cases.elf --machine arachnoc -- merge
expect_error 1 "variables take [0-9]+ bytes, but a node's global memory has 1024" \
    run cases.elf --set node.data_memory=4K -- merge
expect_error 1 "master's data memory has 16384 bytes, .* 32768 of stack" \
    run cases.elf --set master.data_memory=16K -- merge
expect_error 1 "master's instruction memory has 1024" run cases.elf --set master.code_memory=1K -- merge

# The debugger and the trace follow one core, and a task keeps its frames while it is parked.
slotwise debug cases.elf --node 2 --core 3 --batch -ex 'break rotate' -ex run -ex 'break __sys_barrier' \
    -ex continue -ex finish -ex backtrace -ex delete -ex continue -- barrier >debug.txt 2>&1
expect_match debug.txt '^#0 .*rotate'
expect_error 2 'from 0 to 7' slotwise debug cases.elf --node 1 --core 8 --batch
run cases.elf --node 2 --core 3 --trace trace.csv -- barrier
expect_equal "$(($(wc -l <trace.csv) - 1))" "$(jq '.manycore.nodes[2].cores[3].compute' stats.json)"

# The example, and booting it from its images.
slotwise cc -O2 --machine metal metal_primes.c -o primes.elf
expect_equal "$(run primes.elf)" '308 odd primes up to 2049; the last is 2039'
cycles=$(jq .cycles stats.json)
printf '\xef\xbb\xbf' >script.ld
echo 'FILE spare { ORIGIN = 0, LENGTH = 1, REGIONS = }' | cat metal.ld - | sed 's/$/\r/' >>script.ld
"$SIMULATE" load primes.elf --script script.ld --out images >report.txt
expect_equal "$(ls images | xargs)" \
    'master_code.bin master_code.hex master_data.bin master_data.hex program.boot program.frame'
expect_equal "$(head -n 2 images/master_code.hex | xargs)" "$(od -An -N8 -tx4 images/master_code.bin | xargs)"
expect_equal "$(wc -l <images/master_data.hex)" 65536
for format in bin hex; do
    expect_equal "$(run images/program.boot)" '308 odd primes up to 2049; the last is 2039'
    expect_equal "$(jq .cycles stats.json)" "$cycles" "the cycles after a boot"
    rm -f images/*.bin
done
sed -i 's/.*/ffffffff/' images/master_code.hex
expect_error 1 'illegal' run images/program.boot
sed -i '7s/.*/xyz/' images/master_code.hex
expect_error 2 'master_code.hex:7: error: expected a word' run images/program.boot
sed '/code :/s/64K/1K/' metal.ld >small.ld
expect_error 2 "small.ld:3: error: the sections of 'code' take [0-9]+ words, but its LENGTH is 1024" \
    slotwise load primes.elf --script small.ld --out none
grep -v '> data' metal.ld >partial.ld
expect_error 2 'partial.ld:7: error: no rule places the section .rodata' \
    slotwise load primes.elf --script partial.ld --out none
[[ ! -e none ]] || fail "a refused script left files"
