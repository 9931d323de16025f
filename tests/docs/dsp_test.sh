# The tutorial on the options for signal processing runs as it is written.
source "$(dirname "$0")/../harness/checks.sh"

blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$SLOTWISE_SOURCE/docs/dsp.md"
}
blocks c >brighten.c
blocks ini >mydsp.ini
blocks sh >commands.sh
source ./commands.sh >said.txt

# 2,048 samples by 32 taps, eight products at a time.
expect_equal "$(jq .operations.vdot16 packed.json)" 8192 "the number of dot products"
expect_equal "$(grep -c ',pass,' latencies/results.csv)" 4 "the number of checked runs"
