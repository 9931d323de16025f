# Sourced by the tests of slotwise-bench, which run its sanitized twin.
source "$(dirname "${BASH_SOURCE[0]}")/../harness/checks.sh"

export RUN_LOG=$SCRATCH/runs.log
bench() { slotwise-bench_sanitized "$@"; }

# A sweep whose runs are made up by stand_in.sh.
STAND_IN=(--slotwise "$SLOTWISE_SOURCE/tests/bench/stand_in.sh")
sweep() {
    : >"$RUN_LOG"
    bench sweep "${STAND_IN[@]}" --no-plots "$@"
}

runs_made() { wc -l <"$RUN_LOG"; }
row_count() { echo $(($(wc -l <"$1") - 1)); }

# wait_until COMMAND...
wait_until() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        "$@" && return
        sleep 0.05
    done
    fail "this never came true: $*"
}

# expect_output EXPECTED COMMAND...
expect_output() {
    local expected=$1
    shift
    expect_equal "$("$@")" "$expected" "the output of '$*'"
}
