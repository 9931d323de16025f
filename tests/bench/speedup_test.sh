# A speedup compares like with like: the same output, on machines with the same equipment.
source "$(dirname "$0")/helpers.sh"

real_sweep() { bench sweep --no-plots --no-explain "$@"; }
cycles() { slotwise run "$@" -q --stats - | jq -e .cycles; }
ratio() { awk -v over="$1" -v under="$2" 'BEGIN { printf "%.6f", over / under }'; }
table() { bench plot "$@" --format csv 2>/dev/null | tr -d '\r' | paste -sd ' '; }

# launch NAME ATTRIBUTE VALUE [LINE...]
launch() {
    echo "$2 kernel void k(global int *a) { a[get_global_id(0)] += $3; }" >"$1.cl"
    printf '%s\n' '[launch]' "source = $1.cl" 'global = 64' '[args]' 'a = int[64]' "${@:4}" >"$1.ini"
}
REQUIRED='__attribute__((reqd_work_group_size(8, 1, 1)))'

launch required "$REQUIRED" 1
real_sweep required.ini --wg 4,8 --machine vliw4 --out required
expect_output "skipped pass" column required/results.csv check
expect_output "skipped pass" column required/baseline.csv check
sed 's/^global.*/&\nlocal = 4/' required.ini >faulty.ini
expect_error 1 reqd_work_group_size real_sweep faulty.ini --out faulty

# The output of `place` depends on the group size, and that of `same` does not.
launch place '' 'get_local_id(0) * 3'
launch same '' 'get_global_id(0) * 3'
real_sweep place.ini same.ini --wg 2,32 --machine vliw4 --out sizes
read -r place_2 place_32 same_2 same_32 <<<"$(column sizes/results.csv cycles)"
read -r base_2 base_32 base_same_2 base_same_32 <<<"$(column sizes/baseline.csv cycles)"
((base_2 != base_32)) || fail "the sizes are too alike to tell pooling from none"
expect_output "bench,wg=2,wg=32 place,$(ratio $base_2 $place_2),$(ratio $base_32 $place_32)" \
    table sizes --x bench --where bench=place
best_base=$((base_same_2 < base_same_32 ? base_same_2 : base_same_32))
best=$((same_2 < same_32 ? same_2 : same_32))
expect_output "bench,speedup same,$(ratio $best_base $best)" table sizes --x bench --where bench=same
bench plot sizes --x bench --format text | paste -sd ' ' >caption.txt
expect_match caption.txt 'outputs of place differ between work-group sizes'
# Where there is no room for them all, the first size stands for that benchmark alone.
bench plot sizes --kind slots --format text | paste -sd ' ' >caption.txt
expect_match caption.txt 'fastest work-group size.*place \(shown at work-group size 2\)'
real_sweep place.ini --wg 8 --machine vliw4 --no-baseline --out other
expect_error 2 'sizes differ in their outputs' bench compare sizes other

# An outside reference that passes each size lets them pool.
head -c 256 /dev/zero >zeros.bin
launch vouched '' 'get_local_id(0)' '[check]' 'a = file(zeros.bin) tolerance(40)'
real_sweep vouched.ini --wg 2,32 --machine vliw4 --out vouched
expect_match <(table vouched --x bench) '^bench,speedup vouched,[0-9.]+$'

# The same for a host program.
build_host
mkdir kernels
host_sweep() {
    cp "$1.cl" kernels/k.cl
    real_sweep --wg 4,8 --machine vliw4 --out "host-$1" -- ./host '{wg}'
}
host_sweep required
expect_output "skipped pass" column host-required/results.csv check
real_sweep --wg 5,8 --machine vliw4 --out careless -- sh -c './host {wg}; true'
expect_output "skipped pass" column careless/results.csv check
expect_error 1 'launched no kernel' real_sweep --no-baseline --out idle -- true
host_sweep place
expect_match <(table host-place --x bench) '^bench,wg=4,wg=8 '
host_sweep same
expect_match <(table host-same --x bench) '^bench,speedup '
echo 'kernel void k(global int *a) { int own[2] = {0}; own[get_local_id(0)] = 1; a[get_global_id(0)] = own[0]; }' >overrun.cl
expect_error 1 '2 wrong' host_sweep overrun

# The baseline has the measured machine's memories and units, from its file and from --set.
printf '%s\n' '[machine]' 'base = vliw4' '[fpu]' 'slots = 2 3' 'latency = 4' '[div]' 'slots = 1' \
    'latency = 9' 'busy = 3' '[memory slow]' 'latency = 20' '[memory near]' 'cached = no' \
    '[mapping]' 'spaces = private:near' >equipped.ini
launch mixed '' '(int)(get_global_id(0) * 0.3f) + 900 / (a[get_global_id(0)] + 7)'
real_sweep mixed.ini --machine equipped.ini --set cache.size=64,1K --set cache.line=8 --out equipped
expected=bench,cache.size=64,cache.size=1K\ mixed
for size in 64 1K; do
    sed 's/vliw4/urisc/; s/^slots.*/slots = 0/' equipped.ini >scalar.ini
    cache=(--set cache.size=$size --set cache.line=8)
    expected+=,$(ratio "$(cycles mixed.ini --machine scalar.ini "${cache[@]}")" \
        "$(cycles mixed.ini --machine equipped.ini "${cache[@]}")")
done
expect_output "$expected" table equipped --x bench
bench plot equipped --x bench --format text | paste -sd ' ' >caption.txt
expect_match caption.txt "with the measured machine's memories, FPU and divider"
# After an edit the baseline follows, and its old rows do not stand in the way.
sed -i 's/latency = 20/latency = 30/' equipped.ini
real_sweep equipped/repeat.ini --out equipped
expect_match equipped/baseline.csv 'memory.slow.latency=30'
expect_no_match equipped/baseline.csv 'memory.slow.latency=20'

# Sizes of the baseline's own give sweeps over different sizes one best-scalar figure.
printf '[sweep]\nbenchmarks = life\nwg = 2\nbaseline_wg = 1, 8\n[params life]\nsize = 16\n' >own.ini
sweep own.ini --out own
expect_output "1 8" column own/baseline.csv wg
expect_output "bench,speedup life,$(ratio 54000 4500)" table own --x bench
bench plot own --x bench --format text | paste -sd ' ' >caption.txt
expect_match caption.txt 'fastest of the group sizes 1, 8.*Parameters are set for life size=16'
sweep own/repeat.ini --out own
expect_equal "$(runs_made)" 0
