# Area and energy in the figures of a run, and the coefficients behind them.
source "$(dirname "$0")/../../harness/checks.sh"

# The stored coefficients are the fit to the stored syntheses, in which the datapaths have no part.
area=$SLOTWISE_SOURCE/isa/area
"$area/synthesis/fit" "$area/synthesis/measured.csv" | cmp - "$area/fitted.ini"
grep -vE '^(datapath|mix|dot2|clamp|hamming),' "$area/synthesis/measured.csv" >units.csv
"$area/synthesis/fit" units.csv | cmp - "$area/fitted.ini"
expect_equal "$(tail -n +2 "$area/synthesis/measured.csv" | cut -d , -f 1,2 | tr , ' ' | xargs)" \
    "$(grep '^[a-z]' "$area/synthesis/designs.txt" | xargs)" "the list of syntheses"

# only KEY=VALUE...: a technology in which nothing else takes energy, as Windows would save it.
only() {
    local key
    printf '\xef\xbb\xbf[Energy]\r\n'
    for key in gate register_access fetched_byte memory_byte dram_byte gate_leakage; do
        printf '%s = %s\r\n' $key "$(grep -oP "\b$key=\K\S+" <<<"$*" || echo 0)"
    done
}
# holds CONDITION ARGUMENT...: of the figures of that run.
holds() {
    slotwise run "${@:2}" --quiet --stats run.json
    jq -e "def near(\$x): (. - \$x | fabs) <= 0.002 + 1e-6 * \$x; $1" run.json >/dev/null ||
        fail "$1 is false for ${*:2}"
}

cat >count.s <<'ASM'
        .globl _start
_start: li r2, 1000
        li r3, 7
1:      sw r2, [sp + -4]
        mul r4, r2, r3
        add r2, r2, -1
        bne r2, r0, 1b
        li r1, 0
        sys 1
ASM
slotwise cc --machine urisc -nostdlib count.s -o count.elf
holds '.fetched_bytes == 4 * 4004 and (.energy_nj | near(16016))' \
    count.elf --technology <(only fetched_byte=1000)
holds '.accessed_bytes == 4000 and (.energy_parts.memories | near(4000))' \
    count.elf --technology <(only memory_byte=1000)
# 2 + 3 + 2 + 1 registers in the loop. The file has a third read port, which lengthens its wires.
holds '(.register_accesses - 8003 | . >= 0 and . <= 4) and .energy_nj / .register_accesses > 1
       and .energy_nj / .register_accesses < 1.15' count.elf --technology <(only register_access=1000)
# At 50 MHz, 4,004 cycles are 80.08 microseconds.
holds '.area as $area | .energy_nj | near($area * 80.08)' \
    count.elf --set clock_mhz=50 --technology <(only gate_leakage=1)
# The multiplier's 4,089 gates, two adders' 261 and the store's 778, as synthesized.
holds '.energy_parts.operations / 5389 | . > 0.9 and . < 1.1' count.elf --technology <(only gate=1)
# One line comes from DRAM. A cache of four times the size takes twice the energy.
only dram_byte=10000 memory_byte=1000 >memories.ini
holds '.cache_misses == 1 and (.energy_parts.memories | near(320)) and (.energy_parts.cache | near(2 * 4032))' \
    count.elf --set memory.dram.latency=9 --set cache.size=32K --technology memories.ini

# The parts add up. Loops take their share over all eight launches, and `nop`s are fetched too.
holds '.energy_nj as $all | .area as $area | ([.energy_parts[]] | add | near($all)) and
       ([.area_parts[]] | add - $area | fabs < 0.01) and .fetched_bytes == 16 * .words and
       (([.loops[].energy_nj // 0] | add / $all) - ([.loops[].cycles] | add) / .cycles | fabs < 0.02) and
       all(.loops[]; has("counts") | not)' life --method plain
expect_equal "$(slotwise machines vliw4-simd --area | tail -n 1 | xargs)" \
    "$(printf 'area %.1f' "$(jq .area run.json)")" "the area"

cat >deep.ini <<'INI'
[machine]
name = deep
base = vliw4
[operation mix]
computes = (a << 4 ^ (uint32_t)a >> 5) + a
unit = alu
[operation cube]
computes = a * a * a
unit = alu
INI
holds '[.warnings[] | select(test("deep as"))] | length == 1 and (.[0] | test("operation cube. has latency 1.*need latency 3"))' \
    power4 --machine deep.ini
expect_error 0 '^deep: warning: \[operation cube\]' slotwise machines deep.ini
printf '[delay]\ncycle = 9000\n' >slow.ini
holds 'any(.warnings[]; test("deep as")) | not' power4 --machine deep.ini --technology slow.ini
printf '[delay]\ncycle = fast\n' >bad.ini
expect_error 2 '^bad.ini:2: error: cycle must be a number' slotwise run power4 --technology bad.ini --dry-run
expect_error 2 'would overwrite this input' slotwise run power4 --technology slow.ini --stats slow.ini
