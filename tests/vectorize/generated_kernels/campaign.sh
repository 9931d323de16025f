#!/usr/bin/env bash
# campaign.sh COUNT [FIRST_SEED [REFERENCE]] runs COUNT generated kernels under every method and
# compares their results with the reference's: `opencl` (another platform, such as PoCL) or `scalar`.
# It prints the command that repeats each failure. Build `slotwise` and `generate-kernels` first.
count=${1:?usage: campaign.sh COUNT [FIRST_SEED [REFERENCE]]}
first=${2:-1}
reference=${3:-opencl}
source "$(dirname "$0")/../../harness/checks.sh"

export POCL_CACHE_DIR=$SCRATCH/pocl
BATCH=10
EVERY_BATCH=(
    "--method wfv --machine urisc-simd"
    "--method auto --machine vliw4-simd"
    "--method plain --machine urisc"
    "--method loops --machine urisc-simd"
    "--method unroll --machine urisc"
    "--method replicate --machine urisc"
)
IN_TURN=(
    "--method wfv --machine urisc-simd --set lanes=8"
    "--method auto --machine urisc-simd"
    "--method auto --machine vliw4"
    "--method wfv --machine urisc-simd --set lanes=16 --set gather=yes"
)
# CAMPAIGN_OPTIONS replaces them all with one set of options.
if [[ -n ${CAMPAIGN_OPTIONS:-} ]]; then
    EVERY_BATCH=()
    IN_TURN=("$CAMPAIGN_OPTIONS")
fi

failures=0
runs=0

# check SEED SIZE OPTION...
check() {
    local seed=$1 size=$2
    shift 2
    runs=$((runs + size))
    slotwise run kernels.ini -q "$@" >run.txt 2>&1 && return
    failures=$((failures + 1))
    echo "FAILED: generate-kernels $seed $size . && slotwise run kernels.ini $*"
    head -n 5 run.txt
    return 1
}

for ((seed = first; seed < first + count; seed += BATCH)); do
    size=$((first + count - seed < BATCH ? first + count - seed : BATCH))
    generate-kernels "$seed" "$size" .
    # The reference runs once; what matched it is what the other methods must give.
    dumps=()
    for ((kernel = seed; kernel < seed + size; kernel++)); do
        dumps+=(--dump "out$kernel=out$kernel.bin")
    done
    read -ra options <<<"${IN_TURN[seed / BATCH % ${#IN_TURN[@]}]}"
    check "$seed" "$size" --reference "$reference" "${options[@]}" "${dumps[@]}" || continue
    printf '[check]\nreference = none\n' >>kernels.ini
    for ((kernel = seed; kernel < seed + size; kernel++)); do
        echo "out$kernel = file(out$kernel.bin)" >>kernels.ini
    done
    for setting in "${EVERY_BATCH[@]}"; do
        read -ra options <<<"$setting"
        check "$seed" "$size" "${options[@]}" || true
    done
done

echo "$count kernels, $runs runs, $failures failed batches"
((failures == 0))
