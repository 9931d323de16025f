#!/usr/bin/env bash
# Random IR of odd types must compile, with the machine verifier on. Every other module skips the
# optimizer, which would delete most of it.
source "$(dirname "$0")/campaign.sh"

try_seed() {
    ((seed % 2)) || options+=(--disable optimize)
    llvm-stress -seed "$seed" -size $((100 + seed % 4 * 100)) -o case.ll &&
        timeout 300 slotwise cc "${options[@]}" -c case.ll -o case.o
}

run_campaign
