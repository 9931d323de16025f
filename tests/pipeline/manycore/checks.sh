# What the manycore tests share.
source "$(dirname "${BASH_SOURCE[0]}")/../../harness/checks.sh"

# Programs run under the sanitizers, where those are built.
SIMULATE=$(command -v slotwise_sanitized || echo slotwise)

# line_of WORD FILE: the line that ends in the comment WORD.
line_of() { grep -n "// $1\$" "$2" | cut -d: -f1; }

# Each core's cycles add up to the run's, and those that compute to the words issued.
expect_whole_ledger() {
    expect_equal "$(jq -c '.cycles as $all | [.manycore.nodes[].cores[] |
        .compute + .transfer + .barrier + .idle - $all] | unique' "$1")" '[0]' "the cycles left over"
    expect_equal "$(jq '.compute_cycles + .master_cycles - .words' "$1")" 0 "the words left over"
    expect_equal "$(jq '([.manycore.timeline.nodes[1:][].compute[]] | add) - .compute_cycles' "$1")" 0 \
        "what the timeline lacks"
    expect_equal "$(jq '([.manycore.links[] | select(.port == "to_node").flits] | add) - .flits' "$1")" 0 \
        "the flits lost"
}
