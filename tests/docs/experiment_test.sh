# The manual's experiment file runs, and gives its figure.
source "$(dirname "$0")/../harness/checks.sh"

sed -n '/^```ini/,/^```$/{/^```/!p}' "$SLOTWISE_SOURCE/docs/sweeps.md" >latency.ini
slotwise sweep latency.ini --out latency
expect_equal "$(grep -c ',pass,' latency/results.csv)" 12 "the number of checked runs"
expect_match latency/plots/latency.svg 'Multiplier latency'
