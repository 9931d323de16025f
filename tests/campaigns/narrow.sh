#!/usr/bin/env bash
# Random loops over narrow data must give on machines with `packed` what they give under the host's
# GCC at -O0. A difference in line N of the output is a fault in the program's loopN, from 0.
CAMPAIGN_MODE=${CAMPAIGN_MODE:-},packed
source "$(dirname "$0")/campaign.sh"
LEVELS=(-O2 -O3)
SCHEDULERS=(auto list list)

try_seed() {
    local flags=(-w -fwrapv -I "$HERE" -include "$HERE/prelude.h")
    ((seed % 5 < 2)) || options+=(--heuristic loop-gain=-100 --heuristic wider-loop-gain=-100)
    awk -v seed="$seed" -v loops=12 -f "$HERE/narrow.awk" >case.c &&
        gcc -O0 "${flags[@]}" case.c -o case.host && ./case.host >case.expected &&
        build_and_run "${flags[@]}" && diff case.expected case.actual
}

run_campaign
