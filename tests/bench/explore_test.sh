# `slotwise explore`, with made-up runs: cycles = 720720 * (length of the benchmark's name) / (slots * lanes).
source "$(dirname "$0")/helpers.sh"

cat >fake <<'SH'
#!/bin/bash
[[ $1 != --version ]] || exec echo "stand-in 1"
for word in "${@:2}"; do
    case $word in
    --dry-run) exit ;;
    --machine=*) machine=$(<"${word#*=}") ;;
    --stats=*) stats=${word#*=} ;;
    --*) ;;
    *) bench=$word ;;
    esac
done
echo run >>"$RUN_LOG"
[[ $machine =~ slots\ =\ ([0-9]+).lanes\ =\ ([0-9]+) ]]
slots=${BASH_REMATCH[1]} lanes=${BASH_REMATCH[2]}
[[ $slots != 7 ]] || { echo "error: seven" >&2; exit 1; }
cycles=$((720720 * ${#bench} / slots / lanes))
[[ $machine != *"operation mix"* ]] || cycles=$((cycles / 2))
echo "{\"cycles\": $cycles, \"energy_nj\": $((100 * slots)).5, \"check\": \"pass\"}" >"$stats"
SH
chmod +x fake
explore() {
    : >"$RUN_LOG"
    bench explore --slotwise ./fake "$@"
}

# Impossible machines are passed over, and so are those that are the same as another.
explore fft --set slots=1,2 --set lanes=1,4 --set mul.count=1,2 --out small >front.txt
expect_output 6 runs_made
explore fft --set lanes=1,4 --set vector_registers=8,16 --out alike >/dev/null
expect_output 3 runs_made
expect_output machine,cycles,area,energy_nj,slots,lanes,mul.count head -n 1 small/front.csv
expect_output "2162160 1081080 540540 270270" column small/front.csv cycles
expect_output "$(column small/front.csv machine | xargs -n 1 printf '%s.ini\n' | sort)" ls small/front
IFS=, read -r name _ area _ < <(tail -n 1 small/front.csv)
expect_match <(slotwise machines "small/front/$name.ini" --area) "^area +$(printf %.1f "$area")$"
expect_match small/plots/front.svg ">$name<"
expect_match small/plots/front.svg 'Cycles \(log scale\)'

# The same seed gives the same search, however many jobs run and whether or not it stops half way.
space=(fft life --set slots=1..6 --set 'lanes=1,2,4,8' --set registers=16..32 --max-area 300 --weight life=3)
explore "${space[@]}" --runs 14 --jobs 3 --out whole >/dev/null
explore "${space[@]}" --runs 8 --jobs 1 --out halves >/dev/null
kept=halves/front/$(sed -n '2s/,.*//p' halves/front.csv).ini
echo '; mine' >>"$kept"
expect_error 0 'it was edited, and is kept' explore "${space[@]}" --runs 14 --jobs 1 --out halves
expect_output 12 runs_made
expect_match "$kept" '^; mine$'
cmp whole/tried.csv halves/tried.csv
cmp whole/results.csv halves/results.csv
expect_output "" awk -F, 'NR > 1 && ($3 > 300 || ($2 * $5 * $6 / 720720 / (3 * 4 ^ 3) ^ 0.25 - 1) ^ 2 > 1e-9)' whole/tried.csv

# Another search, or a sweep, replaces nothing unasked.
expect_error 2 'not from this search' explore "${space[@]}" --seed 2 --out whole
expect_error 2 'does not include' sweep fft --out whole
explore "${space[@]}" --seed 2 --runs 6 --overwrite --out whole >/dev/null
cmp whole/previous/1/tried.csv halves/tried.csv
mkdir -p own/front
expect_error 2 "holds 'front'" explore "${space[@]}" --out own

# A machine on which a run fails is reported, and is not on the front; nor is one over the energy.
expect_error 1 'fft m[0-9].*seven' explore fft --set slots=5..8 --max-energy 700 --out failing
expect_output "5 6" column failing/front.csv slots
expect_error 1 'none of the 2 machines' explore fft --set slots=5,6 --max-energy 1 --out none

printf '[machine]\nbase = vliw4\n[unit u]\nslots = 1\n[operation mix]\ncomputes = a ^ b >> 3\nunit = u\n[operation idle]\ncomputes = a + b + c\nunit = alu\n' >ops.ini
explore fft --operations ops.ini --out ops >/dev/null
expect_output "540540 270270" column ops/front.csv cycles
expect_output "no no" column ops/front.csv operation.idle

expect_error 0 'up to 2 of 2310537216 machines' explore fft --set registers=16..128 --set slots=1..6 \
    --set={alu,mul,load}.latency=1..64 --set vector_registers=8..20 --runs 2 --out huge
expect_error 2 "did you mean 'lanes'" explore fft --set lane=1,4 --out bad
expect_error 2 'lanes must be' explore fft --set lanes=1,3 --out bad
expect_error 2 "give 'wg' one value" explore fft --set lanes=1,4 --wg 1,8 --out bad
expect_error 2 'the smallest has [0-9]{2}\.[0-9]$' explore fft --set lanes=1,4 --max-area 10 --out bad
expect_error 2 "no benchmark 'ftt'" explore fft --set lanes=1,4 --weight ftt=2 --out bad
expect_error 2 'only one machine' explore fft --out bad
[[ ! -e bad ]] || fail "a refused search made its folder"
