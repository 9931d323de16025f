# Sourced by the campaigns, which all take a count and a first seed. A seed alone decides the
# program, machine, level and scheduler, so `CAMPAIGN 1 SEED` repeats one case.
start_folder=$PWD
source "$(dirname "${BASH_SOURCE[0]}")/../harness/checks.sh"

[[ $# == 2 && $1 =~ ^[1-9][0-9]*$ && $2 =~ ^(0|[1-9][0-9]*)$ ]] || {
    echo "usage: ${0##*/} COUNT FIRST-SEED" >&2
    exit 2
}
count=$1 first_seed=$2

# The lengths of these lists have no common factor, so 504 seeds in a row meet every combination.
MACHINE_OPTIONS=("${REFERENCE_MACHINES[@]/#/--machine=}" --machine=vliw4 --machine=vliw4-simd
    "--set=lanes=8 --set=registers=16 --set=vector_registers=8 --set=load.latency=4"
    "--set=lanes=16 --set=gather=yes --set=div.slots=1 --set=div.latency=9 --set=div.busy=4 \
     --set=fpu.slots=2 --set=fpu.latency=4")
LEVELS=(-O2 -O0 -O3 -O1 -O2 -Os -O3 -O1 -O2)
SCHEDULERS=(auto none list sms ims slack stage exact llvm)

# build_and_run FLAG...: compiles case.c with the seed's options, and runs it into case.actual.
# CAMPAIGN_MODE may hold `lto`; `profile`, which compiles once more with a first run's profile; and
# `steered`, which takes the cost model's decisions at random.
build_and_run() {
    local compile=(timeout 300 slotwise cc "${options[@]}" "$@" case.c -o case.elf)
    [[ ${CAMPAIGN_MODE:-} != *lto* ]] || compile+=(-flto)
    if [[ ${CAMPAIGN_MODE:-} == *steered* ]]; then
        cc -shared -fPIC -I"$SLOTWISE_BUILD/include" -DSEED="$seed" -o random.so \
            "$SLOTWISE_SOURCE/tests/pipeline/steering/random_cost_model.c" || return
        compile+=(--cost-model ./random.so)
    fi
    if [[ ${CAMPAIGN_MODE:-} == *profile* ]]; then
        "${compile[@]}" && slotwise run --quiet case.elf --profile case.json >case.actual 2>case.said &&
            diff case.expected case.actual || return
        compile+=(--profile-use case.json)
    fi
    # A warning would mean that the profile or -flto was not used after all.
    "${compile[@]}" 2>>case.said || echo "status $?" >>case.said
    sed -i '/^.\/random.so: warning: its answer .* is not followed/d' case.said
    diff /dev/null case.said && slotwise run --quiet case.elf >case.actual
}

# For a CAMPAIGN_MODE with `options`: settings that the seed draws, to go over its machine's.
draw_machine_options() {
    local key registers=(16 32 32 128) lanes=(1 2 4 32)
    RANDOM=$seed
    for key in mac saturate packed post_increment predication speculative_loads \
        rotating_registers stop_bits; do
        ((RANDOM % 3 == 0)) || options+=("--set=$key=yes")
    done
    options+=("--set=hardware_loops=$((RANDOM % 3))" "--set=branch.penalty=$((RANDOM % 2 * 3))"
        "--set=registers=${registers[RANDOM % 4]}")
    ((RANDOM % 2)) || options+=("--set=lanes=${lanes[RANDOM % 4]}")
}

# If CAMPAIGN_MODE holds `packed`, the machine has it. Half the seeds pack all that they can.
add_packing() {
    local -r ways=(no yes yes)
    options+=(--set=packed=yes "--set=saturate=${ways[seed % 3]}" "--set=mac=${ways[seed / 3 % 3]}")
    ((seed / 8 % 2)) || options+=(--heuristic packing-gain=-100)
}

# For one with `clusters`. A unit whose slots are set must stay in cluster 0, which is then wide.
draw_clusters() {
    local shapes=("8 2" "6 2" "4 2" "6 3" "8 4" "4 4") strategies=(auto auto bug uas partition exact)
    local choices=${#shapes[@]} slots clusters
    [[ ${options[*]} != *.slots=* ]] || choices=2
    RANDOM=$seed
    read -r slots clusters <<<"${shapes[RANDOM % choices]}"
    options+=("--set=slots=$slots" "--set=clusters=$clusters" "--set=copy.latency=$((1 + RANDOM % 2))"
        "--assign=${strategies[RANDOM % ${#strategies[@]}]}")
}

# Calls `try_seed` for each seed, with $seed and $options set. That writes case.* and log, and
# returns 0, or SKIP for a case that says nothing. A failed case is kept in the starting folder.
SKIP=77
run_campaign() {
    local passed=0 skipped=0 failed=0 status file
    for ((seed = first_seed; seed < first_seed + count; seed++)); do
        read -ra options <<<"${MACHINE_OPTIONS[seed % ${#MACHINE_OPTIONS[@]}]}"
        [[ ${CAMPAIGN_MODE:-} != *options* ]] || draw_machine_options
        [[ ${CAMPAIGN_MODE:-} != *clusters* ]] || draw_clusters
        options+=("${LEVELS[seed % ${#LEVELS[@]}]}" --verify
            "--sched=${SCHEDULERS[seed % ${#SCHEDULERS[@]}]}")
        [[ ${CAMPAIGN_MODE:-} != *packed* ]] || add_packing
        rm -f case.*
        try_seed >log 2>&1 && status=0 || status=$?
        if ((status == 0)); then
            ((++passed))
        elif ((status == SKIP)); then
            ((++skipped))
        else
            ((++failed))
            echo "seed $seed failed with ${options[*]}:"
            head -n 8 log | cut -c 1-200
            for file in case.c case.ll; do
                [[ ! -f $file ]] || cp "$file" "$start_folder/failed-$seed.${file#case.}"
            done
        fi
    done
    echo "$passed passed, $failed failed, $skipped skipped"
    ((failed == 0 && passed > 0))
}
