# A sample of sub-groups; tests/campaigns/sub_groups.sh has every method and size.
source "$(dirname "$0")/../../../harness/checks.sh"
source "$HERE/verdicts.sh"

write_launch sub_groups.cl collectives 14 14 '-cl-std=CL3.0 -DSIZE=4'
expect_right --machine urisc-simd --method plain
write_launch sub_groups.cl ballots 6x3 3x3 '-cl-std=CL2.0 -DSIZE=4'
expect_right --machine urisc-simd
write_launch sub_groups.cl barriers 20 10 '-cl-std=CL3.0 -DSIZE=2 -DREQUIRED=2'
expect_right --machine urisc
write_launch sub_groups.cl progress 20 10 '-cl-std=CL3.0 -DSIZE=4'
expect_right --machine urisc --sub-group-size 4
expect_error 1 'sub_groups.cl:[0-9]+: .*uses sub-groups, which a manycore' slotwise run launch.ini --machine metal
sed -i 's/SIZE=4/& -DREQUIRED=3/' launch.ini
expect_error 1 'requires sub-groups of 3 work-items' slotwise run launch.ini

# A sub-group's barrier orders its own lanes, and no others.
cat >race.cl <<'END'
kernel void race(global int *out)
{
    local int cells[8];
    cells[get_local_id(0)] = get_local_id(0) + 1;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = cells[get_local_id(0) & 3];
}
END
printf '[launch]\nsource = race.cl\noptions = -cl-std=CL3.0\nglobal = 8\n[args]\nout = int[8] zero\n' >race.ini
slotwise run -q race.ini --machine urisc-simd 2>warnings.txt
expect_match warnings.txt "race.cl:6: warning: data race on 'cells'"

# The baseline of a sweep has the measured machine's sub-groups.
sed -i 's/= cells.*/= sub_group_reduce_add(1);/' race.cl
slotwise sweep race.ini --machine urisc-simd --jobs 1 --no-plots --out sweep >/dev/null
outputs() { grep -oE ',x[0-9a-f]{16},' "sweep/$1.csv"; }
expect_equal "$(outputs baseline)" "$(outputs results)" "the baseline's output"
expect_match sweep/results.csv 'urisc with sub-group-size=4'

# With four lanes a sum takes at most six operations.
operations() {
    echo "kernel void k(global int *a) { a[get_global_id(0)] = $1(a[get_global_id(0)]); }" >sum.cl
    slotwise cc -S -cl-std=CL3.0 --machine urisc-simd --wg 4 --preset thesis sum.cl -o - | grep -cP '^\tv'
}
expect_at_most "$(($(operations sub_group_reduce_add) - $(operations '~') + 1))" 6

# The collective reduction is no slower than the tree in local memory, and all three agree.
for way in local sub_groups collective; do
    slotwise run -q "$SLOTWISE_SOURCE/bench/studies/experiments/kernels/reduce_$way.ini" \
        --reference none --dump "sums=$way.bin" --stats "$way.json"
    cmp local.bin "$way.bin"
done
expect_at_most "$(jq .cycles collective.json)" "$(jq .cycles local.json)"
