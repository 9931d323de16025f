# Any figure of --stats reaches the plots, which say in plain words what they show.
source "$(dirname "$0")/helpers.sh"

printf '[energy]\ngate_leakage = 0\n' >tight.ini
bench sweep power4 --machine vliw4 --method plain --set mul.count=1,2 --set memory.Far.latency=9 \
    --set cache.size=1K --technology none,./tight.ini --no-baseline --no-explain --no-plots --jobs 1 --out real
slotwise run power4 --machine vliw4 --method plain --set mul.count=2 --set memory.Far.latency=9 \
    --set cache.size=1K --technology tight.ini --quiet --stats run.json
last() { bench plot real --x mul.count --where technology=tight --y "$1" --format csv 2>/dev/null | tail -n 1; }
for pair in cache_misses:.cache_misses 'memories.Far.stalls:.memories[0].stalls' unit_ops.mul:.unit_ops.mul \
    operations.mul:.operations.mul 'slot_ops.3:.slot_ops[3]'; do
    expect_output "2,$(jq "${pair#*:}" run.json)" last "${pair%:*}"
done
expect_output "2,$(printf %.6f "$(jq .energy_nj run.json)")" last energy_nj
expect_output 2,0.000000 last energy_parts.leakage
expect_error 2 "did you mean 'unit_ops.mul'" bench plot real --y unit_ops.mull
expect_match <(bench compare real real --y cache_misses) '^The cache_misses of'

mkdir known
cat >known/results.csv <<'CSV'
bench,machine,wg,method,sched,cycles,check,set.lanes,set.mul.latency,occupancy,area,cache_misses
a,m,8,auto,auto,80000,pass,1,3,0.9,10.5,0
a,m,8,auto,auto,9000,pass,4,3,0.5,40,10
a,m,8,auto,auto,1000,pass,16,3,0.7,200,20
b,m,8,auto,auto,80000,pass,1,3,0.9,10.5,100
b,m,8,auto,auto,9000,pass,4,3,0.5,40,30
b,m,8,auto,auto,1000,pass,16,3,0.7,200,20
CSV
plot() { bench plot known --name it --format csv,markdown,svg "$@" &>/dev/null; }
cells() { tail -n +2 known/plots/it.csv | xargs; }

plot --x lanes --y cycles
expect_match known/plots/it.svg '>Cycles \(log scale\)<'
expect_match known/plots/it.svg '>Lanes \(log scale\)<'
expect_match known/plots/it.md 'work-group size 8, .*multiplier latency 3\.$'
plot --series lanes --y area --y-title "It's \`mine\`"
expect_match known/plots/it.md '^\| Benchmark +\| +1 lane \| +4 lanes \|'
expect_match known/plots/it.csv '^bench,lanes=1,lanes=4,'
expect_match known/plots/it.svg ">It's \`mine\`<"

# One zero would make a geometric mean zero.
plot --x lanes --y cache_misses
expect_output "1,50 4,20 16,20" cells
expect_match known/plots/it.md '^Cache misses: mean of 2'

# More occupancy and more speedup are better.
plot --kind pareto --x area --y occupancy
expect_output "auto, m, lanes=1,10.500000,0.900000" cells
plot --kind pareto --x occupancy --y speedup --baseline lanes=1
expect_output "auto, m, lanes=1,0.900000,1.000000 auto, m, lanes=16,0.700000,80.000000" cells
expect_match known/plots/it.svg '>16 lanes<'
expect_no_match known/plots/it.svg '>4 lanes<'

expect_error 1 "the column 'energy_nj' is missing" bench plot known --y energy_nj
expect_error 1 "known/results.csv:1: error: the column 'energy_nj' is missing" \
    bench compare known real --y energy_nj --threshold 1

# The technology reaches C programs and host programs too.
echo 'int main(void) { return 0; }' >empty.c
mkdir kernels
echo '__kernel void k(__global int *data) { data[get_global_id(0)] += 3; }' >kernels/k.cl
build_host
printf '[sweep]\nbenchmarks = empty.c\n[host host]\ncommand = ./host 8\n' >others.ini
bench sweep others.ini --technology ./tight.ini --no-baseline --no-explain --no-plots --jobs 1 --out others
expect_output "0 0" column others/results.csv energy_parts.leakage
expect_match <(column others/results.csv energy_nj) '^[0-9.]*[1-9][0-9.]* [0-9.]*[1-9][0-9.]*$'
