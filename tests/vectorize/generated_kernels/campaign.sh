#!/usr/bin/env bash
# campaign.sh COUNT [FIRST_SEED [REFERENCE [SETTINGS]]] runs COUNT generated kernels and compares
# their results with the reference's: `opencl` (another platform, such as PoCL) or `scalar`.
# SETTINGS is `every` (each kernel under every method), `wfv` (each widened, on the machines in
# turn), or options for `slotwise run`. It prints the command that repeats each failure.
count=${1:?usage: campaign.sh COUNT [FIRST_SEED [REFERENCE [SETTINGS]]]}
first=${2:-1}
reference=${3:-opencl}
settings=${4:-every}
source "$(dirname "$0")/../../harness/checks.sh"
export POCL_CACHE_DIR=$SCRATCH/pocl

BATCH=10
WIDENED=(
    "--method wfv --machine urisc-simd"
    "--method wfv --machine urisc-simd --set lanes=8"
    "--method wfv --machine vliw4-simd --sched list"
    "--method wfv --machine urisc-simd --set lanes=16"
    "--method wfv --machine urisc-simd --set gather=yes --set vector_registers=8"
)
AUTO_MACHINES=(urisc-simd vliw4-simd urisc vliw4)
OTHER_METHODS=(
    "--method plain --machine urisc"
    "--method loops --machine urisc-simd"
    "--method unroll --machine urisc"
    "--method replicate --machine urisc"
)
failures=0
runs=0

# check SEED SIZE OPTIONS [OPTION...]
check() {
    local seed=$1 size=$2 options
    read -ra options <<<"$3"
    runs=$((runs + size))
    timeout 600 slotwise run kernels.ini -q --max-cycles 100000000 "${options[@]}" "${@:4}" \
        >run.txt 2>&1 && return
    failures=$((failures + 1))
    echo "FAILED: generate-kernels $seed $size . && slotwise run kernels.ini $3"
    head -n 5 run.txt
    return 1
}

# The reference runs once; what matched it is what the other methods must give.
check_every_method() {
    local seed=$1 size=$2 turn=$3 kernel setting dumps=()
    for ((kernel = seed; kernel < seed + size; kernel++)); do
        dumps+=(--dump "out$kernel=out$kernel.bin")
    done
    check "$seed" "$size" "${WIDENED[turn % ${#WIDENED[@]}]}" --reference "$reference" "${dumps[@]}" ||
        return 0
    printf '[check]\nreference = none\n' >>kernels.ini
    for ((kernel = seed; kernel < seed + size; kernel++)); do
        echo "out$kernel = file(out$kernel.bin)" >>kernels.ini
    done
    for setting in "--machine ${AUTO_MACHINES[turn % ${#AUTO_MACHINES[@]}]}" "${OTHER_METHODS[@]}"; do
        check "$seed" "$size" "$setting" || true
    done
}

for ((seed = first; seed < first + count; seed += BATCH)); do
    size=$((first + count - seed < BATCH ? first + count - seed : BATCH))
    turn=$((seed / BATCH))
    generate-kernels "$seed" "$size" .
    case $settings in
    every) check_every_method "$seed" "$size" "$turn" ;;
    wfv) check "$seed" "$size" "${WIDENED[turn % ${#WIDENED[@]}]}" --reference "$reference" || true ;;
    *) check "$seed" "$size" "$settings" --reference "$reference" || true ;;
    esac
done

echo "$count kernels, $runs runs, $failures failed batches"
((failures == 0))
